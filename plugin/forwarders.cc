/* A forwarder must leave no frame, or tracebacks and runtime.Caller would count one more.  GCC
   promises no tail call, so the jump is written in assembly, in a function with no prologue.  */

#include "plugin/forwarders.h"

#include "plugin/editing.h"

/* Instrumentation would go before the jump, and overwrite the arguments.  */
static bool can_forward()
{
    return is_x86() && word_size() == sizeof(uint64_t) && !flag_sanitize &&
           !flag_sanitize_coverage && !profile_flag && !profile_arc_flag &&
           !flag_instrument_function_entry_exit;
}

/* The registers in which further pointers would follow the function's own arguments.  */
static void find_spare_registers(tree function, auto_vec<unsigned, GROUP_LIMIT> &registers)
{
    CUMULATIVE_ARGS state;
    INIT_CUMULATIVE_ARGS(state, TREE_TYPE(function), NULL_RTX, NULL_TREE, -1);
    cumulative_args_t taken = pack_cumulative_args(&state);
    const function_arg_info pointer(ptr_type_node, true);
    if (aggregate_value_p(TREE_TYPE(TREE_TYPE(function)), function))
        targetm.calls.function_arg_advance(taken, pointer);
    for (tree each = DECL_ARGUMENTS(function); each; each = DECL_CHAIN(each))
        targetm.calls.function_arg_advance(taken, function_arg_info(DECL_ARG_TYPE(each), true));
    while (registers.length() < GROUP_LIMIT) {
        rtx place = targetm.calls.function_arg(taken, pointer);
        if (!place || !REG_P(place))
            return;
        registers.safe_push(REGNO(place));
        targetm.calls.function_arg_advance(taken, pointer);
    }
}

uint32_t count_spare_registers(tree function)
{
    auto_vec<unsigned, GROUP_LIMIT> registers;
    if (can_forward())
        find_spare_registers(function, registers);
    return registers.length();
}

static gimple *build_jump(tree function, tree target, uint32_t arenas)
{
    auto_vec<unsigned, GROUP_LIMIT> registers;
    find_spare_registers(function, registers);
    char *text = xasprintf("jmp %s@PLT", assembler_name(target));
    for (uint32_t index = 0; index < arenas; index++) {
        /* GCC's names are "si" and "r8", and the low halves are %esi and %r8d.  */
        const char *name = reg_names[registers[index]];
        const char *before = name[0] == 'r' ? "%" : "%e";
        const char *after = name[0] == 'r' ? "d" : "";
        text = reconcat(text, "xorl ", before, name, after, ", ", before, name, after, "\n\t", text,
                        nullptr);
    }
    gasm *jump = gimple_build_asm_vec(text, nullptr, nullptr, nullptr, nullptr);
    free(text);
    gimple_asm_set_input(jump, true);
    gimple_asm_set_volatile(jump, true);
    return jump;
}

/* GCC cannot see the reference in the assembly, and must neither drop nor rename its target.  */
static void pin(cgraph_node *clone)
{
    if (!TREE_PUBLIC(clone->decl)) {
        DECL_VISIBILITY(clone->decl) = VISIBILITY_HIDDEN;
        DECL_VISIBILITY_SPECIFIED(clone->decl) = 1;
    }
    make_public(clone);
    DECL_PRESERVE_P(clone->decl) = 1;
    clone->force_output = true;
}

/* Most of the time that a small function takes to compile is spent in starting the optimisers.  */
static tree without_optimisation()
{
    gcc_options options = global_options;
    options.x_optimize = 0;
    return build_optimization_node(&options, &global_options_set);
}

/* With parameters or a result, GCC might save their registers in the frame that is not there.  */
static basic_block start_naked_body(cgraph_node *node)
{
    tree function = node->decl;
    node->remove_callees();
    node->remove_all_references();
    node->release_body();
    DECL_ARGUMENTS(function) = NULL_TREE;
    DECL_RESULT(function) =
        build_decl(DECL_SOURCE_LOCATION(function), RESULT_DECL, NULL_TREE, void_type_node);
    DECL_CONTEXT(DECL_RESULT(function)) = function;
    for (const char *name : {"naked", "noipa", "noinline", "noclone", "no_icf", "no_split_stack",
                             "no_stack_protector"})
        DECL_ATTRIBUTES(function) =
            tree_cons(get_identifier(name), NULL_TREE, DECL_ATTRIBUTES(function));
    DECL_UNINLINABLE(function) = 1;
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(function) = without_optimisation();
    return init_lowered_empty_function(function, true, profile_count::uninitialized());
}

void make_forwarder(support_code &support, cgraph_node *original, cgraph_node *clone,
                    uint32_t arenas)
{
    pin(clone);
    push_cfun(DECL_STRUCT_FUNCTION(original->decl));
    gimple *jump = build_jump(original->decl, clone->decl, arenas);
    pop_cfun();

    push_cfun(nullptr);
    basic_block block = start_naked_body(original);
    gimple_seq statements = gimple_seq_alloc_with_stmt(jump);
    /* Never reached.  GCC lets callers misalign the stack for a function that calls nothing.  */
    gimple_seq_add_stmt(&statements, gimple_build_call(support.procedure("poll", false), 0));
    gimple_seq_add_stmt(&statements, gimple_build_return(NULL_TREE));
    locate(statements, DECL_SOURCE_LOCATION(original->decl));
    insert_at_start(block, statements);
    finish_editing();
    pop_cfun();
}
