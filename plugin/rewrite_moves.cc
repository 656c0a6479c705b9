/* The code that moves a sunk object, or a staged slice's array, and redirects the pointers to it.
   It goes in before anything else changes the function, while the translation's blocks and SSA
   names still mean what they did.  */

#include "plugin/rewrite.h"

static tree pointers_to_pointer(unsigned count)
{
    return with_pointer_parameters(build_function_type_list(ptr_type_node, NULL_TREE), count);
}

static tree word_at(tree address, HOST_WIDE_INT offset)
{
    return build2(MEM_REF, ptr_type_node, address, build_int_cst(ptr_type_node, offset));
}

/* The result is built from MOVED, so that GCC knows which object it points to.  */
static tree redirected(gimple_seq *statements, tree pointer, tree origin, tree moved, uint64_t size)
{
    tree offset = gimple_build(statements, MINUS_EXPR, sizetype,
                               gimple_convert(statements, sizetype, pointer),
                               gimple_convert(statements, sizetype, origin));
    tree inside = gimple_build(statements, LT_EXPR, boolean_type_node, offset, size_int(size));
    tree target = gimple_build(statements, POINTER_PLUS_EXPR, ptr_type_node, moved, offset);
    if (!POINTER_TYPE_P(TREE_TYPE(pointer)))
        target = gimple_convert(statements, sizetype, target);
    return gimple_build(statements, COND_EXPR, TREE_TYPE(pointer), inside,
                        gimple_convert(statements, TREE_TYPE(pointer), target), pointer);
}

static bool is_defined_before(tree name, basic_block block)
{
    basic_block home = gimple_bb(SSA_NAME_DEF_STMT(name));
    return home && home != block && dominated_by_p(CDI_DOMINATORS, block, home);
}

/* Gives the allocation's result a second name, which will go on meaning the slot.  */
static tree split_origin(gcall *call)
{
    tree result = gimple_call_lhs(call);
    tree origin = make_ssa_name(ptr_type_node);
    gimple_call_set_lhs(call, origin);
    update_stmt(call);
    gassign *copy = gimple_build_assign(result, origin);
    if (stmt_ends_bb_p(call)) {
        gsi_insert_on_edge_immediate(find_fallthru_edge(gimple_bb(call)->succs), copy);
    } else {
        gimple_stmt_iterator place = gsi_for_stmt(call);
        gsi_insert_after(&place, copy, GSI_SAME_STMT);
    }
    return origin;
}

static void sink_object(rewriter &self, const function_analysis &plan, translation &source,
                        const sunk_object &sunk)
{
    const allocation &site = plan.allocations.items[sunk.allocation];
    gcall *call = source.calls[site.call].statement;
    uint64_t size = call_of(&plan, &site)->site.size;
    tree result = gimple_call_lhs(call);
    tree origin = split_origin(call);
    auto_vec<tree> names;
    for (unsigned version = 1; version < source.values.length(); version++)
        for (uint32_t index = 0; index < sunk.variable_count; index++)
            if (source.values[version].variable == sunk.variables[index] && ssa_name(version))
                names.safe_push(ssa_name(version));

    for (uint32_t index = 0; index < sunk.block_count; index++) {
        basic_block block = source.blocks[sunk.blocks[index]];
        gcall *move = gimple_build_call(
            self.support.function("staging", "move_object", pointers_to_pointer(4), false), 4,
            unshare_expr(gimple_call_arg(call, 0)), result, origin, null_pointer_node);
        tree moved = make_ssa_name(ptr_type_node);
        gimple_call_set_lhs(move, moved);
        self.awaiting_arena.safe_push({move, sunk.allocation});
        gimple_seq statements = gimple_seq_alloc_with_stmt(move);
        if (sunk.holder != NONE) {
            const allocation &holder =
                plan.allocations.items[plan.sunk_objects.items[sunk.holder].allocation];
            tree field =
                word_at(gimple_call_lhs(source.calls[holder.call].statement), sunk.holder_offset);
            TREE_THIS_NOTRAP(field) = 1;
            tree value = redirected(&statements, load(&statements, field), origin, moved, size);
            store(&statements, unshare_expr(field), value);
        }
        auto_vec<std::pair<tree, tree>> renewals;
        for (tree name : names)
            if (is_defined_before(name, block))
                renewals.safe_push({name, redirected(&statements, name, origin, moved, size)});
        if (self.analysis->settings->check)
            gimple_seq_add_stmt(&statements, end_checked_arena(self, find_arena(site.slot_arena)));
        gimple *last = gimple_seq_last_stmt(statements);
        locate(statements, gimple_location(call));
        insert_at_start(block, statements);
        /* GCC's SSA updater takes a name to be dead on entry to any block that renews it, and in a
           loop would then give the next move the slot again.  */
        basic_block rest = split_block(block, last)->dest;
        for (const auto &renewal : renewals) {
            gassign *copy = gimple_build_assign(copy_ssa_name(renewal.first), renewal.second);
            insert_at_start(rest, copy);
            create_new_def_for(renewal.first, copy, gimple_assign_lhs_ptr(copy));
        }
    }
}

static void stage_slice(rewriter &self, const function_analysis &plan, translation &source,
                        const staged_slice &staged)
{
    tree header = find_arena(staged.arena);
    location_t location = UNKNOWN_LOCATION;
    for (uint32_t index = 0; index < staged.allocation_count; index++) {
        gcall *&call =
            source.calls[plan.allocations.items[staged.allocations[index]].call].statement;
        auto_vec<tree, 2> added;
        added.safe_push(build_fold_addr_expr(header));
        added.safe_push(null_pointer_node);
        tree type = with_pointer_parameters(gimple_call_fntype(call), added.length());
        location = gimple_location(call);
        self.awaiting_arena.safe_push(
            {redirect_call(call, self.support.function("staging", "stage", type, true), type,
                           added),
             staged.allocations[index]});
        call = nullptr;
    }
    for (uint32_t index = 0; index < staged.move_count; index++) {
        const local_word &word = source.words[staged.moves[index].variable];
        tree pointer = word_at(build_fold_addr_expr(word.local), word.offset);
        gimple_seq statements = nullptr;
        gcall *move = gimple_build_call(
            self.support.function("staging", "move_array", pointers_to_pointer(4), false), 4,
            load(&statements, pointer), build_fold_addr_expr(header),
            build_int_cst(ptr_type_node, self.analysis->settings->check), null_pointer_node);
        gimple_call_set_lhs(move, make_ssa_name(ptr_type_node));
        gimple_seq_add_stmt(&statements, move);
        store(&statements, unshare_expr(pointer), gimple_call_lhs(move));
        locate(statements, location);
        insert_at_start(source.blocks[staged.moves[index].block], statements);
        self.awaiting_arena.safe_push({move, staged.allocations[0]});
    }
}

void rewrite_moves(rewriter &self, const function_analysis &plan, translation &source)
{
    /* Holders come first, so the code that moves what they hold goes in before theirs.  */
    VECTOR_EACH (sunk, plan.sunk_objects) {
        calculate_dominance_info(CDI_DOMINATORS);
        sink_object(self, plan, source, *sunk);
        mark_virtual_operands_for_renaming(cfun);
        update_ssa(TODO_update_ssa);
        free_dominance_info(CDI_DOMINATORS);
    }
    VECTOR_EACH (staged, plan.staged_slices)
        stage_slice(self, plan, source, *staged);
}
