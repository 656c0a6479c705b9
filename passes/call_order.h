/* The order in which bodies are analysed.  */

#ifndef ESCAPE_CALL_ORDER_H
#define ESCAPE_CALL_ORDER_H

#include "passes/analysis.h"

/* The components of the direct calls among the unit's bodies.  As far as cycles allow, a component
   also comes after the functions that it could reach through a table or a closure.  */
struct components call_order_find(const struct analysis *analysis);

#endif
