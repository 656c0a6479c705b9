/* Finds objects that leave the frame only on some paths.  Such an object starts in a slot, and is
   copied to its proper place just before it leaves.  */

#ifndef ESCAPE_SINKING_H
#define ESCAPE_SINKING_H

#include "passes/analysis.h"
#include "passes/uses.h"

/* Whether it is worth finding a function's uses for this allocation.  */
bool may_sink(const struct function_analysis *function, const struct allocation *allocation);

void find_sunk_objects(const struct analysis *analysis, struct function_analysis *function,
                       const struct uses *uses);

#endif
