/* Tarjan's algorithm, with an explicit stack so that a long chain cannot overflow the compiler's.
 */

#include "passes/components.h"

struct adjacency adjacency_create(struct pool *pool, uint32_t count, const edge_vector *edges,
                                  bool reversed)
{
    struct adjacency graph = {count, POOL_NEW(pool, uint32_t, count + 2),
                              POOL_NEW(pool, uint32_t, edges->count)};
    VECTOR_EACH (edge, *edges)
        graph.first[(reversed ? edge->to : edge->from) + 2]++;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        graph.first[vertex + 2] += graph.first[vertex + 1];
    VECTOR_EACH (edge, *edges)
        graph.neighbours[graph.first[(reversed ? edge->to : edge->from) + 1]++] =
            reversed ? edge->from : edge->to;
    return graph;
}

struct search {
    struct adjacency graph;
    struct components found;
    /* For each vertex: when it was reached, from 1; the earliest open vertex that it reaches; and
       its next edge.  */
    uint32_t *reached, *earliest, *next_edge;
    uint32_t *path, *open;
    uint32_t clock, path_length, open_count, ordered;
};

static void enter(struct search *search, uint32_t vertex)
{
    search->reached[vertex] = search->earliest[vertex] = ++search->clock;
    search->next_edge[vertex] = search->graph.first[vertex];
    search->found.of[vertex] = NONE;
    search->path[search->path_length++] = vertex;
    search->open[search->open_count++] = vertex;
}

static void close_component(struct search *search, uint32_t root)
{
    uint32_t component = search->found.count++;
    bool cyclic = search->open[search->open_count - 1] != root;
    ADJACENCY_EACH (neighbour, search->graph, root)
        cyclic |= *neighbour == root;
    search->found.cyclic[component] = cyclic;
    for (uint32_t member = NONE; member != root;) {
        member = search->open[--search->open_count];
        search->found.of[member] = component;
        search->found.order[search->ordered++] = member;
    }
}

static void lower(uint32_t *value, uint32_t bound)
{
    if (bound < *value)
        *value = bound;
}

static void step(struct search *search)
{
    uint32_t vertex = search->path[search->path_length - 1];
    if (search->next_edge[vertex] < search->graph.first[vertex + 1]) {
        uint32_t neighbour = search->graph.neighbours[search->next_edge[vertex]++];
        if (!search->reached[neighbour])
            enter(search, neighbour);
        else if (search->found.of[neighbour] == NONE)
            lower(&search->earliest[vertex], search->reached[neighbour]);
        return;
    }
    search->path_length--;
    if (search->earliest[vertex] == search->reached[vertex])
        close_component(search, vertex);
    else
        lower(&search->earliest[search->path[search->path_length - 1]], search->earliest[vertex]);
}

struct components components_find(struct pool *pool, struct adjacency graph, const uint32_t *roots)
{
    struct search search = {
        .graph = graph,
        .found = {0, POOL_NEW(pool, uint32_t, graph.count), POOL_NEW(pool, uint32_t, graph.count),
                  POOL_NEW(pool, bool, graph.count)},
        .reached = POOL_NEW(pool, uint32_t, graph.count),
        .earliest = POOL_NEW(pool, uint32_t, graph.count),
        .next_edge = POOL_NEW(pool, uint32_t, graph.count),
        .path = POOL_NEW(pool, uint32_t, graph.count),
        .open = POOL_NEW(pool, uint32_t, graph.count),
    };
    for (uint32_t index = 0; index < graph.count; index++) {
        uint32_t root = roots ? roots[index] : index;
        if (!search.reached[root])
            enter(&search, root);
        while (search.path_length > 0)
            step(&search);
    }
    return search.found;
}
