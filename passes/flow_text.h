/* The text form of the flow IR, which docs/flow-ir.md describes.  */

#ifndef ESCAPE_FLOW_TEXT_H
#define ESCAPE_FLOW_TEXT_H

#include "passes/flow.h"

#include <stdio.h>

void flow_print_function(FILE *stream, const struct flow_unit *unit,
                         const struct flow_function *function);
void flow_print_table(FILE *stream, const struct flow_symbol *symbol,
                      const struct flow_table *table);
void flow_print_offset(FILE *stream, struct flow_offset at);

/* One function or table within a larger text.  */
struct flow_definition {
    const char *name;
    bool is_table;
    /* From its heading to the end of its `end` line.  */
    const char *start, *end;
};

/* Finds the next definition at or after *CURSOR, without parsing it.  */
bool flow_next_definition(struct pool *pool, const char **cursor, const char *end,
                          struct flow_definition *definition);

/* Both give null for text that is not well formed, whatever it holds.  */
struct flow_function *flow_parse_function(struct flow_unit *unit,
                                          const struct flow_definition *definition);
struct flow_table *flow_parse_table(struct flow_unit *unit,
                                    const struct flow_definition *definition);

#endif
