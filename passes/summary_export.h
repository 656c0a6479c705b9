/* Writes the section that carries a unit's summaries to its importers.  */

#ifndef ESCAPE_SUMMARY_EXPORT_H
#define ESCAPE_SUMMARY_EXPORT_H

#include "passes/analysis.h"

struct summary_section {
    /* Both live in the unit's pool.  */
    const char *text;
    /* The symbol that the unit must define.  */
    const char *guard;
    size_t length;
};

/* An importer can call methods of packages that it never opens, so the summaries of the methods of
   the types named in RELAYED_TYPES are passed on.  */
struct summary_section summary_export(const struct analysis *analysis,
                                      const struct summary_imports *imports,
                                      const struct string_table *relayed_types);

#endif
