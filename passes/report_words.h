/* The wording of verdicts: gc's where it has any, and otherwise words that are not like gc's.  */

#ifndef ESCAPE_REPORT_WORDS_H
#define ESCAPE_REPORT_WORDS_H

#include "passes/report.h"

const char *kind_code(enum site_kind kind);
const char *placement_code(const struct report_site *site);
/* Whether the site still costs an allocation, in some call or for some value.  */
bool site_escapes(const struct report_site *site);
bool site_is_promoted(const struct report_site *site);

/* What gc would print, or null.  */
const char *site_verdict(const struct report *report, const struct report_site *site);
/* Where the object is, as a sentence.  */
const char *site_placement(const struct report *report, const struct report_site *site);
/* A line for what gc's words leave unsaid, or null.  */
const char *site_remark(const struct report *report, const struct report_site *site);

const char *parameter_verdict(const struct report *report,
                              const struct report_parameter *parameter);
const char *parameter_remark(const struct report *report, const struct report_parameter *parameter);

/* REASON in words, with the symbol CALLEE to blame if that is not null.  Null for no reason.  */
const char *cause_text(struct pool *pool, enum reason reason, const char *callee);

#endif
