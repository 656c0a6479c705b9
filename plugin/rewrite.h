/* Applies a plan to GIMPLE.  */

#ifndef ESCAPE_REWRITE_H
#define ESCAPE_REWRITE_H

#include "plugin/editing.h"
#include "plugin/support_code.h"
#include "plugin/translate.h"

/* A new call whose last argument is to be the arena of an allocation's verdict.  */
struct incomplete_call {
    gcall *statement;
    uint32_t allocation;
};

struct rewriter {
    rewriter(const struct analysis *analysis, unit_translation &unit)
        : analysis(analysis), unit(unit)
    {
    }

    const struct analysis *analysis;
    unit_translation &unit;
    support_code support;
    /* Those of the current function.  */
    auto_vec<incomplete_call> awaiting_arena;
    /* The headers of its arenas, or pointers to them.  */
    auto_vec<tree> arenas;
    /* The header that such a pointer starts at.  Nothing is ever written to it.  */
    tree empty_arena = NULL_TREE;
};

void rewrite_unit(const analysis *analysis, unit_translation &unit);

/* The steps of that, each for the current function.  */

/* What a function and its clone share, in the order in which it must be done.  */
void declare_arenas(rewriter &self, const function_analysis &plan);
void rewrite_moves(rewriter &self, const function_analysis &plan, translation &source);
void rewrite_arenas(rewriter &self, const function_analysis &plan, translation &source);
void rewrite_slots(rewriter &self, const function_analysis &plan, translation &source);

/* Sets the rewriter's arenas.  They are found by name, as a clone has copies.  */
void find_arenas(rewriter &self, const function_analysis &plan);

/* The operand to pass for one of them.  */
tree arena_address(gimple_seq *statements, tree header);

/* rewrite_checks.cc */
void begin_checked_arena(rewriter &self, tree header);
gimple *end_checked_arena(rewriter &self, tree header);
void name_site(rewriter &self, const function_analysis &plan, const allocation &site, gcall *call);
void check_accesses(rewriter &self);

#endif
