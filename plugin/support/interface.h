/* What the support code and the plugin that calls it must agree on.  */

#ifndef ESCAPE_SUPPORT_INTERFACE_H
#define ESCAPE_SUPPORT_INTERFACE_H

/* The number keeps the code of different releases apart in one program.  The suffix is one whose
   frames the runtime leaves out of tracebacks and profiles.  */
#define SUPPORT_SYMBOL(name) "escape.1." name "..stub"

/* Both pointers of a checked arena hold this.  */
enum { CHECKED_ARENA_MARK = 1 };
/* Up to this much use of an arena cannot keep much garbage alive.  */
enum { SMALL_USE_BYTES = 1024 };

#endif
