/* A function's points-to graph, solved again for a dump, and names for its parts.  */

#ifndef ESCAPE_REPORT_GRAPH_H
#define ESCAPE_REPORT_GRAPH_H

#include "passes/graph.h"
#include "passes/report.h"

/* The caller destroys it.  */
struct graph *report_solve(const struct report *report, uint32_t function);

/* Both live as long as the graph.  */
const char *object_label(const struct graph *graph, uint32_t index);
const char *field_label(const struct graph *graph, uint32_t field);

#endif
