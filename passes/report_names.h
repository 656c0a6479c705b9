/* From assembler names back to the names that a Go programmer knows.  */

#ifndef ESCAPE_REPORT_NAMES_H
#define ESCAPE_REPORT_NAMES_H

#include "passes/containers.h"

/* Undoes the encoding of symbol_name.  */
const char *decode_symbol(struct pool *pool, const char *symbol);

/* `path.F`, `path.T.M`, `path.F.func1` or `path.init`.  Null for a function that has no source:
   a thunk, a method's stub, a type's equality.  */
const char *function_name(struct pool *pool, const char *symbol);
/* The same without the package's path.  */
const char *short_function_name(struct pool *pool, const char *symbol);

/* Whether this is the real body of a function that calls recover, which a wrapper stands for.  */
bool is_recovering_body(const char *symbol);

#endif
