/* The collector reads a whole stack, so a dead object in an arena keeps alive what it points to.  A
   loop that makes object after object, each replacing the last, would pile up all their garbage. */

#ifndef ESCAPE_RETENTION_H
#define ESCAPE_RETENTION_H

#include "passes/analysis.h"
#include "passes/graph.h"

/* Marks the verdicts of such objects, and sends to the heap those that may keep much alive.  */
void limit_retention(struct function_analysis *function, const struct graph *graph);

#endif
