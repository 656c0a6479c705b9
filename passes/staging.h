/* Finds slices that grow in a loop and only then leave the frame.  Their arrays are staged in an
   arena, and the last one alone is copied to its proper place.  */

#ifndef ESCAPE_STAGING_H
#define ESCAPE_STAGING_H

#include "passes/analysis.h"
#include "passes/uses.h"

/* Whether it is worth finding a function's uses for this allocation.  */
bool may_stage(const struct function_analysis *function, const struct allocation *allocation);

void find_staged_slices(struct function_analysis *function, const struct uses *uses);

#endif
