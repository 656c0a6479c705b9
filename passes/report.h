/* Reports of the verdicts and the plan.  */

#ifndef ESCAPE_REPORT_H
#define ESCAPE_REPORT_H

#include "passes/analysis.h"

void report_messages(FILE *stream, const struct analysis *analysis);
void report_dump(FILE *stream, const struct analysis *analysis, bool details);
/* Sets errno if it fails.  */
bool report_json(const char *directory, const struct analysis *analysis);

#endif
