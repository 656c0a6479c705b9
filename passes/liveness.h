/* Which of a chosen few objects can still be used at the start of each block.  */

#ifndef ESCAPE_LIVENESS_H
#define ESCAPE_LIVENESS_H

#include "passes/control_flow.h"
#include "passes/graph.h"

/* A set of marks, each of which the caller has put on some objects.  */
struct marks {
    uint64_t bits[LOOP_OBJECT_LIMIT / 64];
};

static inline void marks_add(struct marks *marks, uint32_t mark)
{
    marks->bits[mark / 64] |= (uint64_t)1 << mark % 64;
}

static inline bool marks_have(const struct marks *marks, uint32_t mark)
{
    return marks->bits[mark / 64] >> mark % 64 & 1;
}

/* MARKS has an item for each object, and is overwritten.  Gives, for each block, the marks of the
   objects that may be alive on entry to it; or null past the work limit.  */
const struct marks *find_live_marks(const struct graph *graph, const struct control_flow *flow,
                                    struct marks *marks);

/* The same for REACH, which has the marks of each variable of the body.  */
const struct marks *find_live_variables(const struct graph *graph, const struct control_flow *flow,
                                        const struct marks *reach);

#endif
