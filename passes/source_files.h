/* The unit's source files, parsed, and found by the positions that the compiler gives.  Only the
   compiler's own inputs are read, whatever //line directives call them.  */

#ifndef ESCAPE_SOURCE_FILES_H
#define ESCAPE_SOURCE_FILES_H

#include "passes/source_syntax.h"

struct source_files {
    struct pool *pool;
    VECTOR(struct token_list) files;
    /* Every token, sorted by position.  */
    VECTOR(const struct token *) index;
};

/* A file that cannot be read has no tokens.  */
struct source_files *source_files_read(const char *const *paths, uint32_t count);
void source_files_destroy(struct source_files *sources);

/* The token that gccgo gives this position, or null.  */
const struct token *source_token_at(const struct source_files *sources, struct flow_position at);

bool source_line_has_directive(const struct source_files *sources, struct flow_position at);
/* Whether any of the files may have a STACK_DIRECTIVE.  It does not parse them.  */
bool source_files_mention_directive(const char *const *paths, uint32_t count);

int compare_positions(struct flow_position left, struct flow_position right);
bool on_same_line(struct flow_position left, struct flow_position right);

#endif
