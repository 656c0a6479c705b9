/* Structs that are passed on the stack just after they were written.  */

#ifndef ESCAPE_STACK_ARGUMENTS_H
#define ESCAPE_STACK_ARGUMENTS_H

#include "plugin/gcc.h"

/* Edits the current function, leaves its virtual operands to be renamed, and tells whether it
   changed anything.  */
bool pair_argument_words();

#endif
