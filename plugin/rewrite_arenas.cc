/* Gives a frame its arenas.  No clobber marks their ends: the collector reads them without GCC's
   knowing, and a heap object may point into them.  */

#include "plugin/rewrite.h"

#include "plugin/support/interface.h"

static tree arena_name(uint32_t index)
{
    char name[32];
    snprintf(name, sizeof name, "escape.arena.%u", index);
    return get_identifier(name);
}

void find_arenas(rewriter &self, const function_analysis &plan)
{
    hash_map<tree, tree> by_name;
    unsigned place = 0;
    tree variable = NULL_TREE;
    FOR_EACH_LOCAL_DECL (cfun, place, variable)
        if (DECL_NAME(variable))
            by_name.put(DECL_NAME(variable), variable);
    self.arenas.truncate(0);
    for (uint32_t index = 0; index < plan.arenas.count; index++) {
        tree *header = by_name.get(arena_name(index));
        self.arenas.safe_push(header ? *header : NULL_TREE);
    }
}

static tree header_type(unsigned words)
{
    return build_array_type_nelts(ptr_type_node, words);
}

tree arena_address(gimple_seq *statements, tree header)
{
    return POINTER_TYPE_P(TREE_TYPE(header)) ? load(statements, header)
                                             : build_fold_addr_expr(header);
}

static tree arena_word(gimple_seq *statements, tree header, int word)
{
    tree reference = build2(MEM_REF, ptr_type_node, arena_address(statements, header),
                            build_int_cst(ptr_type_node, (HOST_WIDE_INT)word * word_size()));
    TREE_THIS_NOTRAP(reference) = 1;
    return reference;
}

static tree load_word(gimple_seq *statements, tree header, int word)
{
    return load(statements, arena_word(statements, header, word));
}

static void store_word(gimple_seq *statements, tree header, int word, tree value)
{
    store(statements, arena_word(statements, header, word), value);
}

static void use_buffer(gimple_seq *statements, tree header, const arena_plan &arena, tree start,
                       tree size)
{
    if (arena.zeroed)
        gimple_seq_add_stmt(statements, gimple_build_call(builtin_decl_explicit(BUILT_IN_MEMSET), 3,
                                                          start, integer_zero_node, size));
    store_word(statements, header, ARENA_NEXT, start);
    store_word(statements, header, ARENA_START, start);
    store_word(statements, header, ARENA_END,
               gimple_build(statements, POINTER_PLUS_EXPR, ptr_type_node, start, size));
}

static void take_checked_buffer(rewriter &self, basic_block block, tree header,
                                const arena_plan &arena)
{
    tree demand = arena.first_bytes
                      ? build_fold_addr_expr(add_static(size_int(arena.first_bytes), false))
                      : null_pointer_node;
    tree type =
        build_function_type_list(sizetype, ptr_type_node, ptr_type_node, sizetype, NULL_TREE);
    gcall *sizing =
        gimple_build_call(self.support.function("size_arena", type, false), 3,
                          arena.header_in_buffer ? null_pointer_node : build_fold_addr_expr(header),
                          demand, size_int(arena.bytes));
    tree size = make_ssa_name(sizetype);
    gimple_call_set_lhs(sizing, size);
    insert_at_start(block, sizing);

    gimple_seq taken = nullptr;
    tree header_size = size_int(arena.header_in_buffer ? ARENA_HEADER_BYTES : 0);
    gcall *allocation =
        gimple_build_call(builtin_decl_explicit(BUILT_IN_ALLOCA), 1,
                          gimple_build(&taken, PLUS_EXPR, sizetype, size, header_size));
    tree start = make_ssa_name(ptr_type_node);
    gimple_call_set_lhs(allocation, start);
    gimple_seq_add_stmt(&taken, allocation);
    cfun->calls_alloca = true;
    if (arena.header_in_buffer) {
        store(&taken, header, start);
        store_word(&taken, header, ARENA_DEMAND, unshare_expr(demand));
        start = gimple_build(&taken, POINTER_PLUS_EXPR, ptr_type_node, start, header_size);
    }
    use_buffer(&taken, header, arena, start, size);
    insert_guarded(sizing, gimple_build_cond(NE_EXPR, size, size_zero_node, NULL_TREE, NULL_TREE),
                   taken, profile_probability::very_likely());
}

static void take_fixed_buffer(basic_block block, tree header, const arena_plan &arena)
{
    gimple_seq statements = nullptr;
    tree start = make_ssa_name(ptr_type_node);
    store(&statements, start,
          build_fold_addr_expr(add_local(bytes_type(arena.bytes), "escape.buffer")));
    store_word(&statements, header, ARENA_DEMAND, null_pointer_node);
    use_buffer(&statements, header, arena, start, size_int(arena.bytes));
    insert_at_start(block, statements);
}

static bool is_for_checker(const rewriter &self, const arena_plan &arena)
{
    return self.analysis->settings->check && !arena.staging;
}

void declare_arenas(rewriter &self, const function_analysis &plan)
{
    for (uint32_t index = 0; index < plan.arenas.count; index++) {
        const arena_plan &arena = plan.arenas.items[index];
        tree type = is_for_checker(self, arena) ? header_type(CHECKED_ARENA_WORDS)
                    : arena.header_in_buffer    ? ptr_type_node
                                                : header_type(ARENA_WORDS);
        if (arena.bytes != 0)
            add_local(type, IDENTIFIER_POINTER(arena_name(index)));
    }
    find_arenas(self, plan);
}

/* Before STATEMENT, clears an arena if much of it was used.  */
static void clear_before(rewriter &self, gimple *statement, tree header)
{
    gimple_seq statements = nullptr;
    tree next = load_word(&statements, header, ARENA_NEXT);
    tree used = gimple_build(&statements, POINTER_DIFF_EXPR, ssizetype, next,
                             load_word(&statements, header, ARENA_START));
    insert_before(statement, statements);
    gimple_seq clearing = nullptr;
    tree address = arena_address(&clearing, header);
    gimple_seq_add_stmt(&clearing,
                        gimple_build_call(self.support.procedure("clear_arena", true), 1, address));
    insert_guarded(
        SSA_NAME_DEF_STMT(used),
        gimple_build_cond(GT_EXPR, used, ssize_int(SMALL_USE_BYTES), NULL_TREE, NULL_TREE),
        clearing, profile_probability::unlikely());
}

/* There may be no room for a buffer, and a path to a return may not pass the set-up.  */
static void start_empty(rewriter &self, tree header, const arena_plan &arena)
{
    gimple_seq statements = nullptr;
    if (arena.header_in_buffer) {
        if (!self.empty_arena)
            self.empty_arena = add_static(build_zero_cst(header_type(ARENA_WORDS)), true);
        store(&statements, header, build_fold_addr_expr(self.empty_arena));
    } else if (arena.cleared) {
        store_word(&statements, header, ARENA_NEXT, null_pointer_node);
        store_word(&statements, header, ARENA_START, null_pointer_node);
    }
    if (statements)
        insert_at_start(ENTRY_BLOCK_PTR_FOR_FN(cfun), statements);
}

static void make_arena(rewriter &self, translation &source, tree header, const arena_plan &arena)
{
    gimple_seq emptying = nullptr;
    if (is_for_checker(self, arena))
        gimple_seq_add_stmt(&emptying, end_checked_arena(self, header));
    else if (arena.loop != NONE)
        store_word(&emptying, header, ARENA_NEXT, load_word(&emptying, header, ARENA_START));
    if (arena.emptied_at_call != NONE)
        insert_before(source.calls[arena.emptied_at_call].statement, emptying);
    else if (arena.loop != NONE)
        insert_at_start(source.blocks[arena.loop], emptying);
    if (!is_for_checker(self, arena) && arena.cleared) {
        if (arena.loop != NONE)
            clear_before(self, gimple_seq_first_stmt(emptying), header);
        auto_vec<gimple *> exits;
        find_returns(exits);
        for (gimple *exit : exits)
            clear_before(self, exit, header);
    }

    if (is_for_checker(self, arena))
        begin_checked_arena(self, header);
    else if (arena.checked)
        take_checked_buffer(self, source.blocks[arena.setup_block], header, arena);
    else
        take_fixed_buffer(source.blocks[arena.setup_block], header, arena);
    if (!is_for_checker(self, arena))
        start_empty(self, header, arena);
}

void rewrite_arenas(rewriter &self, const function_analysis &plan, translation &source)
{
    for (uint32_t index = 0; index < plan.arenas.count; index++)
        if (plan.arenas.items[index].bytes != 0)
            make_arena(self, source, self.arenas[index], plan.arenas.items[index]);
}
