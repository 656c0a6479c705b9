/* gccgo gives each captured variable an allocation of its own.  One that only a single closure can
   reach lives exactly as long as that closure, and so can share its allocation.  */

#ifndef ESCAPE_CAPTURES_H
#define ESCAPE_CAPTURES_H

#include "passes/analysis.h"
#include "passes/uses.h"

/* The allocation of the closure that this variable can join, or NONE.  */
uint32_t sole_captor(const struct analysis *analysis, const struct function_analysis *function,
                     const struct uses *uses, const struct allocation *variable);

#endif
