/* The front end clears a temporary, fills it, and copies it to its place in either arm of a write
   barrier.  The slow arm takes its address, so GCC can remove none of that.

   Here each arm repeats the filling instead: the fast one in the place itself, and the slow one in
   a temporary of its own.  GCC then finds the first temporary dead, unless something else reads it.
   Any other small value is copied in the slow arm, and so can stay in registers until then.  */

#include "plugin/literals.h"

#include "plugin/editing.h"

enum { STATEMENT_LIMIT = 96, LARGEST_PART = 64 };

static bool is_private(tree base)
{
    return base && (TREE_CODE(base) == SSA_NAME || (DECL_P(base) && !is_global_var(base)));
}

/* The variable of which TARGET is a field, at any depth.  */
static tree whole_of(tree target)
{
    while (TREE_CODE(target) == COMPONENT_REF)
        target = TREE_OPERAND(target, 0);
    return target;
}

/* The statement before this one in its block, if it writes at most a variable of the frame.  */
static gassign *local_step_before(gimple *statement)
{
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    gsi_prev_nondebug(&place);
    gassign *step = gsi_end_p(place) ? nullptr : dyn_cast<gassign *>(gsi_stmt(place));
    return step && !gimple_clobber_p(step) && is_private(whole_of(gimple_assign_lhs(step)))
               ? step
               : nullptr;
}

/* Adds the stores into TEMPORARY since it was cleared, latest first.  Tells whether they are all
   that can have changed it.  */
static bool find_filling(gcond *test, tree temporary, auto_vec<gassign *> &stores)
{
    gassign *step = local_step_before(test);
    for (int steps = 0; step && steps < STATEMENT_LIMIT; steps++, step = local_step_before(step)) {
        tree target = gimple_assign_lhs(step);
        if (target == temporary)
            return gimple_assign_rhs_code(step) == CONSTRUCTOR &&
                   CONSTRUCTOR_NELTS(gimple_assign_rhs1(step)) == 0;
        if (whole_of(target) != temporary)
            continue;
        if (int_size_in_bytes(TREE_TYPE(target)) > LARGEST_PART)
            return false;
        stores.safe_push(step);
    }
    return false;
}

/* Whether PLACE is in an object that nothing has written since it was allocated.  */
static bool is_still_zero(gcond *test, tree place)
{
    tree object = TREE_CODE(place) == MEM_REF ? strip_copies(TREE_OPERAND(place, 0)) : place;
    gimple *maker = TREE_CODE(object) == SSA_NAME ? SSA_NAME_DEF_STMT(object) : nullptr;
    if (!maker || strcmp(callee_name(maker), "runtime.newobject") != 0)
        return false;
    gimple *first = test;
    for (int steps = 0; steps < STATEMENT_LIMIT && local_step_before(first); steps++)
        first = local_step_before(first);
    gimple_stmt_iterator before = gsi_for_stmt(first);
    gsi_prev_nondebug(&before);
    return gsi_stmt(before) == maker;
}

/* The arm's one access to memory, if that copies TEMPORARY.  */
static gassign *find_copy(basic_block arm, tree temporary)
{
    FOR_EACH_STATEMENT (place, arm) {
        gimple *statement = gsi_stmt(place);
        if (gimple_vdef(statement))
            return gimple_assign_single_p(statement) &&
                           gimple_assign_rhs1(statement) == temporary &&
                           TYPE_MAIN_VARIANT(TREE_TYPE(gimple_assign_lhs(statement))) ==
                               TYPE_MAIN_VARIANT(TREE_TYPE(temporary))
                       ? as_a<gassign *>(statement)
                       : nullptr;
    }
    return nullptr;
}

/* A part that comes from memory is copied when it was, as the place may be that very memory.  */
static void keep_value(gassign *store)
{
    tree value = gimple_assign_rhs1(store);
    if (is_gimple_val(value) || TREE_CODE(value) == CONSTRUCTOR)
        return;
    tree kept = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    gimple *keeping = gimple_build_assign(kept, value);
    gimple_set_location(keeping, gimple_location(store));
    insert_before(store, keeping);
    gimple_assign_set_rhs1(store, kept);
    update_stmt(store);
}

static tree same_part_of(tree whole, tree part)
{
    if (TREE_CODE(part) != COMPONENT_REF)
        return unshare_expr(whole);
    return build3(COMPONENT_REF, TREE_TYPE(part), same_part_of(whole, TREE_OPERAND(part, 0)),
                  TREE_OPERAND(part, 1), NULL_TREE);
}

static gimple_seq filling_of(tree whole, const vec<gassign *> &stores, bool clear)
{
    gimple_seq statements = nullptr;
    if (clear)
        store(&statements, unshare_expr(whole), build_constructor(TREE_TYPE(whole), nullptr));
    for (unsigned index = stores.length(); index-- > 0;)
        store(&statements, same_part_of(whole, gimple_assign_lhs(stores[index])),
              unshare_expr(gimple_assign_rhs1(stores[index])));
    return statements;
}

/* Makes the slow arm read a new temporary, which it gives, and which the caller must fill.  */
static tree give_own_source(gcall *slow, tree type)
{
    tree own = add_local(type, "escape.literal");
    gimple_call_set_arg(slow, 2, build_fold_addr_expr(own));
    update_stmt(slow);
    /* So that all of them can share one place in the frame.  */
    gimple_stmt_iterator place = gsi_for_stmt(slow);
    if (!stmt_ends_bb_p(slow))
        gsi_insert_after(&place, gimple_build_assign(own, build_clobber(type)), GSI_SAME_STMT);
    return own;
}

static bool store_in_place(gcond *test, gcall *slow)
{
    tree temporary = gimple_call_num_args(slow) == 3
                         ? addressed_declaration(gimple_call_arg(slow, 2))
                         : NULL_TREE;
    edge to_fast = nullptr;
    edge to_slow = nullptr;
    extract_true_false_edges_from_block(gimple_bb(test), &to_fast, &to_slow);
    if (!is_private(temporary) || to_slow->dest != gimple_bb(slow) || !single_pred_p(to_fast->dest))
        return false;
    auto_vec<gassign *> stores;
    gassign *copy = find_copy(to_fast->dest, temporary);
    if (!copy)
        return false;
    gimple_seq filling = nullptr;
    if (find_filling(test, temporary, stores)) {
        for (gassign *each : stores)
            keep_value(each);
        tree target = gimple_assign_lhs(copy);
        replace_with_steps(copy, filling_of(target, stores, !is_still_zero(test, target)));
        filling = filling_of(give_own_source(slow, TREE_TYPE(temporary)), stores, true);
    } else if (int_size_in_bytes(TREE_TYPE(temporary)) <= LARGEST_PART) {
        store(&filling, give_own_source(slow, TREE_TYPE(temporary)), temporary);
    }
    locate(filling, gimple_location(slow));
    insert_before(slow, filling);
    return filling != nullptr;
}

bool store_literals_in_place(const translation &source)
{
    bool changed = false;
    for (unsigned index = 0; index < source.barriers.length(); index++)
        if (gimple_bb(source.barriers[index]))
            changed |= store_in_place(source.barriers[index], source.barrier_calls[index]);
    return changed;
}
