/* Tables for the package variables that only an initialising function writes.  */

#ifndef ESCAPE_VARIABLE_TABLES_H
#define ESCAPE_VARIABLE_TABLES_H

#include "passes/callees.h"

/* Must come before any body is analysed.  */
void find_variable_tables(struct flow_unit *unit, struct callees *callees,
                          const struct limits *limits);

#endif
