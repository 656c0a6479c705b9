/* Gives a frame its slots and arenas.  No clobber marks their ends: the collector reads them
   without GCC's knowing, and a heap object may point into them.  */

#include "plugin/rewrite.h"

enum {
    /* 64-bit atomics rely on this for the first word of an allocation.  */
    OBJECT_ALIGNMENT = 64,
    /* The words of an arena's header.  START is the plugin's own, and only for one that is emptied.
     */
    ARENA_NEXT = 0,
    ARENA_END = 1,
    ARENA_START = 2,
    CHECKED_ARENA_WORDS = 4,
};

static tree add_local(tree type, const char *name)
{
    tree variable = create_tmp_var(type);
    DECL_NAME(variable) = get_identifier(name);
    TREE_ADDRESSABLE(variable) = 1;
    SET_DECL_ALIGN(variable, MAX(DECL_ALIGN(variable), (unsigned)OBJECT_ALIGNMENT));
    DECL_USER_ALIGN(variable) = 1;
    return variable;
}

static tree bytes_type(uint64_t size)
{
    return build_array_type_nelts(unsigned_char_type_node, size);
}

static tree load(gimple_seq *statements, tree reference)
{
    tree value = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(reference)));
    gimple_seq_add_stmt(statements, gimple_build_assign(value, reference));
    return value;
}

static void store(gimple_seq *statements, tree reference, tree value)
{
    gimple_seq_add_stmt(statements, gimple_build_assign(reference, value));
}

static void locate(gimple_seq statements, location_t location)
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

/* Runs GUARDED after the statement LAST if TEST holds.  */
static void insert_guarded(gimple *last, gcond *test, gimple_seq guarded, profile_probability odds)
{
    gimple_set_location(test, gimple_location(last));
    locate(guarded, gimple_location(last));
    insert_at_start(insert_cond_bb(gimple_bb(last), last, test, odds), guarded);
}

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
    gimple_stmt_iterator place = gsi_for_stmt(before);
    gcall *poll = gimple_build_call(self.support.procedure("poll", "poll", false), 0);
    /* Elsewhere GCC may keep a thread's address across a switch to another thread.  */
    if (!is_x86()) {
        gsi_insert_before(&place, poll, GSI_SAME_STMT);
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
    gsi_insert_seq_before(&place, statements, GSI_SAME_STMT);
    insert_guarded(
        SSA_NAME_DEF_STMT(due),
        gimple_build_cond(NE_EXPR, due, build_zero_cst(TREE_TYPE(due)), NULL_TREE, NULL_TREE),
        gimple_seq_alloc_with_stmt(poll), profile_probability::very_unlikely());
}

/* Replaces a statement that may have ended its block with one that cannot throw.  */
static void replace(gimple *old, gimple *replacement)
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
    gimple_stmt_iterator place = gsi_for_stmt(call.statement);
    gsi_insert_before(&place, zeroing, GSI_SAME_STMT);
    replace(call.statement, assign_result(call.statement, build_fold_addr_expr(slot)));
    if (polls)
        insert_poll(self, zeroing);
}

/* The allocation moves down to where the value is known, and is left without an arena for now.  */
static void make_box(rewriter &self, translated_call &call)
{
    gimple_seq statements = nullptr;
    tree value = gimple_assign_rhs1(call.details.fill);
    if (TREE_CODE(TREE_TYPE(value)) != BOOLEAN_TYPE)
        value = gimple_convert(&statements, unsigned_type_for(TREE_TYPE(value)), value);
    tree type = build_function_type_list(ptr_type_node, ptr_type_node, uint64_type_node,
                                         ptr_type_node, NULL_TREE);
    gcall *box =
        gimple_build_call(self.support.function("boxes", "box", type, false), 3,
                          unshare_expr(gimple_call_arg(call.statement, 0)),
                          gimple_convert(&statements, uint64_type_node, value), null_pointer_node);
    gimple_call_set_lhs(box, make_ssa_name(ptr_type_node));
    gimple_seq_add_stmt(&statements, box);
    locate(statements, gimple_location(call.statement));
    gimple_stmt_iterator place = gsi_for_stmt(call.details.attach);
    gsi_insert_seq_before(&place, statements, GSI_SAME_STMT);
    gimple_assign_set_rhs1(call.details.attach, gimple_call_lhs(box));
    update_stmt(call.details.attach);
    replace(call.details.fill, gimple_build_nop());
    replace(call.statement, assign_result(call.statement, null_pointer_node));
    call.statement = box;
}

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

static void fill_header(gimple_seq *statements, tree header, const arena_plan &arena, tree buffer)
{
    store(statements, arena_word(header, ARENA_NEXT), buffer);
    if (arena.loop != NONE)
        store(statements, arena_word(header, ARENA_START), buffer);
    store(statements, arena_word(header, ARENA_END),
          integer_zerop(buffer) ? buffer
                                : gimple_build(statements, POINTER_PLUS_EXPR, ptr_type_node, buffer,
                                               size_int(arena.bytes)));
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

/* An alloca that missed the segment would go to memory that the collector never scans.  So it is
   done only in the top quarter of a goroutine's first segment, which also bounds all the arenas of
   a recursion.  Far more room than that means a foreign thread, whose limit says nothing.  */
static void take_checked_buffer(basic_block block, tree header, const arena_plan &arena)
{
    const uint64_t segment = (uint64_t)word_size() << 19;
    gimple_seq always = nullptr;
    fill_header(&always, header, arena, null_pointer_node);
    tree spare = gimple_build(&always, MINUS_EXPR, size_type_node, read_room(&always),
                              build_int_cst(size_type_node, segment / 4 * 3 + arena.bytes));
    gimple *last = gimple_seq_last_stmt(always);
    insert_at_start(block, always);

    gimple_seq taken = nullptr;
    tree size = build_int_cst(size_type_node, arena.bytes);
    tree allocator = builtin_decl_explicit(BUILT_IN_ALLOCA);
    gcall *allocation = gimple_build_call(allocator, 1, size);
    tree buffer = make_ssa_name(ptr_type_node);
    gimple_call_set_lhs(allocation, buffer);
    gimple_seq_add_stmt(&taken, allocation);
    cfun->calls_alloca = true;
    if (arena.zeroed) {
        tree type = bytes_type(arena.bytes);
        store(&taken, build2(MEM_REF, type, buffer, null_pointer_node), build_zero_cst(type));
    }
    fill_header(&taken, header, arena, buffer);
    insert_guarded(last,
                   gimple_build_cond(LT_EXPR, spare, build_int_cst(size_type_node, segment / 2),
                                     NULL_TREE, NULL_TREE),
                   taken, profile_probability::very_likely());
}

static void take_fixed_buffer(basic_block block, tree header, const arena_plan &arena)
{
    gimple_seq statements = nullptr;
    tree buffer = add_local(bytes_type(arena.bytes), "escape.buffer");
    if (arena.zeroed)
        store(&statements, buffer, build_zero_cst(TREE_TYPE(buffer)));
    tree start = make_ssa_name(ptr_type_node);
    gimple_seq_add_stmt(&statements, gimple_build_assign(start, build_fold_addr_expr(buffer)));
    fill_header(&statements, header, arena, start);
    insert_at_start(block, statements);
}

static void make_arena(rewriter &self, translation &source, uint32_t index, const arena_plan &arena)
{
    bool checking = self.analysis->settings->check;
    unsigned count = checking ? CHECKED_ARENA_WORDS : ARENA_START + (arena.loop != NONE);
    tree header = add_local(build_array_type_nelts(ptr_type_node, count),
                            IDENTIFIER_POINTER(arena_name(index)));
    gimple_seq emptying = nullptr;
    if (checking) {
        begin_checked_arena(self, header);
        gimple_seq_add_stmt(&emptying, end_checked_arena(self, header));
    } else if (arena.loop != NONE) {
        store(&emptying, arena_word(header, ARENA_NEXT),
              load(&emptying, arena_word(header, ARENA_START)));
    }
    if (arena.emptied_at_call != NONE) {
        gimple_stmt_iterator place = gsi_for_stmt(source.calls[arena.emptied_at_call].statement);
        gsi_insert_seq_before(&place, emptying, GSI_SAME_STMT);
    } else if (arena.loop != NONE) {
        insert_at_start(source.blocks[arena.loop], emptying);
    }
    if (!checking && arena.checked)
        take_checked_buffer(source.blocks[arena.setup_block], header, arena);
    else if (!checking)
        take_fixed_buffer(source.blocks[arena.setup_block], header, arena);
}

void rewrite_frame(rewriter &self, const function_analysis &plan, translation &source)
{
    for (uint32_t index = 0; index < plan.arenas.count; index++)
        if (plan.arenas.items[index].bytes != 0)
            make_arena(self, source, index, plan.arenas.items[index]);
    VECTOR_EACH (allocation, plan.allocations) {
        const flow_site &site = call_of(&plan, allocation)->site;
        translated_call &call = source.calls[allocation->call];
        placement chosen = allocation->verdicts->placement;
        if (chosen == PLACEMENT_SLOT && !self.analysis->settings->check) {
            make_slot(self, site, call, allocation->polls);
            call.statement = nullptr;
        } else if (site.scalar_box && chosen != PLACEMENT_HEAP && chosen != PLACEMENT_SLOT) {
            make_box(self, call);
        }
    }
    VECTOR_EACH (barrier, plan.removed_barriers) {
        gimple_cond_make_true(source.barriers[*barrier]);
        update_stmt(source.barriers[*barrier]);
    }
    if (plan.keep_out_of_line)
        DECL_UNINLINABLE(cfun->decl) = 1;
}
