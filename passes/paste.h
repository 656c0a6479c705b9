/* Turns a body, and the summaries of the functions that it calls, into constraints.  */

#ifndef ESCAPE_PASTE_H
#define ESCAPE_PASTE_H

#include "passes/graph.h"

void paste_body(struct graph *graph);

/* Binds a call to every target that the graph now knows for it.  */
void resolve_call(struct graph *graph, uint32_t call);

/* The instance that a call of the body is sure to run, or NONE.  */
uint32_t only_instance(const struct graph *graph, uint32_t body_call);

#endif
