/* Replaces allocations with slots and static boxes.  */

#include "plugin/rewrite.h"

static tree expect(gimple_seq *statements, tree condition, bool expected)
{
    tree value = gimple_convert(statements, long_integer_type_node, condition);
    gcall *call = gimple_build_call_internal(IFN_BUILTIN_EXPECT, 3, value,
                                             build_int_cst(long_integer_type_node, expected),
                                             build_int_cst(integer_type_node, PRED_COLD_FUNCTION));
    gimple_call_set_lhs(call, make_ssa_name(long_integer_type_node));
    gimple_seq_add_stmt(statements, call);
    return gimple_call_lhs(call);
}

static void insert_poll(rewriter &self, gimple *before)
{

    gcall *poll = gimple_build_call(self.support.procedure("poll", false), 0);
    /* Elsewhere GCC may keep a thread's address across a switch to another thread.  */
    if (!is_x86()) {
        insert_before(before, poll);
        return;
    }
    gimple_seq statements = nullptr;
    tree countdown = self.support.poll_countdown();
    tree left = gimple_build(&statements, MINUS_EXPR, integer_type_node,
                             load(&statements, countdown), integer_one_node);
    store(&statements, countdown, left);
    tree due = expect(
        &statements, gimple_build(&statements, LT_EXPR, boolean_type_node, left, integer_zero_node),
        false);
    locate(statements, gimple_location(before));
    insert_before(before, statements);
    insert_guarded(
        SSA_NAME_DEF_STMT(due),
        gimple_build_cond(NE_EXPR, due, build_zero_cst(TREE_TYPE(due)), NULL_TREE, NULL_TREE),
        gimple_seq_alloc_with_stmt(poll), profile_probability::very_unlikely());
}

static gimple *assign_result(gcall *call, tree value)
{
    tree result = gimple_call_lhs(call);
    return result ? gimple_build_assign(result, value) : gimple_build_nop();
}

/* The object is zeroed each time, or stale words could be copied to the heap.  */
static void make_slot(rewriter &self, const flow_site &site, const translated_call &call,
                      bool polls)
{
    tree type = call.details.object_type;
    if (!type || (uint64_t)int_size_in_bytes(type) != site.size)
        type = bytes_type(site.size);
    tree slot =
        add_local(TYPE_MAIN_VARIANT(type), site.variable_name ? site.variable_name : "slot");
    gimple *zeroing = gimple_build_assign(slot, build_zero_cst(TREE_TYPE(slot)));
    gimple_set_location(zeroing, gimple_location(call.statement));
    insert_before(call.statement, zeroing);
    replace(call.statement, assign_result(call.statement, build_fold_addr_expr(slot)));
    if (polls)
        insert_poll(self, zeroing);
}

/* The allocation moves down to where the value is known, and is left without an arena for now.  */
static gcall *make_box(rewriter &self, const translated_call &call)
{
    gimple_seq statements = nullptr;
    tree value = gimple_assign_rhs1(call.details.fill);
    if (TREE_CODE(TREE_TYPE(value)) != BOOLEAN_TYPE)
        value = gimple_convert(&statements, unsigned_type_for(TREE_TYPE(value)), value);
    tree type = build_function_type_list(ptr_type_node, ptr_type_node, uint64_type_node,
                                         ptr_type_node, NULL_TREE);
    gcall *box =
        gimple_build_call(self.support.function("box", type, false), 3,
                          unshare_expr(gimple_call_arg(call.statement, 0)),
                          gimple_convert(&statements, uint64_type_node, value), null_pointer_node);
    gimple_call_set_lhs(box, make_ssa_name(ptr_type_node));
    gimple_seq_add_stmt(&statements, box);
    locate(statements, gimple_location(call.statement));
    insert_before(call.details.attach, statements);
    gimple_assign_set_rhs1(call.details.attach, gimple_call_lhs(box));
    update_stmt(call.details.attach);
    replace(call.details.fill, gimple_build_nop());
    replace(call.statement, assign_result(call.statement, null_pointer_node));
    return box;
}

void rewrite_slots(rewriter &self, const function_analysis &plan, translation &source)
{
    for (uint32_t index = 0; index < plan.allocations.count; index++) {
        const allocation &each = plan.allocations.items[index];
        const flow_site &site = call_of(&plan, &each)->site;
        translated_call &call = source.calls[each.call];
        if (each.has_slot && !self.analysis->settings->check) {
            make_slot(self, site, call, each.polls);
            call.statement = nullptr;
        } else if (site.scalar_box && !each.has_slot &&
                   each.verdicts->placement != PLACEMENT_HEAP) {
            self.awaiting_arena.safe_push({make_box(self, call), index});
            call.statement = nullptr;
        }
    }
    VECTOR_EACH (barrier, plan.removed_barriers) {
        gimple_cond_make_true(source.barriers[*barrier]);
        update_stmt(source.barriers[*barrier]);
    }
    if (plan.keep_out_of_line)
        DECL_UNINLINABLE(cfun->decl) = 1;
}
