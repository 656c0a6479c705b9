/* Sends reports down the channels that the user has opened.  */

#ifndef ESCAPE_REPORTS_H
#define ESCAPE_REPORTS_H

#include "plugin/translate.h"

bool reports_are_wanted(const settings &chosen);
bool reports_need_flows(const settings &chosen);

/* Must come before the rewrite.  */
void write_reports(const analysis *analysis, unit_translation &unit);

#endif
