/* From the token at which gccgo places some code to the expression that the code is for.  Each
   function takes a null token, and gives null where it finds nothing.  */

#ifndef ESCAPE_SOURCE_EXPRESSIONS_H
#define ESCAPE_SOURCE_EXPRESSIONS_H

#include "passes/report_census.h"
#include "passes/source_files.h"

/* The call or composite literal that TOKEN opens or names, or else what TOKEN is part of.  */
const struct syntax *source_head(const struct token *token);
/* The whole sum, or the `+=` statement, that TOKEN is in.  */
const struct syntax *source_concatenation(const struct token *token);
/* The operand that the code at TOKEN converts to an interface.  */
const struct syntax *source_boxed_operand(const struct source_files *sources,
                                          const struct token *token,
                                          const struct operand_clues *clues,
                                          struct flow_position value, bool constant);

/* A function's fields: the name of its receiver, and that of its result NUMBER.  */
const struct token *source_receiver(const struct token *function);
const struct token *source_result(const struct token *function, uint32_t number);

bool syntax_calls(const struct syntax *node, const char *name);

#endif
