/* The calls that check mode adds.  plugin/support/check.c says what they do.  */

#include "plugin/rewrite.h"

static gcall *call_checker(rewriter &self, const char *name, tree pointer)
{
    return gimple_build_call(self.support.procedure(name, true), 1, pointer);
}

gimple *end_checked_arena(rewriter &self, tree header)
{
    return call_checker(self, "check_end", build_fold_addr_expr(header));
}

void begin_checked_arena(rewriter &self, tree header)
{
    insert_at_start(ENTRY_BLOCK_PTR_FOR_FN(cfun),
                    call_checker(self, "check_begin", build_fold_addr_expr(header)));
    auto_vec<gimple *> exits;
    find_returns(exits);
    for (gimple *exit : exits)
        insert_before(exit, end_checked_arena(self, header));
}

void name_site(rewriter &self, const function_analysis &plan, const allocation &site, gcall *call)
{
    expanded_location where = expand_location(gimple_location(call));
    const char *text = pool_format(self.unit.unit->pool, "%s:%d:%d in %s (site %08x)",
                                   where.file ? where.file : "", where.line, where.column,
                                   plan.body->symbol->name, site.id);
    insert_before(call,
                  call_checker(self, "check_site", build_string_literal(strlen(text) + 1, text)));
}

static void check_pointer(rewriter &self, gimple_stmt_iterator *place, tree pointer)
{
    if (TREE_CODE(pointer) != SSA_NAME) {
        gassign *load = gimple_build_assign(make_ssa_name(ptr_type_node), pointer);
        gsi_insert_before(place, load, GSI_SAME_STMT);
        pointer = gimple_assign_lhs(load);
    }
    gcall *check = call_checker(self, "check_access", pointer);
    gimple_set_location(check, gimple_location(gsi_stmt(*place)));
    gsi_insert_before(place, check, GSI_SAME_STMT);
}

/* A callee may have been built without checks, so what it is given is checked for it.  */
static void check_argument(rewriter &self, gimple_stmt_iterator *place, tree argument)
{
    if (TREE_CODE(argument) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(argument)))
        check_pointer(self, place, argument);
    if (TREE_CODE(argument) == VIEW_CONVERT_EXPR)
        argument = TREE_OPERAND(argument, 0);
    if (!DECL_P(argument) || is_global_var(argument) ||
        TREE_CODE(TREE_TYPE(argument)) != RECORD_TYPE)
        return;
    for (tree field = TYPE_FIELDS(TREE_TYPE(argument)); field; field = DECL_CHAIN(field))
        if (POINTER_TYPE_P(TREE_TYPE(field)))
            check_pointer(self, place,
                          build3(COMPONENT_REF, TREE_TYPE(field), argument, field, NULL_TREE));
}

/* An append of nothing to a full slice passes these the address of whatever follows the array.  */
static bool may_be_past_the_end(const gimple *call, unsigned argument)
{
    const char *callee = gimple_call_fndecl(call) ? assembler_name(gimple_call_fndecl(call)) : "";
    if (strcmp(callee, "runtime.typedslicecopy") == 0)
        return argument == 1;
    return argument == 0 && (strcmp(callee, "runtime.memclrHasPointers") == 0 ||
                             strcmp(callee, "memmove") == 0 || strcmp(callee, "memset") == 0);
}

static void check_statement(rewriter &self, gimple_stmt_iterator *place)
{
    gimple *statement = gsi_stmt(*place);
    if (!is_gimple_assign(statement) && !is_gimple_call(statement))
        return;
    for (unsigned index = 0; index < gimple_num_ops(statement); index++) {
        tree operand = gimple_op(statement, index);
        tree base =
            operand && TREE_CODE(operand) != ADDR_EXPR ? get_base_address(operand) : NULL_TREE;
        if (base && TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME)
            check_pointer(self, place, TREE_OPERAND(base, 0));
    }
    if (is_gimple_call(statement))
        for (unsigned index = 0; index < gimple_call_num_args(statement); index++)
            if (!may_be_past_the_end(statement, index))
                check_argument(self, place, gimple_call_arg(statement, index));
}

void check_accesses(rewriter &self)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block)
            check_statement(self, &place);
}
