/* Checks the values that variables really take against the points-to graph.  A pointer that the
   graph misses spoils a plan only if it also goes on to escape; this sees it either way.  */

#ifndef ESCAPE_TEST_COVERAGE_H
#define ESCAPE_TEST_COVERAGE_H

#include "passes/graph.h"
#include "testsuite/unit/memory.h"

/* MAKER is the operation of the present activation during which VALUE's object was made, or null
   if the object is older.  */
bool graph_covers(const struct graph *graph, uint32_t variable, struct value value,
                  const struct flow_operation *maker);

#endif
