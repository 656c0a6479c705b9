/* The assembler names that gccgo gives to the members of a package.  */

#ifndef ESCAPE_SYMBOL_NAMES_H
#define ESCAPE_SYMBOL_NAMES_H

#include "passes/containers.h"

/* The symbol for the LENGTH bytes of NAME within SCOPE, which is itself a symbol: that of a package
   or of a type.  With a null SCOPE, NAME is a package path.  Null if NAME is empty or a multibyte
   character in it is incomplete.  */
const char *symbol_name(struct pool *pool, const char *scope, const char *name, size_t length);

#endif
