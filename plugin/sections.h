/* What this unit reads from the objects of its imports, and writes into its own.  */

#ifndef ESCAPE_SECTIONS_H
#define ESCAPE_SECTIONS_H

#include "plugin/gcc.h"

void read_imports(flow_unit *unit, export_data *exports, summary_imports *summaries);

/* Writes the unit's summaries and defines its guard.  */
void write_summaries(const analysis *analysis, const summary_imports *imports);

/* Refers to the guard of each import whose summaries were used, so that the program links against
   no other build of it.  */
void write_guard_references(const summary_imports *imports);

#endif
