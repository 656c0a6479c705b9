/* The flow IR: what a function does with pointers, and nothing else.

   One form serves for bodies, for the summaries that stand in for them at calls, for models of the
   runtime and for translated esc: notes.  An allocation is a call whose callee's summary makes an
   object, so `new(T)` and a constructor are the same thing to the analysis.

   The points-to analysis ignores the order of operations.  Order and blocks matter only for
   liveness: an operation kills its target and uses its operands.  */

#ifndef ESCAPE_FLOW_H
#define ESCAPE_FLOW_H

#include "passes/containers.h"
#include "passes/limits.h"
#include "passes/reasons.h"

/* Two variables that every function has.  */
enum {
    /* Points nowhere.  */
    FLOW_NIL,
    /* Points anywhere in memory that has escaped.  */
    FLOW_UNKNOWN,
    FLOW_FIRST_VARIABLE
};

/* OFFSET bytes, plus any multiple of STRIDE.  */
struct flow_offset {
    int32_t offset;
    uint32_t stride;
};

struct flow_operand {
    uint32_t variable;
    struct flow_offset at;
};

#define FLOW_ANYWHERE ((struct flow_offset){0, 1})

/* A slot names one pointer among a call's arguments or results: the argument's number, and the
   pointer's number within it.  All results count as argument 0.  */
#define FLOW_SLOT(argument, word) ((uint32_t)(argument) << 8 | (uint32_t)(word))
#define FLOW_SLOT_ARGUMENT(slot) ((slot) >> 8)
#define FLOW_SLOT_WORD(slot) ((slot)&0xff)
/* The hidden argument through which a closure finds its variables.  */
#define FLOW_CLOSURE_SLOT FLOW_SLOT(0xffff, 0)

enum flow_opcode {
    FLOW_PARAMETER, /* target = the argument in slot INDEX */
    FLOW_NEW,       /* target = the address of the function's object INDEX */
    FLOW_SYMBOL,    /* target = the address of the unit's symbol INDEX */
    FLOW_COPY,      /* target = source */
    FLOW_LOAD,      /* target = *address */
    FLOW_STORE,     /* *address = source */
    FLOW_MOVE,      /* copy elements of the call's type from source to address; in models only */
    FLOW_ESCAPE,    /* source escapes */
    FLOW_FORMAT,    /* source escapes, unless it is an inert box */
    FLOW_LEND,      /* the same, but of any other box only what it holds escapes */
    FLOW_HOLD,      /* what source reaches is in use until the frame ends */
    FLOW_RETURN,    /* the result in slot INDEX = source */
    FLOW_CALL,      /* the function's call INDEX */
    FLOW_USE,       /* source is used in a way that moves no pointer */
    FLOW_BARRIER,   /* write barrier INDEX guards a store to address */
};

struct trace;

struct flow_operation {
    enum flow_opcode opcode;
    enum reason reason;
    uint32_t target;
    struct flow_operand source, address;
    uint32_t index;
    /* An index into the unit's positions.  */
    uint32_t position;
    /* For an escape: the callee to blame, and in a summary how it came about.  */
    const char *detail;
    const struct trace *trace;
};

struct flow_symbol;

struct flow_object {
    /* Which of the function's hidden arenas could hold it, or NONE.  */
    uint32_t group;
    /* A variable that the front end put in the frame.  */
    bool local;
    /* The box of numbers or strings, with no method at any depth; the box of any value.  */
    bool inert, box;
    const char *name;
    /* It is this package variable, which no other function writes or takes the address of.  */
    struct flow_symbol *package_variable;
};

enum site_kind {
    SITE_CALL,
    SITE_NEW,
    SITE_VARIABLE,
    SITE_BOX,
    SITE_CLOSURE,
    SITE_SLICE_LITERAL,
    SITE_MAKE_SLICE,
    SITE_APPEND,
    SITE_STRING,
    SITE_MAP,
    SITE_DEFER,
    SITE_CHANNEL,
};

/* What a call of the runtime allocates or copies.  */
struct flow_site {
    enum site_kind kind;
    bool size_is_known;
    uint64_t size;
    /* A variable of that size, zeroed, can stand for the call.  */
    bool fits_slot;
    /* A variable whose layout is known, so that it could be part of a larger object.  */
    bool can_join;
    bool inert, box;
    /* A call of fmt that makes no error which wraps an operand.  */
    bool never_wraps;
    /* The box of a bool or an integer.  */
    bool scalar_box;
    /* The string of one rune.  */
    bool character;
    /* The type that the call copies: its size, or 0 if that is not known, and the length of the
       prefix that holds its pointers.  */
    uint32_t element_size, element_pointer_bytes;
    /* For reports; either may be null.  */
    const char *variable_name, *type_name;
};

struct flow_binding {
    uint32_t slot;
    struct flow_operand value;
    /* For an argument, the size of what it points to, or 0 if that is not bounded.  For a result,
       the number of the field that holds it, which is the result's own if there are several.  */
    uint32_t hint;
};

/* The number of arguments, and of pointers among them and the results.  Caller and callee must
 * agree.  NONE in either place agrees with anything.  */
struct flow_signature {
    uint32_t arguments, words;
};

struct flow_call {
    /* Null for a call through CODE.  */
    struct flow_symbol *callee;
    struct flow_operand code;
    /* CODE is a method of the interface whose data word is the first argument.  */
    bool is_method;
    /* Where the number of arguments is NONE, those not given are unknown and results escape.  */
    struct flow_signature signature;
    struct flow_binding *arguments, *results;
    uint32_t argument_count, result_count;
    struct flow_site site;
    uint32_t block, position;
};

struct flow_block {
    /* Operations run up to the next block's first.  Block 0 is the entry.  */
    uint32_t first_operation;
    /* Code may be inserted at its start.  */
    bool takes_code;
    bool returns, handles_panic;
};

struct flow_edge {
    uint32_t from, to;
};

typedef VECTOR(struct flow_edge) edge_vector;

struct flow_position {
    const char *file;
    uint32_t line, column;
};

/* A function's second entry point, which takes an arena for each group in GROUPS.  */
struct arena_entry {
    uint32_t groups;
    /* The most that one call takes from each, or 0 if there is no bound.  */
    uint32_t bytes[GROUP_LIMIT];
};

struct flow_function {
    struct flow_symbol *symbol;
    struct flow_signature signature;
    /* Each variable's name in the source, or null.  */
    VECTOR(const char *) variables;
    VECTOR(struct flow_operation) operations;
    VECTOR(struct flow_object) objects;
    VECTOR(struct flow_call) calls;

    /* Summaries only.  */
    struct arena_entry entry;
    /* It may run code that calls its own caller again.  */
    bool reenters;
    /* It may park its goroutine.  */
    bool parks;
    /* A model that is believed even when the function's body has been analysed.  */
    bool overrides;
    bool from_notes;

    /* Bodies only.  */
    VECTOR(struct flow_block) blocks;
    edge_vector edges;
    uint32_t position, statement_count;
    /* The result slots that hold an `error`, as bits.  */
    uint32_t error_results;
    /* The variables before this one are words of locals, which a rewrite can assign.  */
    uint32_t first_temporary;
    /* Its frame is likely to be there for as long as its goroutine is.  */
    bool lasts;
    /* The body of an import, there only to be inlined.  */
    bool imported;
    /* Its frame and its calls must stay as they are.  */
    bool fixed_frame;
    bool can_clone;
    /* Other packages can call it by name.  */
    bool exported;
    /* Only this unit's direct calls reach it, so a clone can take its place.  */
    bool replaceable;
    /* How many arenas its symbol could pass by a jump to its clone, which then takes its place too.
     */
    uint32_t spare_registers;
};

/* Methods are found by name and not by place, so that a method table and a type descriptor answer
   the same loads.  Their offsets start here.  */
enum { FLOW_METHOD_BASE = 1 << 28 };

struct flow_table_entry {
    struct flow_offset at;
    /* Null for a pointer to anything else.  */
    struct flow_symbol *value;
};

/* Data that never changes: a method table, a type descriptor, a func value, an array of those.  */
struct flow_table {
    struct flow_table_entry *entries;
    uint32_t count;
    /* Whether a word, or a method, that is not listed is absent rather than unknown.  */
    bool all_words, all_methods;
};

struct flow_symbol {
    const char *name;
    uint32_t index;
    /* Other units can refer to it.  */
    bool is_public;
    struct flow_function *body;
    const struct flow_table *table;
};

struct flow_unit {
    struct pool *pool;
    uint32_t word_size;
    /* The package's path, and the prefix of its symbols.  */
    const char *package, *prefix;
    struct string_table *symbols_by_name;
    VECTOR(struct flow_symbol *) symbols;
    VECTOR(struct flow_function *) bodies;
    /* Every function made, for freeing.  */
    VECTOR(struct flow_function *) functions;
    /* Position 0 is nowhere.  */
    VECTOR(struct flow_position) positions;
};

struct flow_unit *flow_unit_create(uint32_t word_size);
void flow_unit_destroy(struct flow_unit *unit);
struct flow_symbol *flow_intern(struct flow_unit *unit, const char *name);

struct flow_function *flow_function_create(struct flow_unit *unit, struct flow_symbol *symbol);
/* Makes FUNCTION its symbol's body.  */
void flow_define(struct flow_unit *unit, struct flow_function *function);
/* Takes away its variables, operations, objects and calls.  */
void flow_function_clear(struct flow_function *function);

uint32_t flow_add_variable(struct flow_function *function, const char *name);
uint32_t flow_add_block(struct flow_function *function);
/* The pointers stay valid until the next addition.  */
struct flow_operation *flow_add_operation(struct flow_function *function, enum flow_opcode opcode);
struct flow_object *flow_add_object(struct flow_function *function, uint32_t target);
struct flow_call *flow_add_call(struct flow_function *function, uint32_t position);
uint32_t flow_block_end(const struct flow_function *function, uint32_t block);

/* The offset at which a method of this name is loaded.  */
int32_t flow_method_offset(const char *name, size_t length);
uint64_t flow_hash(uint64_t seed, uint64_t value);
uint64_t flow_hash_text(const char *text, size_t length);

struct flow_offset flow_offset_make(int64_t offset, uint64_t stride);
struct flow_offset flow_offset_add(struct flow_offset left, struct flow_offset right);
/* The smallest set of offsets that holds both.  */
struct flow_offset flow_offset_join(struct flow_offset left, struct flow_offset right);
bool flow_offsets_overlap(struct flow_offset left, struct flow_offset right);

static inline bool flow_offsets_equal(struct flow_offset left, struct flow_offset right)
{
    return left.offset == right.offset && left.stride == right.stride;
}

static inline bool flow_is_receiver(const struct flow_call *call, uint32_t argument)
{
    return call->is_method && call->arguments[argument].slot == FLOW_SLOT(0, 0);
}

static inline struct flow_operand flow_variable(uint32_t variable)
{
    struct flow_operand operand = {variable, {0, 0}};
    return operand;
}

static inline struct flow_operand flow_displace(struct flow_operand operand, struct flow_offset by)
{
    if (operand.variable >= FLOW_FIRST_VARIABLE)
        operand.at = flow_offset_add(operand.at, by);
    return operand;
}

#endif
