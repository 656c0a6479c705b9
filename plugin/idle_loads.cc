/* GCC keeps every load through a pointer, because its fault is how Go panics on nil.  Only the
   first access through a pointer is needed for that: past it, the pointer is not nil.  */

#include "plugin/idle_loads.h"

/* The pointer that STATEMENT loads or stores through, if any.  */
static tree pointer_followed(gimple *statement)
{
    if (!gimple_assign_single_p(statement) || !gimple_vuse(statement) ||
        gimple_clobber_p(statement) || gimple_has_volatile_ops(statement))
        return NULL_TREE;
    tree reference =
        gimple_vdef(statement) ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement);
    tree base = get_base_address(reference);
    /* An access to no bytes cannot fault.  */
    bool follows = base && TREE_CODE(base) == MEM_REF &&
                   TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME &&
                   int_size_in_bytes(TREE_TYPE(reference)) > 0;
    return follows ? TREE_OPERAND(base, 0) : NULL_TREE;
}

/* Gives a block whose further statements run only once STATEMENT has succeeded, or null.  */
static basic_block block_after(gimple *statement)
{
    if (!stmt_ends_bb_p(statement))
        return gimple_bb(statement);
    edge onward = find_fallthru_edge(gimple_bb(statement)->succs);
    return onward && single_pred_p(onward->dest) ? onward->dest : nullptr;
}

static bool is_idle(gimple *statement)
{
    tree result = gimple_assign_lhs(statement);
    return TREE_CODE(result) == SSA_NAME && has_zero_uses(result);
}

bool remove_idle_loads()
{
    calculate_dominance_info(CDI_DOMINATORS);
    /* By SSA version: a block in and under which the pointer is not nil.  */
    auto_vec<basic_block> proven;
    proven.safe_grow_cleared(num_ssa_names);
    auto_vec<gimple *> idle;
    auto_vec<basic_block> pending;
    pending.safe_push(ENTRY_BLOCK_PTR_FOR_FN(cfun));
    while (!pending.is_empty()) {
        basic_block block = pending.pop();
        for (basic_block under = first_dom_son(CDI_DOMINATORS, block); under;
             under = next_dom_son(CDI_DOMINATORS, under))
            pending.safe_push(under);
        FOR_EACH_STATEMENT (place, block) {
            tree pointer = pointer_followed(gsi_stmt(place));
            if (!pointer)
                continue;
            basic_block &since = proven[SSA_NAME_VERSION(pointer)];
            if (!since || !dominated_by_p(CDI_DOMINATORS, block, since))
                since = block_after(gsi_stmt(place));
            else if (is_idle(gsi_stmt(place)))
                idle.safe_push(gsi_stmt(place));
        }
    }
    auto_bitmap lost_edges;
    for (gimple *statement : idle) {
        gimple_stmt_iterator place = gsi_for_stmt(statement);
        int block = gimple_bb(statement)->index;
        if (gsi_remove(&place, true))
            bitmap_set_bit(lost_edges, block);
        release_defs(statement);
    }
    gimple_purge_all_dead_eh_edges(lost_edges);
    return !idle.is_empty();
}
