/* Chooses the functions that get a second entry point, which takes its caller's arenas.  */

#ifndef ESCAPE_CLONES_H
#define ESCAPE_CLONES_H

#include "passes/analysis.h"

/* Sets the groups of each function's entry.  */
void choose_clones(struct analysis *analysis);

/* Whether the plan may change this call at all.  If not, *REFUSAL says why.  */
bool may_rewrite(const struct analysis *analysis, const struct function_analysis *function,
                 const struct allocation *allocation, enum reason *refusal);

#endif
