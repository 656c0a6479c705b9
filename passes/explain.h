/* Explanations: the path by which an object came to escape, or to be seen by a caller.  */

#ifndef ESCAPE_EXPLAIN_H
#define ESCAPE_EXPLAIN_H

#include "passes/flow.h"

enum step_kind {
    STEP_PARAMETER, /* the path starts at a parameter of FUNCTION */
    STEP_ASSIGN,
    STEP_LOAD,
    STEP_STORE,
    STEP_ARGUMENT, /* passed to CALLEE */
    STEP_RESULT,   /* returned by CALLEE */
    STEP_RETURN,   /* returned by FUNCTION */
    STEP_ESCAPE,   /* the end, for REASON; CALLEE is to blame, if it is not null */
};

struct step {
    enum step_kind kind;
    enum reason reason;
    uint32_t position;
    /* The source variable that now holds the pointer, or null.  */
    const char *variable;
    /* Symbol names.  */
    const char *function, *callee;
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

#endif
