/* Reduces a solved graph to what a caller can observe.  */

#ifndef ESCAPE_SUMMARY_H
#define ESCAPE_SUMMARY_H

#include "passes/summary_draft.h"
#include "passes/visibility.h"

/* Adds the graph's effects to DRAFT, coarsening it as needed, and fills in VISIBILITY's groups.
   With EXPLAINING, each escape carries its trace.  */
void summarize(struct summary_draft *draft, const struct graph *graph,
               struct visibility *visibility, bool explaining);

#endif
