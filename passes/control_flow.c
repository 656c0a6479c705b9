/* Dominators by the iteration of Cooper, Harvey and Kennedy; loops by taking the strongly connected
   components apart, level after level.  */

#include "passes/control_flow.h"

#include <string.h>

static uint32_t *all_none(struct pool *pool, uint32_t count)
{
    return memset(POOL_NEW(pool, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

/* Ranks the blocks that can run, and lists them by rank.  */
static index_vector rank_blocks(struct pool *pool, struct adjacency successors, uint32_t *rank)
{
    index_vector path = {0};
    index_vector order = {0};
    uint32_t *edges_taken = POOL_NEW(pool, uint32_t, successors.count);
    VECTOR_PUSH(path, 0);
    rank[0] = 0;
    while (path.count > 0) {
        uint32_t block = path.items[path.count - 1];
        uint32_t edge = successors.first[block] + edges_taken[block]++;
        if (edge == successors.first[block + 1]) {
            VECTOR_PUSH(order, block);
            path.count--;
        } else if (rank[successors.neighbours[edge]] == NONE) {
            rank[successors.neighbours[edge]] = 0;
            VECTOR_PUSH(path, successors.neighbours[edge]);
        }
    }
    while (order.count > 0) {
        uint32_t block = order.items[--order.count];
        rank[block] = path.count;
        VECTOR_PUSH(path, block);
    }
    VECTOR_FREE(order);
    return path;
}

bool dominates(const struct control_flow *flow, uint32_t dominator, uint32_t block)
{
    return flow->rank[block] != NONE &&
           flow->tree_start[block] - flow->tree_start[dominator] < flow->tree_size[dominator];
}

uint32_t common_dominator(const struct control_flow *flow, uint32_t left, uint32_t right)
{
    while (!dominates(flow, left, right))
        left = flow->dominator[left];
    return left;
}

/* The common dominator of those predecessors that have been reached.  A handler has a predecessor
   for each statement that can panic, so VISITED keeps the walks from covering a path twice.  */
static uint32_t meet_predecessors(const struct control_flow *flow, uint32_t block,
                                  uint32_t *visited, uint32_t visit)
{
    uint32_t meeting = NONE;
    ADJACENCY_EACH (predecessor, flow->predecessors, block) {
        uint32_t other = *predecessor;
        if (flow->dominator[other] == NONE)
            continue;
        if (meeting == NONE)
            meeting = other;
        while (other != meeting && visited[other] != visit) {
            if (flow->rank[other] > flow->rank[meeting]) {
                visited[other] = visit;
                other = flow->dominator[other];
            } else {
                visited[meeting] = visit;
                meeting = flow->dominator[meeting];
            }
        }
    }
    return meeting;
}

static void find_dominators(struct pool *pool, struct control_flow *flow, const index_vector *order)
{
    uint32_t *visited = POOL_NEW(pool, uint32_t, flow->predecessors.count);
    uint32_t visit = 0;
    flow->dominator[0] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t rank = 1; rank < order->count; rank++) {
            uint32_t block = order->items[rank];
            uint32_t dominator = meet_predecessors(flow, block, visited, ++visit);
            changed |= dominator != flow->dominator[block];
            flow->dominator[block] = dominator;
        }
    }
}

/* A dominator ranks before all that it dominates.  */
static void number_tree(struct pool *scratch, struct control_flow *flow, const index_vector *order)
{
    for (uint32_t rank = order->count; rank-- > 0;) {
        uint32_t block = order->items[rank];
        flow->tree_size[block]++;
        if (rank > 0)
            flow->tree_size[flow->dominator[block]] += flow->tree_size[block];
    }
    uint32_t *taken = POOL_NEW(scratch, uint32_t, flow->predecessors.count);
    for (uint32_t rank = 1; rank < order->count; rank++) {
        uint32_t block = order->items[rank];
        uint32_t parent = flow->dominator[block];
        flow->tree_start[block] = flow->tree_start[parent] + 1 + taken[parent];
        taken[parent] += flow->tree_size[block];
    }
}

/* Names the outermost cycles that EDGES still hold, and leaves only the edges that can form a cycle
   within one of them: those inside it that do not enter its header.  */
static void peel_loops(struct pool *pool, struct control_flow *flow, const index_vector *order,
                       edge_vector *edges, bool at_limit)
{
    struct components found =
        components_find(pool, adjacency_create(pool, flow->predecessors.count, edges, false), NULL);
    uint32_t *header = all_none(pool, found.count);
    VECTOR_EACH (block, *order) {
        uint32_t component = found.of[*block];
        if (!found.cyclic[component])
            continue;
        if (at_limit) {
            flow->in_unnamed_loop[*block] = true;
            continue;
        }
        if (header[component] == NONE) {
            header[component] = *block;
            flow->outer_loop[*block] = flow->loop[*block];
        }
        flow->loop[*block] = header[component];
        flow->depth[*block]++;
    }
    uint32_t kept = 0;
    VECTOR_EACH (edge, *edges) {
        uint32_t component = found.of[edge->to];
        if (found.of[edge->from] == component && header[component] != NONE &&
            header[component] != edge->to)
            edges->items[kept++] = *edge;
    }
    edges->count = kept;
}

struct control_flow *control_flow_create(struct pool *pool, const struct flow_function *body,
                                         uint32_t depth_limit)
{
    uint32_t count = body->blocks.count;
    struct control_flow *flow = POOL_NEW(pool, struct control_flow, 1);
    flow->predecessors = adjacency_create(pool, count, &body->edges, true);
    flow->successors = adjacency_create(pool, count, &body->edges, false);
    flow->rank = all_none(pool, count);
    flow->dominator = all_none(pool, count);
    flow->tree_start = POOL_NEW(pool, uint32_t, count);
    flow->tree_size = POOL_NEW(pool, uint32_t, count);
    flow->loop = all_none(pool, count);
    flow->outer_loop = all_none(pool, count);
    flow->depth = POOL_NEW(pool, uint32_t, count);
    flow->in_unnamed_loop = POOL_NEW(pool, bool, count);

    struct pool *scratch = pool_create();
    index_vector order = rank_blocks(scratch, flow->successors, flow->rank);
    find_dominators(scratch, flow, &order);
    number_tree(scratch, flow, &order);
    edge_vector edges = {0};
    VECTOR_EACH (edge, body->edges)
        VECTOR_PUSH(edges, *edge);
    for (uint32_t depth = 0; edges.count > 0; depth++)
        peel_loops(scratch, flow, &order, &edges, depth == depth_limit);
    VECTOR_FREE(edges);
    VECTOR_FREE(order);
    pool_destroy(scratch);
    return flow;
}
