/* What a format string of package fmt can do with its operands.  */

#ifndef ESCAPE_FORMATS_H
#define ESCAPE_FORMATS_H

#include <stdbool.h>
#include <stddef.h>

/* False only if it has no %w.  */
bool format_may_wrap(const char *text, size_t length);

#endif
