/* The passes that keep values out of memory, among GCC's own optimisers.  */

#ifndef ESCAPE_LATE_PASSES_H
#define ESCAPE_LATE_PASSES_H

#include "plugin/gcc.h"

void register_late_passes(const char *plugin);

#endif
