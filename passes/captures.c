/* The front end fills a temporary with the addresses of a closure's variables, and then stores
 * that.  */

#include "passes/captures.h"

#include "passes/paste.h"

/* The one operation that passes VARIABLE on, or NONE.  */
static uint32_t only_exit(const struct uses *uses, uint32_t variable)
{
    uint32_t exit = NONE;
    ADJACENCY_EACH (use, uses->operations, variable) {
        if (!passes_on(uses, *use, variable))
            continue;
        if (exit != NONE)
            return NONE;
        exit = *use;
    }
    return exit;
}

static bool is_whole(struct flow_operand operand)
{
    return operand.at.offset == 0 && operand.at.stride == 0;
}

static uint32_t closure_at(const struct function_analysis *function, uint32_t variable)
{
    for (uint32_t index = 0; index < function->allocations.count; index++) {
        const struct flow_call *call = call_of(function, &function->allocations.items[index]);
        if (call->site.kind == SITE_CLOSURE && call->result_count == 1 &&
            call->results->value.variable == variable)
            return index;
    }
    return NONE;
}

/* The summary of a closure's code, or null.  */
static const struct flow_function *code_of(const struct analysis *analysis,
                                           const struct graph *graph,
                                           const struct allocation *closure)
{
    uint32_t object = graph->instances.items[only_instance(graph, closure->call)].first_object;
    GRAPH_EACH_FIELD (each, graph, object) {
        const struct field *field = &graph->fields.items[each];
        const struct node *code = &graph->nodes.items[field->node];
        if (!flow_offsets_equal(field->at, (struct flow_offset){0, 0}) || code->count != 1)
            continue;
        struct flow_symbol *symbol = graph->objects.items[code->pointers->object].symbol;
        const struct function_analysis *body = symbol ? analysis_of(analysis, symbol) : NULL;
        return body && body->is_final ? body->summary : NULL;
    }
    return NULL;
}

/* An address that got out could outlive the closure's arena, or be given a finalizer.  */
static bool lets_address_out(const struct flow_function *code, struct flow_offset at)
{
    uint32_t closure = parameter_in(code, FLOW_CLOSURE_SLOT);
    if (keeps(code, closure))
        return true;
    VECTOR_EACH (operation, code->operations)
        if (operation->opcode == FLOW_LOAD && operation->address.variable == closure &&
            flow_offsets_overlap(operation->address.at, at) && keeps(code, operation->target))
            return true;
    return false;
}

uint32_t sole_captor(const struct analysis *analysis, const struct function_analysis *function,
                     const struct uses *uses, const struct allocation *variable)
{
    const struct flow_call *call = call_of(function, variable);
    const struct flow_operation *operations = function->body->operations.items;
    uint32_t copy = call->site.can_join ? only_exit(uses, call->results->value.variable) : NONE;
    if (copy == NONE || operations[copy].opcode != FLOW_COPY || !is_whole(operations[copy].source))
        return NONE;
    uint32_t store = only_exit(uses, operations[copy].target);
    if (store == NONE || operations[store].opcode != FLOW_STORE)
        return NONE;
    uint32_t captor = closure_at(function, operations[store].address.variable);
    if (captor == NONE)
        return NONE;

    /* The closure must be made at most once for each variable, and before the address is copied. */
    const struct allocation *closure = &function->allocations.items[captor];
    const struct control_flow *flow = uses->flow;
    uint32_t made = call_of(function, closure)->block;
    if (is_local(closure->verdicts) || !call_of(function, closure)->site.size_is_known ||
        flow->loop[made] != flow->loop[call->block] || flow->in_unnamed_loop[made] ||
        !dominates(flow, call->block, made) || !dominates(flow, made, uses->block[copy]))
        return NONE;
    const struct flow_function *code = code_of(analysis, uses->graph, closure);
    return code && !lets_address_out(code, operations[store].address.at) ? captor : NONE;
}
