/* Directed graphs as lists of successors, and their strongly connected components.  */

#ifndef ESCAPE_COMPONENTS_H
#define ESCAPE_COMPONENTS_H

#include "passes/flow.h"

/* The neighbours of vertex V are NEIGHBOURS[FIRST[V]] up to NEIGHBOURS[FIRST[V + 1]].  */
struct adjacency {
    uint32_t count;
    uint32_t *first, *neighbours;
};

#define ADJACENCY_EACH(neighbour, graph, vertex)                                                   \
    for (const uint32_t *neighbour = (graph).neighbours + (graph).first[vertex];                   \
         (neighbour) != (graph).neighbours + (graph).first[(vertex) + 1]; ++(neighbour))

struct adjacency adjacency_create(struct pool *pool, uint32_t count, const edge_vector *edges,
                                  bool reversed);

struct components {
    uint32_t count;
    /* Each vertex's component.  A component's number is above those that it reaches.  */
    uint32_t *of;
    /* The vertices, by rising component.  */
    uint32_t *order;
    /* For each component, whether it holds a cycle.  */
    bool *cyclic;
};

/* Searches from the vertices in the order ROOTS, or in their own order if that is null.  */
struct components components_find(struct pool *pool, struct adjacency graph, const uint32_t *roots);

#endif
