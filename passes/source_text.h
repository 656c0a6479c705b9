/* Expressions as text on one line, spelt as gc's messages spell them.  */

#ifndef ESCAPE_SOURCE_TEXT_H
#define ESCAPE_SOURCE_TEXT_H

#include "passes/source_syntax.h"

const char *source_text(struct pool *pool, const struct syntax *node);

#endif
