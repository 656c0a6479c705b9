/* Which objects of a solved graph a caller can come to see, and which of them matter to it.  */

#ifndef ESCAPE_VISIBILITY_H
#define ESCAPE_VISIBILITY_H

#include "passes/graph.h"

/* Each array has an item for each object, and lives as long as the graph.  */
struct visibility {
    /* Exposed or returned, and not escaped.  */
    bool *visible;
    /* Why it is visible or escaped.  */
    struct cause *causes;
    /* A placeholder to which something happens, or that leads to one.  Any other is only read.  */
    bool *matters;
    /* Filled in with the summary: the hidden arena that could hold it, or NONE.  */
    uint32_t *group;
};

struct visibility visibility_find(const struct graph *graph);

/* Whether a call of the body could give this object an arena.  */
bool can_take_arena(const struct graph *graph, uint32_t object);

static inline bool is_pending(const struct graph_call *call)
{
    return call->pending && !call->unknown;
}

#endif
