/* The code that moves a sunk object, or a staged slice's array, and redirects the pointers to it.
   It goes in before anything else changes the function, while the translation's blocks and SSA
   names still mean what they did.  */

#include "plugin/rewrite.h"

#include "plugin/joint_types.h"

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

namespace
{

class sinker
{
  public:
    sinker(rewriter &self, const function_analysis &plan, translation &source,
           const sunk_object &sunk);
    void move_at(basic_block block);
    void move_into_closure();

  private:
    gcall *call_for(uint32_t allocation) const
    {
        return source.calls[plan.allocations.items[allocation].call].statement;
    }
    void redirect_at(basic_block block, gimple_seq statements, tree moved);

    rewriter &self;
    const function_analysis &plan;
    translation &source;
    const sunk_object &sunk;
    gcall *call;
    tree result, origin;
    /* Those that may point to the object.  */
    auto_vec<tree> names;
};

sinker::sinker(rewriter &self, const function_analysis &plan, translation &source,
               const sunk_object &sunk)
    : self(self), plan(plan), source(source), sunk(sunk), call(call_for(sunk.allocation)),
      result(gimple_call_lhs(call)), origin(split_origin(call))
{
    for (unsigned version = 1; version < source.values.length(); version++)
        for (uint32_t index = 0; index < sunk.variable_count; index++)
            if (source.values[version].variable == sunk.variables[index] && ssa_name(version))
                names.safe_push(ssa_name(version));
}

/* Starts BLOCK with STATEMENTS, which have set MOVED, and has every later use go there.  */
void sinker::redirect_at(basic_block block, gimple_seq statements, tree moved)
{
    const allocation &site = plan.allocations.items[sunk.allocation];
    uint64_t size = call_of(&plan, &site)->site.size;
    if (sunk.holder != NONE) {
        tree holder = gimple_call_lhs(call_for(plan.sunk_objects.items[sunk.holder].allocation));
        tree field = word_at(holder, sunk.holder_offset);
        TREE_THIS_NOTRAP(field) = 1;
        tree value = redirected(&statements, load(&statements, field), origin, moved, size);
        store(&statements, unshare_expr(field), value);
    }
    auto_vec<std::pair<tree, tree>> renewals;
    for (tree name : names)
        if (is_defined_before(name, block))
            renewals.safe_push({name, redirected(&statements, name, origin, moved, size)});
    if (self.analysis->settings->check)
        gimple_seq_add_stmt(&statements, end_checked_arena(self, self.arenas[site.slot_arena]));
    gimple *last = gimple_seq_last_stmt(statements);
    locate(statements, gimple_location(call));
    insert_at_start(block, statements);
    /* GCC's SSA updater takes a name to be dead on entry to any block that renews it, and in a loop
       would then give the next move the slot again.  */
    basic_block rest = split_block(block, last)->dest;
    for (const auto &renewal : renewals) {
        gassign *copy = gimple_build_assign(copy_ssa_name(renewal.first), renewal.second);
        insert_at_start(rest, copy);
        create_new_def_for(renewal.first, copy, gimple_assign_lhs_ptr(copy));
    }
}

void sinker::move_at(basic_block block)
{
    gcall *move = gimple_build_call(
        self.support.function("move_object", pointers_to_pointer(4), false), 4,
        unshare_expr(gimple_call_arg(call, 0)), result, origin, null_pointer_node);
    gimple_call_set_lhs(move, make_ssa_name(ptr_type_node));
    self.awaiting_arena.safe_push({move, sunk.allocation});
    redirect_at(block, move, gimple_call_lhs(move));
}

void sinker::move_into_closure()
{
    gcall *closure = call_for(sunk.captor);
    basic_block block = stmt_ends_bb_p(closure)
                            ? split_edge(find_fallthru_edge(gimple_bb(closure)->succs))
                            : split_block(gimple_bb(closure), closure)->dest;
    gimple_seq statements = nullptr;
    tree moved = gimple_build(&statements, POINTER_PLUS_EXPR, ptr_type_node,
                              gimple_call_lhs(closure), size_int(sunk.captor_offset));
    tree type = with_pointer_parameters(build_function_type_list(void_type_node, NULL_TREE), 3);
    gimple_seq_add_stmt(&statements,
                        gimple_build_call(self.support.function("fill_object", type, false), 3,
                                          unshare_expr(gimple_call_arg(call, 0)), moved, origin));
    redirect_at(block, statements, moved);
}

} // namespace

/* Every word of a closure itself is a pointer.  */
static void enlarge_closure(const function_analysis &plan, translation &source, uint32_t index)
{
    const allocation &closure = plan.allocations.items[index];
    uint64_t size = call_of(&plan, &closure)->site.size;
    uint64_t mask = ((uint64_t)1 << size / word_size()) - 1;
    VECTOR_EACH (sunk, plan.sunk_objects)
        if (sunk->captor == index)
            mask |=
                pointer_mask(
                    source.calls[plan.allocations.items[sunk->allocation].call].details.object_type)
                << sunk->captor_offset / word_size();
    gcall *call = source.calls[closure.call].statement;
    gimple_call_set_arg(call, 0, make_joint_descriptor(size + closure.joined_bytes, mask));
    update_stmt(call);
}

static void stage_slice(rewriter &self, const function_analysis &plan, translation &source,
                        const staged_slice &staged)
{
    tree header = self.arenas[staged.arena];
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
            {redirect_call(call, self.support.function("stage", type, true), type, added),
             staged.allocations[index]});
        call = nullptr;
    }
    for (uint32_t index = 0; index < staged.move_count; index++) {
        const local_word &word = source.words[staged.moves[index].variable];
        tree pointer = word_at(build_fold_addr_expr(word.local), word.offset);
        gimple_seq statements = nullptr;
        gcall *move = gimple_build_call(
            self.support.function("move_array", pointers_to_pointer(4), false), 4,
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
        sinker object(self, plan, source, *sunk);
        if (sunk->captor != NONE)
            object.move_into_closure();
        for (uint32_t index = 0; sunk->captor == NONE && index < sunk->block_count; index++)
            object.move_at(source.blocks[sunk->blocks[index]]);
        mark_virtual_operands_for_renaming(cfun);
        update_ssa(TODO_update_ssa);
        free_dominance_info(CDI_DOMINATORS);
    }
    for (uint32_t index = 0; index < plan.allocations.count; index++)
        if (plan.allocations.items[index].joined_bytes != 0)
            enlarge_closure(plan, source, index);
    VECTOR_EACH (staged, plan.staged_slices)
        stage_slice(self, plan, source, *staged);
}
