/* References decide only the order.  Letting them join components would make most of a package one
   recursion, through its method tables.  */

#include "passes/call_order.h"

static void add_references(const struct flow_symbol *symbol, edge_vector *edges)
{
    for (uint32_t index = 0; symbol->table && index < symbol->table->count; index++)
        if (symbol->table->entries[index].value)
            VECTOR_PUSH(*edges, (struct flow_edge){symbol->index,
                                                   symbol->table->entries[index].value->index});
    if (!symbol->body)
        return;
    VECTOR_EACH (call, symbol->body->calls)
        if (call->callee)
            VECTOR_PUSH(*edges, (struct flow_edge){symbol->index, call->callee->index});
    VECTOR_EACH (operation, symbol->body->operations)
        if (operation->opcode == FLOW_SYMBOL)
            VECTOR_PUSH(*edges, (struct flow_edge){symbol->index, operation->index});
}

/* The bodies, each after those that it refers to.  */
static uint32_t *order_by_references(const struct analysis *analysis)
{
    struct flow_unit *unit = analysis->unit;
    edge_vector edges = {0};
    VECTOR_EACH (symbol, unit->symbols)
        add_references(*symbol, &edges);
    struct components found = components_find(
        unit->pool, adjacency_create(unit->pool, unit->symbols.count, &edges, false), NULL);
    VECTOR_FREE(edges);
    uint32_t *order = POOL_NEW(unit->pool, uint32_t, unit->bodies.count);
    uint32_t count = 0;
    for (uint32_t index = 0; index < unit->symbols.count; index++)
        if (unit->symbols.items[found.order[index]]->body)
            order[count++] =
                (uint32_t)(analysis->by_symbol[found.order[index]] - analysis->functions);
    return order;
}

struct components call_order_find(const struct analysis *analysis)
{
    struct flow_unit *unit = analysis->unit;
    const uint32_t *roots = order_by_references(analysis);
    edge_vector edges = {0};
    for (uint32_t caller = 0; caller < unit->bodies.count; caller++) {
        VECTOR_EACH (call, unit->bodies.items[caller]->calls) {
            const struct function_analysis *callee =
                call->callee ? analysis_of(analysis, call->callee) : NULL;
            if (callee)
                VECTOR_PUSH(edges,
                            (struct flow_edge){caller, (uint32_t)(callee - analysis->functions)});
        }
    }
    struct adjacency callees = adjacency_create(unit->pool, unit->bodies.count, &edges, false);
    VECTOR_FREE(edges);
    return components_find(unit->pool, callees, roots);
}
