/* The analysis of a unit: a lifetime for everything that its calls allocate, and then a plan.  */

#ifndef ESCAPE_ANALYSIS_H
#define ESCAPE_ANALYSIS_H

#include "passes/callees.h"
#include "passes/control_flow.h"
#include "passes/settings.h"

enum lifetime {
    LIFETIME_HEAP,
    /* Reachable from a result, an argument or a pending call: the caller decides.  */
    LIFETIME_CALLER,
    LIFETIME_FRAME,
    /* Dead whenever control is at the header of a loop.  */
    LIFETIME_LOOP,
};

enum placement {
    PLACEMENT_HEAP,
    PLACEMENT_SLOT,
    PLACEMENT_ARENA,
    PLACEMENT_CALLER_ARENA,
    /* A box, or the string of a rune, that is read-only data if its value is small, and otherwise
       on the heap.  */
    PLACEMENT_STATIC,
    /* On the stack until it is about to leave the frame, and then copied to the heap.  */
    PLACEMENT_SUNK,
};

/* The fate of one group of the objects that a call makes.  */
struct verdict {
    enum lifetime lifetime;
    /* LIFETIME_CALLER: the function's own group.  LIFETIME_LOOP: the innermost such header.  */
    uint32_t group, loop;
    /* The call's last object is dead when it runs again.  */
    bool dead_at_call;
    /* That, or in some other way no two of its objects are alive together.  */
    bool one_at_a_time;
    bool holds_pointers;
    /* Dead ones would gather in their arena, and keep garbage alive.  */
    bool piles_up;
    /* Why it is, or without an arena would be, on the heap.  */
    enum reason reason;
    const char *detail;
    const struct trace *trace;

    enum placement placement;
    /* PLACEMENT_ARENA: which of the function's arenas.  */
    uint32_t arena;
};

/* A call of the body that allocates.  */
struct allocation {
    uint32_t call;
    /* The same in every build; bisect selects by it.  */
    uint32_t id;
    struct flow_symbol *callee;
    /* The summary that was applied.  Its entry lists the groups that have a verdict.  */
    const struct flow_function *summary;
    struct verdict verdicts[GROUP_LIMIT];
    /* It is in a slot, or starts in one.  In check mode SLOT_ARENA stands for that.  */
    bool has_slot;
    uint32_t slot_arena;
    /* For a closure: the bytes that its variables add to it.  */
    uint32_t joined_bytes;
    /* The call was a point at which the collector could stop the goroutine, and its slot needs one
           in its place.  */
    bool polls;
    /* It calls the clone or the twin even with no arena: the original is to go, or does worse.  */
    bool always_redirected;
};

/* A write barrier on a store that can reach only this frame's variables and the slot of CALL.  */
struct local_store {
    uint32_t barrier, call;
};

/* An object that starts in a slot, and moves to its verdict's place at the start of any of BLOCKS.
 */
struct sunk_object {
    uint32_t allocation;
    /* Those that may point to it until then; the allocation's result is first.  */
    uint32_t variables[MOVE_LIMIT], variable_count;
    uint32_t blocks[MOVE_LIMIT], block_count;
    /* An earlier sunk object that points to it, or NONE, and from where.  */
    uint32_t holder, holder_offset;
    /* The block after which it exists, and is in its holder.  */
    uint32_t born;
    /* The allocation of a closure, or NONE.  If there is one the object moves into that, at this
       offset, as soon as it is made; BLOCKS then serves only for what the object holds.  */
    uint32_t captor, captor_offset;
};

struct staged_move {
    uint32_t block, variable;
};

/* Appends whose arrays are staged in ARENA.  One moves to the verdicts' place at each of MOVES.  */
struct staged_slice {
    uint32_t allocations[MOVE_LIMIT], allocation_count;
    struct staged_move moves[MOVE_LIMIT];
    uint32_t move_count;
    uint32_t arena;
};

struct arena_plan {
    /* The header at which it is emptied, or NONE if it lasts for the frame.  */
    uint32_t loop;
    /* In check mode, for one that stands for a slot: the call before which it is emptied, or NONE.
     */
    uint32_t emptied_at_call;
    /* A block that runs at most once, and before all the arena's uses.  */
    uint32_t setup_block;
    uint32_t bytes;
    /* Taken from the stack only after a check that there is room; otherwise part of the frame.  */
    bool checked;

    /* Its header is taken along with its buffer, so a frame that gets no room grows by just a word.
     */
    bool header_in_buffer;

    bool holds_pointers, for_pile;
    /* If not 0, it asks for only this at first, and for more after it has overflowed.  */
    uint32_t first_bytes;
    /* On entry.  */
    bool zeroed;
    /* What was used of it is zeroed whenever it is emptied or left.  */
    bool cleared;
    /* It belongs to a staged slice, and is real in check mode too.  */
    bool staging;
};

struct function_analysis {
    struct flow_function *body;
    const struct flow_function *summary;
    /* A limit has made that summary say less than is known.  */
    bool coarse;
    /* Its recursion, if it is in one, has been solved.  */
    bool is_final;
    bool is_recursive;
    /* Null if nothing needed it.  */
    const struct control_flow *control_flow;
    VECTOR(struct allocation) allocations;
    VECTOR(struct local_store) local_stores;
    /* The plan keeps those that it has room for.  */
    VECTOR(struct sunk_object) sunk_objects;
    VECTOR(struct staged_slice) staged_slices;

    /* The plan.  The function is cloned if ENTRY has any group.  */
    struct arena_entry entry;
    /* The clone is its only body, to which its own symbol jumps.  */
    bool forwards;
    VECTOR(struct arena_plan) arenas;
    index_vector removed_barriers;
    uint32_t fixed_growth;
    /* Its statements and those of all that it calls, roughly.  */
    uint32_t weight;
    /* Inlining would take its slots into a frame that has a smaller budget.  */
    bool keep_out_of_line;
};

struct analysis {
    struct flow_unit *unit;
    const struct settings *settings;
    struct callees *callees;
    /* In the order of the unit's bodies.  */
    struct function_analysis *functions;
    /* Their indices, callees first.  */
    uint32_t *order;
    /* By symbol, for the symbols that there were at the start; null where there is no body.  */
    struct function_analysis **by_symbol;
};

/* Finds lifetimes.  The result lives as long as the unit, but must be destroyed before it.  */
struct analysis *analyse(struct flow_unit *unit, struct callees *callees,
                         const struct settings *settings);
void analysis_destroy(struct analysis *analysis);

/* Chooses the functions to clone and a place for every object.  */
void plan(struct analysis *analysis);

/* The analysis from which calls to SYMBOL are answered, or null.  */
struct function_analysis *analysis_of(const struct analysis *analysis, struct flow_symbol *symbol);
/* The arenas that an allocation's callee takes.  */
struct arena_entry callee_entry(const struct analysis *analysis,
                                const struct allocation *allocation);

static inline const struct flow_call *call_of(const struct function_analysis *function,
                                              const struct allocation *allocation)
{
    return &function->body->calls.items[allocation->call];
}

static inline bool is_local(const struct verdict *verdict)
{
    return verdict->lifetime == LIFETIME_FRAME || verdict->lifetime == LIFETIME_LOOP;
}

#define EACH_GROUP(group, groups)                                                                  \
    for (uint32_t group = 0; (group) < GROUP_LIMIT; (group)++)                                     \
        if ((groups) >> (group)&1)

#endif
