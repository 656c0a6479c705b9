/* Builds and solves the points-to graph of one body.  */

#ifndef ESCAPE_SOLVE_H
#define ESCAPE_SOLVE_H

#include "passes/graph.h"

struct graph *solve(const struct flow_unit *unit, const struct flow_function *body,
                    const struct limits *limits, struct callees *callees);

#endif
