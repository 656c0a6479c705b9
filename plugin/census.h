/* Finds in GIMPLE what reports need and the analysis does not: the sites that the front end put on
   the stack, what each allocation is for, and the parameters.  */

#ifndef ESCAPE_CENSUS_H
#define ESCAPE_CENSUS_H

#include "plugin/translate.h"

extern "C" {
#include "passes/report_census.h"
}

/* Must come before the rewrite.  */
census take_census(unit_translation &unit);
void census_destroy(census &taken, const unit_translation &unit);

/* census_sites.cc */
void count_sites(unit_translation &unit, const translation &function, census_function &counted);

/* census_unused.cc: the first when the plugin starts, and the second when its pass does.  */
void keep_unused_functions();
void release_unused_functions();

/* A variable's name, or null if the compiler made it up.  */
const char *source_name(tree declaration);

#endif
