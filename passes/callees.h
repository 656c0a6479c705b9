/* What is known of each symbol that a body refers to.  In order of preference: a model that
   overrides, this unit's own summary, an imported summary, any other model, the summary of an
   imported inline body, and an esc: note.  */

#ifndef ESCAPE_CALLEES_H
#define ESCAPE_CALLEES_H

#include "passes/export_data.h"
#include "passes/flow.h"
#include "passes/summary_import.h"

/* IMPORTS and EXPORT_DATA may be null.  */
struct callees *callees_create(struct flow_unit *unit, struct summary_imports *imports,
                               struct export_data *export_data);
void callees_destroy(struct callees *callees);

/* Gives null, and may change *REFUSAL, if nothing is known.  */
const struct flow_function *callees_summary(struct callees *callees, struct flow_symbol *symbol,
                                            const struct flow_call *call, enum reason *refusal);
/* Gives null for code, and for data of which nothing is known.  */
const struct flow_table *callees_table(struct callees *callees, struct flow_symbol *symbol);

void callees_publish(struct callees *callees, const struct flow_function *summary);
/* Whether calls to SYMBOL are answered from its body in this unit.  */
bool callees_use_body(struct callees *callees, struct flow_symbol *symbol);

#endif
