/* Virtual operands are left for finish_editing to rebuild.  */

#include "plugin/editing.h"

/* 64-bit atomics rely on this for the first word of an allocation.  */
enum { OBJECT_ALIGNMENT = 64 };

void finish_editing()
{
    mark_virtual_operands_for_renaming(cfun);
    cleanup_tree_cfg(TODO_update_ssa);
    if (need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa);
    free_dominance_info(CDI_DOMINATORS);
    cgraph_edge::rebuild_edges();
}

void make_public(cgraph_node *node)
{
    TREE_PUBLIC(node->decl) = 1;
    node->externally_visible = true;
    node->local = node->unique_name = false;
}

tree add_local(tree type, const char *name)
{
    tree variable = create_tmp_var(type);
    DECL_NAME(variable) = get_identifier(name);
    TREE_ADDRESSABLE(variable) = 1;
    SET_DECL_ALIGN(variable, MAX(DECL_ALIGN(variable), (unsigned)OBJECT_ALIGNMENT));
    DECL_USER_ALIGN(variable) = 1;
    return variable;
}

tree add_static(tree initial, bool read_only)
{
    tree variable = build_decl(BUILTINS_LOCATION, VAR_DECL, create_tmp_var_name("escape.static"),
                               TREE_TYPE(initial));
    SET_DECL_ASSEMBLER_NAME(variable, DECL_NAME(variable));
    TREE_STATIC(variable) = TREE_ADDRESSABLE(variable) = 1;
    TREE_READONLY(variable) = read_only;
    DECL_ARTIFICIAL(variable) = DECL_IGNORED_P(variable) = 1;
    DECL_INITIAL(variable) = initial;
    varpool_node::add(variable);
    if (!varpool_node::get(variable)->analyzed)
        varpool_node::get(variable)->analyze();
    return variable;
}

tree bytes_type(uint64_t size)
{
    return build_array_type_nelts(unsigned_char_type_node, size);
}

tree load(gimple_seq *statements, tree reference)
{
    tree value = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(reference)));
    gimple_seq_add_stmt(statements, gimple_build_assign(value, reference));
    return value;
}

void store(gimple_seq *statements, tree reference, tree value)
{
    gimple_seq_add_stmt(statements, gimple_build_assign(reference, value));
}

void locate(gimple_seq statements, location_t location)
{
    for (gimple_stmt_iterator each = gsi_start(statements); !gsi_end_p(each); gsi_next(&each))
        gimple_set_location(gsi_stmt(each), location);
}

void insert_at_start(basic_block block, gimple_seq statements)
{
    if (block->index == ENTRY_BLOCK) {
        block = split_edge(single_succ_edge(block));
    }
    gimple_stmt_iterator start = gsi_after_labels(block);
    gsi_insert_seq_before(&start, statements, GSI_SAME_STMT);
}

void insert_guarded(gimple *last, gcond *test, gimple_seq guarded, profile_probability odds)
{
    gimple_set_location(test, gimple_location(last));
    locate(guarded, gimple_location(last));
    insert_at_start(insert_cond_bb(gimple_bb(last), last, test, odds), guarded);
}

void replace(gimple *old, gimple *replacement)
{
    basic_block block = gimple_bb(old);
    gimple_stmt_iterator place = gsi_for_stmt(old);
    gimple_set_location(replacement, gimple_location(old));
    if (gimple_vdef(old)) {
        unlink_stmt_vdef(old);
        release_ssa_name(gimple_vdef(old));
    }
    remove_stmt_from_eh_lp(old);
    gsi_replace(&place, replacement, false);
    gimple_purge_dead_eh_edges(block);
}

static edge find_fault_edge(basic_block block)
{
    edge each = nullptr;
    edge_iterator edges;
    FOR_EACH_EDGE (each, edges, block->succs)
        if (each->flags & EDGE_EH)
            return each;
    return nullptr;
}

/* Makes STEP end its block, with a copy of the edge by which OLD, later in that block, throws.  */
static void throw_like(gimple *step, gimple *old)
{
    add_stmt_to_eh_lp(step, lookup_stmt_eh_lp(old));
    basic_block block = split_block(gimple_bb(step), step)->src;
    edge model = find_fault_edge(gimple_bb(old));
    edge added = make_edge(block, model->dest, model->flags);
    added->probability = profile_probability::never();
    for (gphi_iterator each = gsi_start_phis(model->dest); !gsi_end_p(each); gsi_next(&each))
        add_phi_arg(each.phi(), PHI_ARG_DEF_FROM_EDGE(each.phi(), model), added,
                    gimple_phi_arg_location_from_edge(each.phi(), model));
}

void replace_with_steps(gimple *old, gimple_seq steps)
{
    auto_vec<gimple *, 16> throwing;
    if (stmt_can_throw_internal(cfun, old))
        for (gimple_stmt_iterator each = gsi_start(steps); !gsi_end_p(each); gsi_next(&each))
            if (stmt_could_throw_p(cfun, gsi_stmt(each)))
                throwing.safe_push(gsi_stmt(each));
    if (!throwing.is_empty())
        free_dominance_info(CDI_DOMINATORS);
    locate(steps, gimple_location(old));
    insert_before(old, steps);
    for (gimple *step : throwing)
        throw_like(step, old);
    replace(old, gimple_build_nop());
}

tree with_pointer_parameters(tree type, unsigned count)
{
    auto_vec<tree, 16> parameters;
    for (tree each = TYPE_ARG_TYPES(type); each && each != void_list_node; each = TREE_CHAIN(each))
        parameters.safe_push(TREE_VALUE(each));
    while (count-- > 0)
        parameters.safe_push(ptr_type_node);
    return build_function_type_array(TREE_TYPE(type), parameters.length(), parameters.address());
}

void find_returns(auto_vec<gimple *> &returns)
{
    edge exit = nullptr;
    edge_iterator edges;
    FOR_EACH_EDGE (exit, edges, EXIT_BLOCK_PTR_FOR_FN(cfun)->preds)
        returns.safe_push(gsi_stmt(gsi_last_bb(exit->src)));
}

void insert_before(gimple *statement, gimple_seq statements)
{
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    gsi_insert_seq_before(&place, statements, GSI_SAME_STMT);
}

gcall *redirect_call(gcall *call, tree callee, tree type, const vec<tree> &added)
{
    auto_vec<tree, 16> arguments;
    for (unsigned number = 0; number < gimple_call_num_args(call); number++)
        arguments.safe_push(gimple_call_arg(call, number));
    arguments.safe_splice(added);
    gcall *replacement = gimple_build_call_vec(callee, arguments);
    gimple_call_set_fntype(replacement, type);
    gimple_call_set_lhs(replacement, gimple_call_lhs(call));
    gimple_call_copy_flags(replacement, call);
    gimple_set_location(replacement, gimple_location(call));
    gimple_move_vops(replacement, call);
    gimple_stmt_iterator place = gsi_for_stmt(call);
    gsi_replace(&place, replacement, true);
    gimple_purge_dead_eh_edges(gsi_bb(place));
    return replacement;
}
