/* Reads the lifetime of each allocation off a solved graph.  */

#ifndef ESCAPE_LIFETIME_H
#define ESCAPE_LIFETIME_H

#include "passes/analysis.h"
#include "passes/visibility.h"

/* Replaces FUNCTION's allocations and local stores.  */
void find_lifetimes(const struct analysis *analysis, struct function_analysis *function,
                    const struct graph *graph, const struct visibility *visibility);

#endif
