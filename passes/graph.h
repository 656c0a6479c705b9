/* The points-to graph of one function, with the summaries of its callees pasted in.

   Memory that the function did not make is seen through placeholders: one for each pointer that it
   is passed, and one for what a load finds in an object that others can reach.  A placeholder
   stands for whatever the caller turns out to have there, and two of them may be the same object.

   Every object is in one of three states, and only ever moves down this list:

     private   nothing outside this call can reach it, unless it is returned;
     exposed   a caller can reach it, so it may hold more than was seen to be stored in it;
     escaped   anyone can reach it at any time.  It is then part of the one object "unknown".

   Whatever an object holds is in its state or a later one.  */

#ifndef ESCAPE_GRAPH_H
#define ESCAPE_GRAPH_H

#include "passes/flow.h"

/* Object 0.  Nodes 0 and 1 are the variables FLOW_NIL and FLOW_UNKNOWN.  */
enum { UNKNOWN_OBJECT };

enum object_kind { OBJECT_UNKNOWN, OBJECT_SYMBOL, OBJECT_PLACEHOLDER, OBJECT_FRESH };
enum object_state { STATE_PRIVATE, STATE_EXPOSED, STATE_ESCAPED };

struct pointer {
    uint32_t object;
    struct flow_offset at;
    /* How it first got here: by which constraint, and from which node, or NONE.  */
    uint32_t constraint, from;
    /* The graph's time when it last changed.  */
    uint32_t time;
};

/* A variable, or a field of an object.  It has one pointer for each object that it may point to. */
struct node {
    struct pointer *pointers;
    uint32_t count, capacity;
    /* The constraints to apply again when it changes: a chain in the graph's links.  */
    uint32_t watchers;
    uint32_t time;
    /* It outgrew its limit, and what it held then has escaped.  */
    bool saturated;
};

struct field {
    struct flow_offset at;
    uint32_t node;
    /* The placeholder for what others may have stored here, or NONE.  */
    uint32_t input;
    uint32_t next;
};

/* Why an object left: it was in NODE, which either was a field of HOLDER, or was consumed by
   CONSTRAINT.  The other of those two is NONE.  */
struct cause {
    enum reason reason;
    const char *detail;
    uint32_t node, holder, constraint;
};

struct object {
    enum object_kind kind;
    enum object_state state;
    uint32_t first_field, field_count;
    /* The constraints to apply again when it or a field of it changes.  */
    uint32_t watchers;
    struct cause cause;
    /* OBJECT_SYMBOL: which.  */
    struct flow_symbol *symbol;
    /* OBJECT_PLACEHOLDER: fmt formats it.  */
    bool formatted;
    /* OBJECT_PLACEHOLDER: why it is lent, if it is.  */
    enum reason lent;
    /* OBJECT_FRESH: what its maker says of it, and the instance that made it, or NONE.  */
    const struct flow_object *declared;
    uint32_t instance;
    bool inert, box;
};

/* An operation with its variables turned into nodes.  */
struct constraint {
    struct flow_operation operation;
    /* The instance that it belongs to, or NONE for the body's own.  */
    uint32_t instance;
    /* The placeholder that a load or a parameter has made, or NONE.  */
    uint32_t placeholder;
    /* How many pointers of its address have this constraint among their object's watchers.  */
    uint32_t watched;
    /* When it was last applied.  It need not look again at what is older.  */
    uint32_t time;
    bool queued;
};

/* A summary pasted for one call of the body.  */
struct instance {
    struct flow_symbol *callee;
    const struct flow_function *summary;
    uint32_t body_call;
    /* The node of its variable FLOW_FIRST_VARIABLE, and its first object.  */
    uint32_t first_node, first_object;
    /* The next instance for the same call of the body, or NONE.  */
    uint32_t next;
};

/* A call of the body, or one that a pasted summary left pending.  */
struct graph_call {
    const struct flow_call *call;
    uint32_t first_node, body_call, constraint;
    /* The instances that it has been bound to: a chain in the graph's links.  */
    uint32_t targets, target_count;
    /* It may reach code of which nothing is known.  */
    bool unknown;
    /* Its target may come from a caller.  The placeholders for its results start at FIRST_RESULT.
     */
    bool pending;
    uint32_t first_result;
};

struct link {
    uint32_t value, next;
};

struct callees;

struct graph {
    const struct flow_unit *unit;
    const struct flow_function *body;
    const struct limits *limits;
    struct callees *callees;
    struct pool *pool;

    VECTOR(struct node) nodes;
    VECTOR(struct object) objects;
    VECTOR(struct field) fields;
    VECTOR(struct constraint) constraints;
    VECTOR(struct instance) instances;
    /* The body's own calls come first, in its order.  */
    VECTOR(struct graph_call) calls;
    VECTOR(struct link) links;
    /* For each call of the body, its first instance or NONE.  */
    uint32_t *first_instance;
    /* Objects by symbol name.  */
    struct string_table *symbol_objects;

    index_vector queue;
    /* Objects whose new state has yet to be passed on to what they hold.  */
    index_vector changed_objects;
    /* The limit on a node in this attempt.  */
    uint32_t set_size;
    uint64_t work;
    /* Counts the applications of constraints, from 1.  */
    uint32_t time;
    /* The solution was cut short, and nothing in the graph can be believed.  */
    bool abandoned;
    bool reenters, parks;
};

#define GRAPH_EACH_FIELD(each, graph, object)                                                      \
    for (uint32_t each = (graph)->objects.items[object].first_field; (each) != NONE;               \
         (each) = (graph)->fields.items[each].next)

#define GRAPH_EACH_LINK(each, graph, first)                                                        \
    for (uint32_t each = (first); (each) != NONE; (each) = (graph)->links.items[each].next)

/* The loop's body must not change the graph.  */
#define GRAPH_EACH_POINTER(each, graph, node)                                                      \
    for (const struct pointer *each = (graph)->nodes.items[node].pointers,                         \
                              *each##_end = (each) ? (each) + (graph)->nodes.items[node].count     \
                                                   : NULL;                                         \
         (each) != each##_end; ++(each))

struct graph *graph_create(const struct flow_unit *unit, const struct flow_function *body,
                           const struct limits *limits, struct callees *callees);
void graph_destroy(struct graph *graph);

/* Each gives the index of the first thing added.  */
uint32_t graph_add_nodes(struct graph *graph, uint32_t count);
uint32_t graph_add_object(struct graph *graph, enum object_kind kind);
uint32_t graph_symbol_object(struct graph *graph, struct flow_symbol *symbol);
/* The field of OBJECT at exactly those offsets, or past the limit one that overlaps them.  */
uint32_t graph_field(struct graph *graph, uint32_t object, struct flow_offset at);

/* Adds and queues a constraint, which will be applied again whenever an operand changes.  */
uint32_t graph_add_constraint(struct graph *graph, const struct flow_operation *operation,
                              uint32_t instance);
/* Puts VALUE in front of a chain, and gives the new chain.  */
uint32_t graph_link(struct graph *graph, uint32_t value, uint32_t chain);
void graph_queue_watchers(struct graph *graph, uint32_t watchers);

/* Both tell whether the node changed.  A copy passes over pointers that are older than SINCE.  */
bool graph_add_pointer(struct graph *graph, uint32_t index, struct pointer pointer);
bool graph_copy(struct graph *graph, uint32_t node, struct flow_operand source, uint32_t constraint,
                uint32_t since);

/* Moves one object, or all that a node points to, to STATE.  */
void graph_change_state(struct graph *graph, uint32_t index, enum object_state state,
                        struct cause cause);
void graph_change_node(struct graph *graph, enum object_state state, struct cause cause);
/* Passes changes of state on to what the changed objects hold.  */
void graph_settle_states(struct graph *graph);

static inline struct flow_operand graph_operand(uint32_t first_node, struct flow_operand operand)
{
    if (operand.variable >= FLOW_FIRST_VARIABLE)
        operand.variable += first_node - FLOW_FIRST_VARIABLE;
    return operand;
}

static inline struct pointer graph_pointer_to(uint32_t object, uint32_t constraint)
{
    return (struct pointer){object, {0, 0}, constraint, NONE, 0};
}

#endif
