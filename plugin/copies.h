/* Splits the copying and clearing of whole values into steps that need less memory.  */

#ifndef ESCAPE_COPIES_H
#define ESCAPE_COPIES_H

#include "plugin/gcc.h"

/* Each edits the current function, leaves its virtual operands to be renamed, and tells whether it
   changed anything.  */
bool split_small_copies();
bool split_large_copies();

#endif
