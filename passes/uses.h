/* The uses of a body's variables, for the rewrites that move an object while it is in use.  Those
   need to know every pointer to it, and so act before its address goes anywhere but a variable.  */

#ifndef ESCAPE_USES_H
#define ESCAPE_USES_H

#include "passes/control_flow.h"
#include "passes/graph.h"

struct uses {
    const struct graph *graph;
    const struct control_flow *flow;
    /* From each variable to the operations that use it.  */
    struct adjacency operations;
    /* For each operation.  */
    uint32_t *block;
};

/* It lives as long as the graph.  */
struct uses uses_find(const struct graph *graph, const struct control_flow *flow);

/* Whether a copy of VARIABLE's value may exist after the operation.  If not, the operation at most
   reads and writes through it.  */
bool passes_on(const struct uses *uses, uint32_t operation, uint32_t variable);

/* The same question for a variable of a summary, which may be NONE.  */
bool keeps(const struct flow_function *summary, uint32_t variable);
/* The variable for a slot, or NONE if the summary does nothing with it.  */
uint32_t parameter_in(const struct flow_function *summary, uint32_t slot);

/* The nearest block that dominates BLOCK, or is BLOCK, at whose start code may be inserted.  */
uint32_t insertion_block(const struct uses *uses, uint32_t block);

/* Marks the blocks that control can get to from those in START, without entering one in AVOIDED. */
bool *reachable_blocks(const struct uses *uses, const uint32_t *start, uint32_t start_count,
                       const bool *avoided);

#endif
