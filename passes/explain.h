/* Explanations: the path by which an object came to escape, or to be seen by a caller.  */

#ifndef ESCAPE_EXPLAIN_H
#define ESCAPE_EXPLAIN_H

#include "passes/flow.h"

enum step_kind {
    STEP_MAKE,      /* a path starts at a new object, which CALLEE made if it is not null */
    STEP_PARAMETER, /* a path starts at a parameter of FUNCTION */
    STEP_ASSIGN,
    STEP_LOAD,
    STEP_STORE,
    STEP_ARGUMENT, /* passed to CALLEE */
    STEP_RESULT,   /* returned by CALLEE */
    STEP_RETURN,   /* returned by FUNCTION, in SLOT */
    STEP_ESCAPE,   /* the end, for REASON; CALLEE is to blame, if it is not null */
};

struct step {
    enum step_kind kind;
    enum reason reason;
    uint32_t position, slot;
    /* The source variable that now holds the pointer, or null.  */
    const char *variable;
    const struct flow_symbol *function;
    /* A symbol's name.  */
    const char *callee;
};

struct trace {
    uint32_t count;
    struct step steps[];
};

struct graph;
struct visibility;

/* The trace goes on into callees of this unit, and lives in POOL.  */
const struct trace *explain(struct pool *pool, const struct graph *graph,
                            const struct visibility *visibility, uint32_t object);
/* The same for an operation of the summary: how the placeholder OBJECT came to be in NODE, and to
   be stored, returned, formatted or passed to a pending call there.  NODE may be NONE for any.  */
const struct trace *explain_effect(struct pool *pool, const struct graph *graph,
                                   enum flow_opcode opcode, uint32_t object, uint32_t node);

#endif
