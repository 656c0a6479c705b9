/* The dominators and loops of a body.  A loop is any cycle, those that goto makes included.  */

#ifndef ESCAPE_CONTROL_FLOW_H
#define ESCAPE_CONTROL_FLOW_H

#include "passes/components.h"

/* Each array has an item for each block.  A loop is named by its header.  */
struct control_flow {
    struct adjacency predecessors, successors;
    /* The place in reverse postorder, or NONE for a block that never runs.  */
    uint32_t *rank;
    uint32_t *dominator;
    /* The blocks that it dominates, itself first, are numbered from TREE_START for TREE_SIZE.  */
    uint32_t *tree_start, *tree_size;
    /* The innermost loop, or NONE.  */
    uint32_t *loop;
    /* For a header, the loop around its own, or NONE.  */
    uint32_t *outer_loop;
    uint32_t *depth;
    /* Whether it lies on a cycle that was nested too deeply to be named.  */
    bool *in_unnamed_loop;
};

struct control_flow *control_flow_create(struct pool *pool, const struct flow_function *body,
                                         uint32_t depth_limit);

/* The nearest block that dominates both, which must be able to run.  */
uint32_t common_dominator(const struct control_flow *flow, uint32_t left, uint32_t right);
bool dominates(const struct control_flow *flow, uint32_t dominator, uint32_t block);

#endif
