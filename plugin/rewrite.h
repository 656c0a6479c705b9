/* Applies a plan to GIMPLE.  */

#ifndef ESCAPE_REWRITE_H
#define ESCAPE_REWRITE_H

#include "plugin/support_code.h"
#include "plugin/translate.h"

struct rewriter {
    rewriter(const struct analysis *analysis, unit_translation &unit)
        : analysis(analysis), unit(unit)
    {
    }

    const struct analysis *analysis;
    unit_translation &unit;
    support_code support;
};

void rewrite_unit(const analysis *analysis, unit_translation &unit);

/* The steps of that, each for the current function.  */

/* rewrite_frame.cc: slots, arenas, polls and barriers, which a function and its clone share.  */
void rewrite_frame(rewriter &self, const function_analysis &plan, translation &source);
/* The header of one of the current function's arenas, found by name, as a clone has a copy.  */
tree find_arena(uint32_t index);

/* rewrite_checks.cc */
void begin_checked_arena(rewriter &self, tree header);
gimple *end_checked_arena(rewriter &self, tree header);
void name_site(rewriter &self, const function_analysis &plan, const allocation &site, gcall *call);
void check_accesses(rewriter &self);

/* Inserts STATEMENTS where BLOCK starts.  */
void insert_at_start(basic_block block, gimple_seq statements);

#endif
