/* What the files that build and write a report share.  */

#ifndef ESCAPE_REPORT_PARTS_H
#define ESCAPE_REPORT_PARTS_H

#include "passes/report.h"
#include "passes/source_files.h"

void report_add_sites(struct report *report, uint32_t function);
void report_add_parameters(struct report *report, uint32_t function);

/* TRACE, which may be null, in the terms of the source.  It starts at SITE, unless that is null. */
struct report_flow report_flow_of(const struct report *report, const struct trace *trace,
                                  const struct report_site *site);
const char *report_result_name(const struct report *report, uint32_t function, uint32_t number);

/* TEXT with U+FFFD for each byte that is not part of a UTF-8 character.  */
const char *valid_text(struct pool *pool, const char *text);

static inline struct flow_position position_at(const struct report *report, uint32_t position)
{
    return report->analysis->unit->positions.items[position];
}

static inline const char *symbol_of(const struct report *report, uint32_t function)
{
    return report->analysis->functions[function].body->symbol->name;
}

#endif
