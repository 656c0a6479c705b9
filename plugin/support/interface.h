/* What the support code and the plugin that calls it must agree on.  */

#ifndef ESCAPE_SUPPORT_INTERFACE_H
#define ESCAPE_SUPPORT_INTERFACE_H

#include "passes/limits.h"

/* The number keeps the code of different releases apart in one program.  The suffix is one whose
   frames the runtime leaves out of tracebacks and profiles.  */
#define SUPPORT_SYMBOL(name) "escape.2." name "..stub"

/* The words of struct arena, and how many it and struct checked_arena have.  */
enum { ARENA_NEXT, ARENA_END, ARENA_DEMAND, ARENA_START, ARENA_WORDS, CHECKED_ARENA_WORDS = 7 };
/* Both pointers of a checked arena hold this.  */
enum { CHECKED_ARENA_MARK = 1 };
/* Up to this much use of an arena cannot keep much garbage alive.  */
enum { SMALL_USE_BYTES = 1024 };

#endif
