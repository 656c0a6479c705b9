/* Removes loads whose values nothing uses.  */

#ifndef ESCAPE_IDLE_LOADS_H
#define ESCAPE_IDLE_LOADS_H

#include "plugin/gcc.h"

/* Edits the current function, and tells whether it changed anything.  */
bool remove_idle_loads();

#endif
