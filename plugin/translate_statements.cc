/* Assignments, calls and returns.  */

#include "plugin/translator.h"

enum { STRIDE_CHAIN_LIMIT = 8 };

/* For a choice between zero and one other value, which is how s[i:] stays within its array: that.
 */
static tree unless_zero(gimple *definition)
{
    if (gimple_code(definition) != GIMPLE_PHI || gimple_phi_num_args(definition) != 2)
        return NULL_TREE;
    for (unsigned index = 0; index < 2; index++)
        if (integer_zerop(strip_copies(gimple_phi_arg_def(definition, index))))
            return gimple_phi_arg_def(definition, 1 - index);
    return NULL_TREE;
}

/* A number of which OFFSET is certainly a multiple.  */
static uint64_t stride_of(tree offset)
{
    for (int steps = 0; steps < STRIDE_CHAIN_LIMIT && TREE_CODE(offset) == SSA_NAME; steps++) {
        gimple *definition = SSA_NAME_DEF_STMT(offset);
        if (tree other = unless_zero(definition)) {
            offset = other;
            continue;
        }
        if (!is_gimple_assign(definition))
            break;
        tree_code code = gimple_assign_rhs_code(definition);
        if (code == MULT_EXPR && tree_fits_uhwi_p(gimple_assign_rhs2(definition)))
            return tree_to_uhwi(gimple_assign_rhs2(definition));
        if (code != SSA_NAME && !CONVERT_EXPR_CODE_P(code))
            break;
        offset = gimple_assign_rhs1(definition);
    }
    return 1;
}

/* Whether NUMBER is a pointer that was turned into an integer, and at most offset since.  */
static bool is_converted_pointer(tree number)
{
    for (int steps = 0; steps < STRIDE_CHAIN_LIMIT; steps++) {
        number = strip_copies(number);
        gimple *definition = TREE_CODE(number) == SSA_NAME ? SSA_NAME_DEF_STMT(number) : nullptr;
        if (POINTER_TYPE_P(TREE_TYPE(number)) || !definition || !is_gimple_assign(definition) ||
            gimple_assign_rhs_code(definition) != PLUS_EXPR)
            break;
        number = gimple_assign_rhs1(definition);
    }
    return POINTER_TYPE_P(TREE_TYPE(number)) && !integer_zerop(number);
}

/* The value of an operation on registers.  */
flow_operand translator::combine(gassign *assignment)
{
    tree type = TREE_TYPE(gimple_assign_lhs(assignment));
    tree_code code = gimple_assign_rhs_code(assignment);
    flow_operand first = value_of(gimple_assign_rhs1(assignment));
    if (TREE_CODE_CLASS(code) == tcc_comparison)
        return flow_variable(FLOW_UNKNOWN);
    if (gimple_assign_single_p(assignment) ||
        (CONVERT_EXPR_CODE_P(code) && TYPE_PRECISION(type) >= POINTER_SIZE))
        return first;
    tree second = gimple_assign_rhs2(assignment);
    /* A multiple of an element's size is an index, and never an address in disguise.  */
    if (code == POINTER_PLUS_EXPR && first.variable != FLOW_NIL &&
        (value_of(second).variable < FLOW_FIRST_VARIABLE || stride_of(second) > 1))
        return flow_displace(first, TREE_CODE(second) == INTEGER_CST
                                        ? flow_offset_make(int_cst_value(second), 0)
                                        : flow_offset_make(0, stride_of(second)));

    /* Package unsafe requires that a pointer plus an offset stays within its object.  */
    if (code == PLUS_EXPR && fits_pointer(type) &&
        is_converted_pointer(gimple_assign_rhs1(assignment)) != is_converted_pointer(second)) {
        bool pointer_is_first = !is_converted_pointer(second);
        emit_escape(pointer_is_first ? value_of(second) : first, REASON_INTEGER);
        return flow_displace(pointer_is_first ? first : value_of(second), {0, 1});
    }

    flow_operand combined = flow_variable(FLOW_UNKNOWN);
    auto_vec<flow_operand, 3> parts;
    bool any_followed = false;
    for (unsigned index = code == COND_EXPR ? 2 : 1; index < gimple_num_ops(assignment); index++) {
        tree operand = gimple_op(assignment, index);
        flow_operand part = value_of(operand);
        any_followed |= part.variable >= FLOW_FIRST_VARIABLE;
        if (!fits_pointer(type))
            emit_escape(part, REASON_INTEGER);
        else if (!CONSTANT_CLASS_P(operand) || code == COND_EXPR)
            parts.safe_push(code == COND_EXPR ? part : flow_displace(part, {0, 1}));
    }
    if (any_followed && !parts.is_empty())
        combined = flow_variable(new_variable(gimple_assign_lhs(assignment)));
    for (unsigned index = 0; combined.variable != FLOW_UNKNOWN && index < parts.length(); index++)
        emit_copy(combined.variable, parts[index]);
    return combined;
}

void translator::translate_assignment(gassign *assignment)
{
    tree target = gimple_assign_lhs(assignment);
    tree source = gimple_assign_rhs1(assignment);
    if (gimple_clobber_p(assignment)) {
        end_life(target);
    } else if (TREE_CODE(target) == SSA_NAME &&
               (!gimple_assign_single_p(assignment) || TREE_CODE(source) == SSA_NAME ||
                TREE_CODE(source) == ADDR_EXPR || CONSTANT_CLASS_P(source))) {
        values[SSA_NAME_VERSION(target)] = combine(assignment);
    } else if (TREE_CODE(target) != SSA_NAME || TREE_CODE(source) != MEM_REF ||
               !fits_pointer(TREE_TYPE(target)) || !is_only_a_key(target)) {
        write(target, read(source, TREE_TYPE(TREE_CODE(target) == SSA_NAME ? source : target)),
              TREE_TYPE(source));
    }
}

/* For a statement of which nothing is understood.  */
void translator::escape_operands(gimple *statement)
{
    for (unsigned index = 0; index < gimple_num_ops(statement); index++) {
        tree operand = gimple_op(statement, index);
        if (operand && TREE_CODE(operand) == TREE_LIST)
            operand = TREE_VALUE(operand);
        if (!operand || operand == gimple_get_lhs(statement))
            continue;
        words used = read(operand, TREE_TYPE(operand));
        for (unsigned word = 0; word < unit.shapes.of(TREE_TYPE(operand)).count; word++)
            emit_escape(used.of[word], REASON_UNSUPPORTED);
    }
    write_unknown(gimple_get_lhs(statement));
}

void translator::write_unknown(tree target)
{
    words unknown = {};
    for (flow_operand &word : unknown.of)
        word = flow_variable(FLOW_UNKNOWN);
    if (target)
        write(target, unknown, TREE_TYPE(target));
}

void translator::translate_builtin(gcall *call, tree callee)
{
    const char *name = assembler_name(callee);
    tree target = gimple_call_lhs(call);
    if (has_prefix(name, "__atomic_")) {
        /* Atomics take pointers as integers.  */
        flow_operand address = value_of(gimple_call_arg(call, 0));
        if (!has_suffix(name, word_size() == 8 ? "_8" : "_4"))
            return;
        if (target && TREE_CODE(target) == SSA_NAME)
            values[SSA_NAME_VERSION(target)] = emit_load(address);
        if (has_prefix(name, "__atomic_load"))
            return;
        for (unsigned index = 1; index < gimple_call_num_args(call); index++)
            emit_escape(value_of(gimple_call_arg(call, index)), REASON_INTEGER);
        emit_store(address, flow_variable(FLOW_UNKNOWN));
        return;
    }
    switch (DECL_FUNCTION_CODE(callee)) {
    /* The front end copies with these only what has no pointers.  */
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMSET:
        if (target && TREE_CODE(target) == SSA_NAME)
            values[SSA_NAME_VERSION(target)] = value_of(gimple_call_arg(call, 0));
        return;
    case BUILT_IN_MEMCMP:
    case BUILT_IN_PREFETCH:
        return;
    default:
        escape_operands(call);
    }
}

static uint32_t pointee_size(tree type)
{
    bool bounded = POINTER_TYPE_P(type) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(type)) &&
                   TYPE_NAME(TREE_TYPE(type)) && COMPLETE_TYPE_P(TREE_TYPE(type));
    return bounded ? MIN(int_size_in_bytes(TREE_TYPE(type)), INT32_MAX) : 0;
}

void translator::bind_arguments(gcall *call, flow_call &bound)
{
    auto_vec<flow_binding, 16> bindings;
    tree declared = TYPE_ARG_TYPES(gimple_call_fntype(call));
    for (unsigned number = 0; number < gimple_call_num_args(call); number++) {
        tree argument = gimple_call_arg(call, number);
        bool is_declared = declared && !VOID_TYPE_P(TREE_VALUE(declared));
        tree type = is_declared ? TREE_VALUE(declared) : TREE_TYPE(argument);
        declared = is_declared ? TREE_CHAIN(declared) : NULL_TREE;
        unsigned count = unit.shapes.of(type).count;
        if (count == 0 && only_looks_up(callee_name(call)))
            continue;
        words passed = read(argument, type);
        for (unsigned word = 0; word < count; word++)
            bindings.safe_push({FLOW_SLOT(number, word), passed.of[word], pointee_size(type)});
    }
    bound.signature = {gimple_call_num_args(call), bindings.length()};
    if (gimple_call_chain(call))
        bindings.safe_push({FLOW_CLOSURE_SLOT, value_of(gimple_call_chain(call)), 0});
    bound.arguments = POOL_NEW(unit.unit->pool, flow_binding, bindings.length());
    for (const flow_binding &binding : bindings)
        bound.arguments[bound.argument_count++] = binding;
}

/* Which field of TYPE holds the word at OFFSET; NONE if that word may stand for several.  */
static uint32_t field_number(tree type, const shape &pointers, int32_t offset)
{
    if (!pointers.exact)
        return NONE;
    uint32_t number = 0;
    if (TREE_CODE(type) == RECORD_TYPE)
        for (tree field = TYPE_FIELDS(type);
             DECL_CHAIN(field) && int_byte_position(DECL_CHAIN(field)) <= offset;
             field = DECL_CHAIN(field))
            number++;
    return number;
}

void translator::translate_call(gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    flow_call bound = {};
    translated_call translated = {call, {}};
    if (callee)
        bound.callee = unit.symbols.of_function(callee);
    else
        bound.code = value_of(gimple_call_fn(call));
    bound.is_method = calls_method(call);
    bind_arguments(call, bound);
    if (bound.argument_count == 0 && gimple_call_noreturn_p(call))
        return;

    /* Results are bound even when they are dropped, as every call of a function must look alike. */
    tree type = TREE_TYPE(gimple_call_fntype(call));
    const shape &pointers = unit.shapes.of(type);
    words results = {};
    bound.results = POOL_NEW(unit.unit->pool, flow_binding, pointers.count);
    for (unsigned word = 0; word < pointers.count; word++) {
        results.of[word] = flow_variable(new_variable());
        bound.results[bound.result_count++] = {
            FLOW_SLOT(0, word), results.of[word],
            field_number(type, pointers, pointers.words[word].offset)};
    }
    bound.signature.words += bound.result_count;
    if (const runtime_function *known =
            callee ? find_runtime_function(bound.callee->name) : nullptr)
        bound.site = describe_site(unit.symbols, call, *known, translated.details);
    bound.site.never_wraps = never_wraps(call);
    if (unpacks_box(unit.symbols, call))
        bound.callee = flow_intern(unit.unit, "runtime.ifaceE2T2..boxed");
    /* Liveness is known at the starts of blocks.  */
    if (bound.site.kind != SITE_CALL)
        start_block(gimple_bb(call));
    flow_call *added = flow_add_call(body, position);
    bound.block = added->block;
    bound.position = position;
    *added = bound;
    result.calls.safe_push(translated);

    tree target = gimple_call_lhs(call);
    if (target && (TREE_CODE(target) == SSA_NAME ||
                   unit.shapes.of(TREE_TYPE(target)).count == pointers.count)) {
        write(target, results, type);
        return;
    }
    /* GIMPLE takes uintptr and uint to be one type.  */
    for (unsigned word = 0; target && word < pointers.count; word++)
        emit_escape(results.of[word], REASON_INTEGER);
    write_unknown(target);
}

void translator::translate_return(greturn *statement)
{
    tree type = TREE_TYPE(TREE_TYPE(gimple_function->decl));
    body->blocks.items[body->blocks.count - 1].returns = true;
    if (!gimple_return_retval(statement))
        return;
    words returned = read(gimple_return_retval(statement), type);
    for (unsigned word = 0; word < unit.shapes.of(type).count; word++) {
        flow_operation *operation = emit(FLOW_RETURN);
        operation->index = FLOW_SLOT(0, word);
        operation->source = returned.of[word];
    }
}

void translator::translate_statement(gimple *statement)
{
    if (is_gimple_debug(statement))
        return;
    if (gimple_has_location(statement))
        position = unit.position(gimple_location(statement));
    if (has_cycle && !gimple_assign_ssa_name_copy_p(statement)) {
        ssa_op_iter operands;
        tree name = NULL_TREE;
        FOR_EACH_SSA_TREE_OPERAND (name, statement, operands, SSA_OP_USE)
            emit_use(value_of(name));
    }
    if (gassign *assignment = dyn_cast<gassign *>(statement)) {
        translate_assignment(assignment);
    } else if (greturn *exit = dyn_cast<greturn *>(statement)) {
        translate_return(exit);
    } else if (gcall *call = dyn_cast<gcall *>(statement)) {
        tree callee = gimple_call_fndecl(call);
        if (gcond *test = barrier_test(call)) {
            flow_operand address = value_of(gimple_call_arg(call, gimple_call_num_args(call) - 2));
            flow_operation *operation = emit(FLOW_BARRIER);
            operation->address = address;
            operation->index = result.barriers.length();
            result.barriers.safe_push(test);
            result.barrier_calls.safe_push(call);
        } else if (gimple_call_internal_p(call)) {
            escape_operands(call);
        } else if (callee && fndecl_built_in_p(callee, BUILT_IN_NORMAL)) {
            translate_builtin(call, callee);
        } else {
            translate_call(call);
        }
    } else if (gimple_code(statement) == GIMPLE_ASM) {
        escape_operands(statement);
    }
}
