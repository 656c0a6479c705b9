/* A function's locals, parameters, blocks and PHIs.  */

#include "plugin/translator.h"

translator::translator(unit_translation &unit, translation &result, flow_function *body)
    : unit(unit), result(result), body(body), gimple_function(cfun), values(result.values)
{
}

void translator::note_reference(tree reference, bool address_taken)
{
    if (TREE_CODE(reference) == ADDR_EXPR) {
        note_reference(TREE_OPERAND(reference, 0), true);
        return;
    }
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
        address_taken |= TREE_CODE(reference) == BIT_FIELD_REF ||
                         (TREE_CODE(reference) == ARRAY_REF &&
                          TREE_CODE(TREE_OPERAND(reference, 1)) != INTEGER_CST);
    if (TREE_CODE(reference) == MEM_REF || TREE_CODE(reference) == ADDR_EXPR)
        note_reference(TREE_OPERAND(reference, 0), TREE_CODE(reference) == ADDR_EXPR);
    bool written_here = VAR_P(reference) && is_global_var(reference) &&
                        unit.symbols.is_written_only_by(reference, gimple_function->decl);
    if (!is_local_declaration(reference) && !written_here)
        return;
    local_variable *&local = locals.get_or_insert(reference);
    if (!local) {
        local = POOL_NEW(unit.unit->pool, local_variable, 1);
        local->pointers = &unit.shapes.of(TREE_TYPE(reference));
        local_order.safe_push(reference);
    }
    local->in_memory |= address_taken || written_here || !local->pointers->exact;
}

void translator::find_locals(basic_block block)
{
    for (gphi_iterator phis = gsi_start_phis(block); !gsi_end_p(phis); gsi_next(&phis))
        for (unsigned index = 0; index < gimple_phi_num_args(phis.phi()); index++)
            note_reference(gimple_phi_arg_def(phis.phi(), index), false);
    FOR_EACH_STATEMENT (iterator, block) {
        gimple *statement = gsi_stmt(iterator);
        if (is_gimple_debug(statement))
            continue;
        body->statement_count +=
            !gimple_clobber_p(statement) && !gimple_assign_ssa_name_copy_p(statement);
        bool slow_arm = is_gimple_call(statement) && barrier_test(as_a<gcall *>(statement));
        /* Of a barrier's slow arm only the destination is looked at.  */
        for (unsigned index = 0; index + slow_arm < gimple_num_ops(statement); index++)
            if (tree operand = gimple_op(statement, index))
                note_reference(operand, false);
    }
}

void translator::enter_function()
{
    for (tree declaration : local_order) {
        local_variable &local = **locals.get(declaration);
        local.variable_count =
            local.in_memory ? MAX(local.pointers->count, 1) : local.pointers->count;
        local.first_variable = body->variables.count;
        result.words.safe_grow_cleared(local.first_variable);
        for (unsigned index = 0; index < local.variable_count; index++) {
            new_variable(declaration);
            result.words.safe_push({declaration, local.pointers->words[index].offset});
        }
        if (local.in_memory) {
            local.object = body->objects.count;
            flow_object *object = flow_add_object(body, local.first_variable);
            object->local = is_local_declaration(declaration);
            if (!object->local)
                object->package_variable = unit.symbols.of_variable(declaration);
            object->name = body->variables.items[local.first_variable];
            for (unsigned index = 1; index < local.variable_count; index++)
                local_address(local, local.first_variable + index);
        }
        if (!is_local_declaration(declaration))
            emit_escape(emit_load(flow_displace(local_address(local), {0, 1})), REASON_GLOBAL);
    }

    body->first_temporary = body->variables.count;
    body->signature = {0, unit.shapes.of(TREE_TYPE(TREE_TYPE(gimple_function->decl))).count};
    auto receive = [&](tree parameter, uint32_t first_slot) {
        const shape &pointers = unit.shapes.of(TREE_TYPE(parameter));
        tree name = ssa_default_def(gimple_function, parameter);
        position = unit.position(DECL_SOURCE_LOCATION(parameter));
        words received = {};
        for (unsigned index = 0; index < pointers.count; index++) {
            received.of[index] = flow_variable(new_variable(parameter));
            flow_operation *operation = emit(FLOW_PARAMETER);
            operation->target = received.of[index].variable;
            operation->index = first_slot + index;
        }
        if (pointers.count > 0 && name)
            values[SSA_NAME_VERSION(name)] = received.of[0];
        if (locals.get(parameter))
            write(parameter, received, TREE_TYPE(parameter));
        return pointers.count;
    };
    for (tree each = DECL_ARGUMENTS(gimple_function->decl); each; each = DECL_CHAIN(each))
        body->signature.words += receive(each, FLOW_SLOT(body->signature.arguments++, 0));
    if (gimple_function->static_chain_decl)
        receive(gimple_function->static_chain_decl, FLOW_CLOSURE_SLOT);
}

/* Starts a block of the flow IR within BLOCK, which follows on from the last if that was too.  */
void translator::start_block(basic_block block)
{
    uint32_t started = flow_add_block(body);
    result.blocks.safe_push(block);
    if (first_block[block->index] == NONE)
        first_block[block->index] = started;
    else
        *VECTOR_ADD(body->edges) = {started - 1, started};
    last_block[block->index] = started;
}

/* Each predecessor sets this variable, so that a PHI's argument is alive only on its own edge.  */
uint32_t translator::phi_input(gphi *phi)
{
    uint32_t &input = phi_inputs.get_or_insert(phi);
    if (input == FLOW_NIL)
        input = new_variable();
    return input;
}

void translator::feed_phis(basic_block block, bool exceptional)
{
    edge exit = nullptr;
    edge_iterator edges;
    FOR_EACH_EDGE (exit, edges, block->succs) {
        if (exceptional != ((exit->flags & EDGE_EH) != 0))
            continue;
        for (gphi_iterator phis = gsi_start_phis(exit->dest); !gsi_end_p(phis); gsi_next(&phis)) {
            tree name = gimple_phi_result(phis.phi());
            if (virtual_operand_p(name))
                continue;
            flow_operand value = value_of(PHI_ARG_DEF_FROM_EDGE(phis.phi(), exit));
            if (fits_pointer(TREE_TYPE(name)))
                emit_copy(phi_input(phis.phi()), value);
            else
                emit_escape(value, REASON_INTEGER);
        }
    }
}

/* Whether PHI chooses between integers that are known by now to have come from no pointer.  */
bool translator::is_plain_number(gphi *phi)
{
    for (unsigned index = 0; index < gimple_phi_num_args(phi); index++) {
        basic_block source = gimple_phi_arg_edge(phi, index)->src;
        tree number = gimple_phi_arg_def(phi, index);
        if (!INTEGRAL_TYPE_P(TREE_TYPE(number)) || source == gimple_bb(phi) ||
            first_block[source->index] == NONE || value_of(number).variable >= FLOW_FIRST_VARIABLE)
            return false;
    }
    return true;
}

void translator::translate_block(basic_block block)
{
    start_block(block);
    flow_block &started = body->blocks.items[body->blocks.count - 1];
    /* The slow arm of a barrier has no operations, so nothing may be done for the other alone.  */
    started.takes_code = !barrier_arm_test(block);
    started.handles_panic = bb_has_eh_pred(block);
    for (gphi_iterator phis = gsi_start_phis(block); !gsi_end_p(phis); gsi_next(&phis)) {
        tree name = gimple_phi_result(phis.phi());
        if (!virtual_operand_p(name) && fits_pointer(TREE_TYPE(name)) &&
            !is_plain_number(phis.phi())) {
            values[SSA_NAME_VERSION(name)] = flow_variable(new_variable(name));
            emit_copy(values[SSA_NAME_VERSION(name)].variable,
                      flow_variable(phi_input(phis.phi())));
        }
    }
    bool throws = false;
    edge exit = nullptr;
    edge_iterator edges;
    FOR_EACH_EDGE (exit, edges, block->succs)
        throws |= (exit->flags & EDGE_EH) != 0;
    FOR_EACH_STATEMENT (iterator, block) {
        /* A statement that throws has not overwritten its target, so the handler is also reached
           from before it.  */
        if (throws && gsi_one_before_end_p(iterator)) {
            feed_phis(block, true);
            throwing_block[block->index] = last_block[block->index];
            start_block(block);
        }
        translate_statement(gsi_stmt(iterator));
    }
    feed_phis(block, false);
}

void translator::connect_blocks()
{
    *VECTOR_ADD(body->edges) = {0, 1};
    for (basic_block block : order) {
        edge exit = nullptr;
        edge_iterator edges;
        FOR_EACH_EDGE (exit, edges, block->succs) {
            uint32_t to = first_block[exit->dest->index];
            if (exit->dest->index == EXIT_BLOCK)
                continue;
            *VECTOR_ADD(body->edges) = {last_block[block->index], to};
            if ((exit->flags & EDGE_EH) && throwing_block[block->index] != NONE)
                *VECTOR_ADD(body->edges) = {throwing_block[block->index], to};
        }
    }
}

void translator::run()
{
    auto_vec<int> indices;
    indices.safe_grow(n_basic_blocks_for_fn(gimple_function));
    indices.truncate(
        pre_and_rev_post_order_compute_fn(gimple_function, nullptr, indices.address(), false));
    for (int index : indices)
        order.safe_push(BASIC_BLOCK_FOR_FN(gimple_function, index));
    for (int index = 0; index < last_basic_block_for_fn(gimple_function); index++) {
        first_block.safe_push(NONE);
        last_block.safe_push(NONE);
        throwing_block.safe_push(NONE);
    }
    /* An integer that came from no pointer may still be turned into one.  */
    for (unsigned version = 0; version < num_ssa_names; version++) {
        tree name = ssa_name(version);
        bool unset = name && SSA_NAME_IS_DEFAULT_DEF(name) && POINTER_TYPE_P(TREE_TYPE(name));
        values.safe_push(flow_variable(unset ? FLOW_NIL : FLOW_UNKNOWN));
    }
    has_cycle = mark_dfs_back_edges();
    for (basic_block block : order)
        find_locals(block);
    start_block(ENTRY_BLOCK_PTR_FOR_FN(gimple_function));
    enter_function();
    for (basic_block block : order)
        translate_block(block);
    connect_blocks();
}
