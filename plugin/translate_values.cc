/* Operands, references, and the reading and writing of values.

   A pointer is followed through uintptr as it is through any pointer type.  Once it becomes any
   other kind of number it can no longer be followed, so it escapes.  */

#include "plugin/translator.h"

enum { VIEW_CHAIN_LIMIT = 8 };

static bool is_followed(flow_operand operand)
{
    return operand.variable >= FLOW_FIRST_VARIABLE;
}

flow_operation *translator::emit(flow_opcode opcode)
{
    flow_operation *operation = flow_add_operation(body, opcode);
    operation->position = position;
    return operation;
}

void translator::emit_copy(uint32_t target, flow_operand source)
{
    flow_operation *operation = emit(FLOW_COPY);
    operation->target = target;
    operation->source = source;
}

void translator::emit_use(flow_operand operand)
{
    if (has_cycle && is_followed(operand))
        emit(FLOW_USE)->source = operand;
}

void translator::emit_escape(flow_operand operand, reason why)
{
    if (!is_followed(operand))
        return;
    flow_operation *operation = emit(FLOW_ESCAPE);
    operation->source = operand;
    operation->reason = why;
}

flow_operand translator::emit_load(flow_operand address)
{
    if (!is_followed(address))
        return address;
    uint32_t target = new_variable();
    flow_operation *operation = emit(FLOW_LOAD);
    operation->target = target;
    operation->address = address;
    return flow_variable(target);
}

void translator::emit_store(flow_operand address, flow_operand value)
{
    if (value.variable == FLOW_NIL || (!is_followed(address) && !is_followed(value)))
        return;
    flow_operation *operation = emit(FLOW_STORE);
    operation->address = address;
    operation->source = value;
}

static const char *source_name(tree named)
{
    if (named && TREE_CODE(named) == SSA_NAME)
        named = SSA_NAME_VAR(named);
    bool in_source = named && DECL_NAME(named) && !DECL_ARTIFICIAL(named);
    return in_source ? IDENTIFIER_POINTER(DECL_NAME(named)) : nullptr;
}

uint32_t translator::new_variable(tree named)
{
    return flow_add_variable(body, source_name(named));
}

flow_operand translator::symbol_address(flow_symbol *symbol)
{
    if (!symbol)
        return flow_variable(FLOW_UNKNOWN);
    uint32_t &variable = symbol_variables.get_or_insert(symbol);
    if (variable == FLOW_NIL) {
        variable = new_variable();
        flow_operation *operation = emit(FLOW_SYMBOL);
        operation->target = variable;
        operation->index = symbol->index;
    }
    return flow_variable(variable);
}

/* Sets VARIABLE, or a new one, to the local's address.  Setting one of the local's own variables
   says that the old value of that word is dead.  */
flow_operand translator::local_address(const local_variable &local, uint32_t variable)
{
    if (variable == FLOW_NIL)
        variable = new_variable();
    flow_operation *operation = emit(FLOW_NEW);
    operation->target = variable;
    operation->index = local.object;
    return flow_variable(variable);
}

static tree pointee_of(tree pointer)
{
    if (TREE_CODE(pointer) == ADDR_EXPR)
        return TREE_TYPE(TREE_OPERAND(pointer, 0));
    return POINTER_TYPE_P(TREE_TYPE(pointer)) ? TREE_TYPE(TREE_TYPE(pointer)) : void_type_node;
}

/* Package unsafe lets pointers be read and written as numbers, where they cannot be followed.  */
void translator::note_view(tree pointer, tree viewed_type, HOST_WIDE_INT offset)
{
    if (!COMPLETE_TYPE_P(viewed_type) || unit.shapes.of(viewed_type).count != 0)
        return;
    tree source = pointer;
    for (int steps = 0; steps < VIEW_CHAIN_LIMIT; steps++) {
        tree actual = pointee_of(source);
        if (COMPLETE_TYPE_P(actual) &&
            unit.shapes.has_pointer_within(actual, offset, int_size_in_bytes(viewed_type))) {
            flow_operand anywhere = flow_displace(value_of(pointer), {0, 1});
            emit_escape(emit_load(anywhere), REASON_INTEGER);
            emit_store(anywhere, flow_variable(FLOW_UNKNOWN));
            return;
        }
        gimple *definition = TREE_CODE(source) == SSA_NAME ? SSA_NAME_DEF_STMT(source) : nullptr;
        if (!definition ||
            !(gimple_assign_single_p(definition) || gimple_assign_cast_p(definition)))
            return;
        source = gimple_assign_rhs1(definition);
    }
}

static flow_offset offset_of_component(tree reference)
{
    switch (TREE_CODE(reference)) {
    case COMPONENT_REF: {
        tree field = TREE_OPERAND(reference, 1);
        if (is_method_slot(field))
            return {flow_method_offset(IDENTIFIER_POINTER(DECL_NAME(field)),
                                       IDENTIFIER_LENGTH(DECL_NAME(field))),
                    0};
        return flow_offset_make(int_byte_position(field), 0);
    }
    case ARRAY_REF: {
        HOST_WIDE_INT step = int_size_in_bytes(TREE_TYPE(reference));
        tree index = TREE_OPERAND(reference, 1);
        if (step < 0 || step > INT32_MAX)
            return {0, 1};
        if (tree_fits_uhwi_p(index) && tree_to_uhwi(index) <= INT32_MAX)
            return flow_offset_make(step * tree_to_shwi(index), 0);
        return flow_offset_make(0, step);
    }
    case VIEW_CONVERT_EXPR:
        return {0, 0};
    default:
        return {0, 1};
    }
}

place translator::place_of(tree reference)
{
    place found = {nullptr, flow_variable(FLOW_UNKNOWN), false, {0, 0}};
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
        found.at = flow_offset_add(found.at, offset_of_component(reference));
    if (TREE_CODE(reference) == MEM_REF) {
        HOST_WIDE_INT offset = mem_ref_offset(reference).force_shwi().to_constant();
        found.at = flow_offset_add(found.at, flow_offset_make(offset, 0));
        note_view(TREE_OPERAND(reference, 0), TREE_TYPE(reference), offset);
        found.base = value_of(TREE_OPERAND(reference, 0));
    } else if (local_variable **local = locals.get(reference)) {
        found.local = *local;
    } else if (VAR_P(reference)) {
        found.base = symbol_address(unit.symbols.of_variable(reference));
    } else if (TREE_CODE(reference) == FUNCTION_DECL) {
        found.base = symbol_address(unit.symbols.of_function(reference));
    } else if (TREE_CODE(reference) == STRING_CST) {
        found.base = flow_variable(FLOW_NIL);
    } else if (TREE_CODE(reference) == SSA_NAME || TREE_CODE(reference) == ADDR_EXPR ||
               TREE_CODE(reference) == INTEGER_CST) {
        found.base = value_of(reference);
        found.is_value = true;
    }
    return found;
}

flow_operand translator::value_of(tree expression)
{
    if (TREE_CODE(expression) == SSA_NAME)
        return values[SSA_NAME_VERSION(expression)];
    if (TREE_CODE(expression) != ADDR_EXPR)
        return flow_variable(integer_zerop(expression) ? FLOW_NIL : FLOW_UNKNOWN);
    place target = place_of(TREE_OPERAND(expression, 0));
    if (target.local) {
        for (unsigned index = 0; index < target.local->variable_count; index++)
            emit_use(flow_variable(target.local->first_variable + index));
        target.base = local_address(*target.local);
    }
    return flow_displace(target.base, target.at);
}

flow_operand translator::read_word(const place &source, flow_offset at)
{
    at = flow_offset_add(source.at, at);
    if (source.is_value)
        return source.base;
    if (!source.local)
        return emit_load(flow_displace(source.base, at));
    const local_variable &local = *source.local;
    for (unsigned index = 0; index < local.variable_count; index++) {
        flow_operand word = flow_variable(local.first_variable + index);
        if (local.pointers->count > 0 && !flow_offsets_overlap(local.pointers->words[index], at))
            continue;
        if (!local.in_memory)
            return word;
        emit_use(word);
    }
    return local.in_memory ? emit_load(flow_displace(local_address(local), at))
                           : flow_variable(FLOW_UNKNOWN);
}

void translator::write_word(const place &target, flow_offset at, flow_operand value)
{
    at = flow_offset_add(target.at, at);
    if (!target.local) {
        emit_store(flow_displace(target.base, at), value);
        return;
    }
    const local_variable &local = *target.local;
    uint32_t overwritten = FLOW_NIL;
    for (unsigned index = 0; local.pointers->exact && index < local.pointers->count; index++)
        if (flow_offsets_equal(local.pointers->words[index], at))
            overwritten = local.first_variable + index;
    if (local.in_memory)
        emit_store(flow_displace(local_address(local, overwritten), at), value);
    else if (overwritten != FLOW_NIL)
        emit_copy(overwritten, value);
    else
        emit_escape(value, REASON_INTEGER);
}

/* Reads SOURCE for a destination of type TYPE.  */
words translator::read(tree source, tree type)
{
    const shape &pointers = unit.shapes.of(type);
    words result = {};
    if (TREE_CODE(source) == CONSTRUCTOR && CONSTRUCTOR_NELTS(source) == 0)
        return result;
    if (POINTER_TYPE_P(type) && !DECL_P(source))
        note_view(source, TREE_TYPE(type), 0);
    place from = place_of(source);
    if (pointers.count == 0 && from.is_value)
        emit_escape(from.base, REASON_INTEGER);
    for (unsigned index = 0; index < pointers.count; index++)
        result.of[index] = read_word(from, pointers.words[index]);
    return result;
}

void translator::end_life(tree target)
{
    local_variable **local = locals.get(target);
    for (unsigned index = 0; local && (*local)->in_memory && index < (*local)->variable_count;
         index++)
        local_address(**local, (*local)->first_variable + index);
}

/* An SSA name takes whatever was read, as TYPE; anything else has been read as its own type.  */
void translator::write(tree target, const words &written, tree type)
{
    const shape &pointers =
        unit.shapes.of(TREE_CODE(target) == SSA_NAME ? type : TREE_TYPE(target));
    if (TREE_CODE(target) == SSA_NAME) {
        flow_operand value = pointers.count > 0 ? written.of[0] : flow_variable(FLOW_UNKNOWN);
        /* A word of a local can change, and an SSA name cannot.  */
        if (is_followed(value) && value.variable < body->first_temporary) {
            value = flow_variable(new_variable(target));
            emit_copy(value.variable, written.of[0]);
        }
        if (is_followed(value) && !body->variables.items[value.variable])
            body->variables.items[value.variable] = source_name(target);
        values[SSA_NAME_VERSION(target)] = value;
        return;
    }
    place to = place_of(target);
    if (!pointers.exact)
        end_life(target);
    for (unsigned index = 0; index < pointers.count; index++)
        write_word(to, pointers.words[index], written.of[index]);
}
