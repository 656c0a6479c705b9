/* Gives a frame its arenas.  No clobber marks their ends: the collector reads them without GCC's
   knowing, and a heap object may point into them.  */

#include "plugin/rewrite.h"

#include "plugin/support/interface.h"

enum {
    /* The words of an arena's header.  Only one that is emptied has a START.  */
    ARENA_NEXT = 0,
    ARENA_END = 1,
    ARENA_DEMAND = 2,
    ARENA_START = 3,
    CHECKED_ARENA_WORDS = 7,
    /* An elastic arena takes at most an eighth of the spare room.  */
    ELASTIC_SHIFT = 3,
};

static tree arena_name(uint32_t index)
{
    char name[32];
    snprintf(name, sizeof name, "escape.arena.%u", index);
    return get_identifier(name);
}

tree find_arena(uint32_t index)
{
    unsigned place = 0;
    tree variable = NULL_TREE;
    tree name = arena_name(index);
    FOR_EACH_LOCAL_DECL (cfun, place, variable)
        if (DECL_NAME(variable) == name)
            return variable;
    return NULL_TREE;
}

static tree arena_word(tree header, int word)
{
    return build4(ARRAY_REF, ptr_type_node, header, size_int(word), NULL_TREE, NULL_TREE);
}

static bool has_start(const arena_plan &arena)
{
    return arena.loop != NONE || arena.staging || arena.first_bytes != 0;
}

static void fill_header(gimple_seq *statements, tree header, const arena_plan &arena, tree start,
                        tree end)
{
    store(statements, arena_word(header, ARENA_NEXT), start);
    store(statements, arena_word(header, ARENA_END), end);
    if (has_start(arena))
        store(statements, arena_word(header, ARENA_START), start);
}

static void use_buffer(gimple_seq *statements, tree header, const arena_plan &arena, tree start,
                       tree size)
{
    if (arena.zeroed)
        gimple_seq_add_stmt(statements, gimple_build_call(builtin_decl_explicit(BUILT_IN_MEMSET), 3,
                                                          start, integer_zero_node, size));
    fill_header(statements, header, arena, start,
                gimple_build(statements, POINTER_PLUS_EXPR, ptr_type_node, start, size));
}

/* The room that is left in this segment of a split stack.  */
static tree read_room(gimple_seq *statements)
{
    tree room = make_ssa_name(size_type_node);
    vec<tree, va_gc> *outputs = nullptr;
    vec_safe_push(outputs,
                  build_tree_list(build_tree_list(NULL_TREE, build_string(3, "=r")), room));
    gasm *read = gimple_build_asm_vec(word_size() == 8 ? "mov %%rsp, %0; sub %%fs:0x70, %0"
                                                       : "mov %%esp, %0; sub %%gs:0x30, %0",
                                      nullptr, outputs, nullptr, nullptr);
    gimple_asm_set_volatile(read, true);
    SSA_NAME_DEF_STMT(room) = read;
    gimple_seq_add_stmt(statements, read);
    return room;
}

static tree buffer_size(rewriter &self, gimple_seq *statements, const arena_plan &arena, tree spare,
                        tree demand)
{
    tree size = build_int_cst(size_type_node, arena.bytes);
    if (!arena.elastic)
        return size;
    tree share = gimple_build(statements, RSHIFT_EXPR, size_type_node, spare,
                              build_int_cst(integer_type_node, ELASTIC_SHIFT));
    tree limit = load(statements, self.support.variable("elastic_limit", size_type_node, false));
    share = gimple_build(statements, MIN_EXPR, size_type_node, share, limit);
    if (demand)
        share = gimple_build(statements, MIN_EXPR, size_type_node, share, load(statements, demand));
    share = gimple_build(statements, BIT_AND_EXPR, size_type_node, share,
                         build_int_cst(size_type_node, -16));
    return gimple_build(statements, MIN_EXPR, size_type_node, share, size);
}

/* An alloca that missed the segment would go to memory that the collector never scans.  So it is
   done only in the top quarter of a goroutine's first segment, which also bounds all the arenas of
   a recursion.  Far more room than that means a foreign thread, whose limit says nothing.  */
static void take_checked_buffer(rewriter &self, basic_block block, tree header,
                                const arena_plan &arena)
{
    const uint64_t segment = (uint64_t)word_size() << 19;
    gimple_seq always = nullptr;
    store(&always, arena_word(header, ARENA_DEMAND), null_pointer_node);
    fill_header(&always, header, arena, null_pointer_node, null_pointer_node);
    tree spare = gimple_build(&always, MINUS_EXPR, size_type_node, read_room(&always),
                              build_int_cst(size_type_node, segment / 4 * 3));
    gimple *last = gimple_seq_last_stmt(always);
    insert_at_start(block, always);

    gimple_seq taken = nullptr;
    tree demand = arena.first_bytes
                      ? add_static(build_int_cst(size_type_node, arena.first_bytes), false)
                      : NULL_TREE;
    if (demand)
        store(&taken, arena_word(header, ARENA_DEMAND), build_fold_addr_expr(demand));
    tree size = buffer_size(self, &taken, arena, spare, demand);
    gcall *allocation = gimple_build_call(builtin_decl_explicit(BUILT_IN_ALLOCA), 1, size);
    gimple_call_set_lhs(allocation, make_ssa_name(ptr_type_node));
    gimple_seq_add_stmt(&taken, allocation);
    cfun->calls_alloca = true;
    use_buffer(&taken, header, arena, gimple_call_lhs(allocation), size);
    insert_guarded(last,
                   gimple_build_cond(LT_EXPR, spare, build_int_cst(size_type_node, segment / 2),
                                     NULL_TREE, NULL_TREE),
                   taken, profile_probability::very_likely());
}

static void take_fixed_buffer(basic_block block, tree header, const arena_plan &arena)
{
    gimple_seq statements = nullptr;
    tree start = make_ssa_name(ptr_type_node);
    store(&statements, arena_word(header, ARENA_DEMAND), null_pointer_node);
    store(&statements, start,
          build_fold_addr_expr(add_local(bytes_type(arena.bytes), "escape.buffer")));
    use_buffer(&statements, header, arena, start, build_int_cst(size_type_node, arena.bytes));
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
        unsigned words =
            is_for_checker(self, arena) ? CHECKED_ARENA_WORDS : ARENA_START + has_start(arena);
        if (arena.bytes != 0)
            add_local(build_array_type_nelts(ptr_type_node, words),
                      IDENTIFIER_POINTER(arena_name(index)));
    }
}

/* Before STATEMENT, clears an arena if much of it was used.  */
static void clear_before(rewriter &self, gimple *statement, tree header)
{
    gimple_seq statements = nullptr;
    tree next = load(&statements, arena_word(header, ARENA_NEXT));
    tree used = gimple_build(&statements, POINTER_DIFF_EXPR, ssizetype, next,
                             load(&statements, arena_word(header, ARENA_START)));
    insert_before(statement, statements);
    insert_guarded(
        SSA_NAME_DEF_STMT(used),
        gimple_build_cond(GT_EXPR, used, ssize_int(SMALL_USE_BYTES), NULL_TREE, NULL_TREE),
        gimple_build_call(self.support.procedure("poll", "clear_arena", true), 1,
                          build_fold_addr_expr(header)),
        profile_probability::unlikely());
}

static void make_arena(rewriter &self, translation &source, tree header, const arena_plan &arena)
{
    gimple_seq emptying = nullptr;
    if (is_for_checker(self, arena))
        gimple_seq_add_stmt(&emptying, end_checked_arena(self, header));
    else if (arena.loop != NONE)
        store(&emptying, arena_word(header, ARENA_NEXT),
              load(&emptying, arena_word(header, ARENA_START)));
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
    /* A path to a return may not pass the set-up.  */
    if (!is_for_checker(self, arena) && arena.cleared) {
        gimple_seq unused = nullptr;
        store(&unused, arena_word(header, ARENA_NEXT), null_pointer_node);
        store(&unused, arena_word(header, ARENA_START), null_pointer_node);
        insert_at_start(ENTRY_BLOCK_PTR_FOR_FN(cfun), unused);
    }
}

void rewrite_arenas(rewriter &self, const function_analysis &plan, translation &source)
{
    for (uint32_t index = 0; index < plan.arenas.count; index++)
        if (plan.arenas.items[index].bytes != 0)
            make_arena(self, source, find_arena(index), plan.arenas.items[index]);
}
