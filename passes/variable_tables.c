/* To the one function that writes it, such a variable is an object.  If its address gets nowhere
   else, then all that it can ever hold is what that function was seen to store.  */

#include "passes/variable_tables.h"

#include "passes/solve.h"

static const struct flow_table *table_of(struct pool *pool, const struct graph *graph,
                                         uint32_t object)
{
    if (graph->abandoned || graph->objects.items[object].state != STATE_PRIVATE)
        return NULL;
    struct flow_table *table = POOL_NEW(pool, struct flow_table, 1);
    uint32_t count = 0;
    GRAPH_EACH_FIELD (field, graph, object)
        count += graph->nodes.items[graph->fields.items[field].node].count;
    table->entries = POOL_NEW(pool, struct flow_table_entry, count);
    table->all_words = true;
    GRAPH_EACH_FIELD (each, graph, object) {
        const struct field *field = &graph->fields.items[each];
        GRAPH_EACH_POINTER (pointer, graph, field->node) {
            bool at_start = flow_offsets_equal(pointer->at, (struct flow_offset){0, 0});
            table->entries[table->count++] = (struct flow_table_entry){
                field->at, at_start ? graph->objects.items[pointer->object].symbol : NULL};
        }
    }
    return table;
}

void find_variable_tables(struct flow_unit *unit, struct callees *callees,
                          const struct limits *limits)
{
    VECTOR_EACH (body, unit->bodies) {
        struct graph *graph = NULL;
        for (uint32_t index = 0; index < (*body)->objects.count; index++) {
            struct flow_symbol *variable = (*body)->objects.items[index].package_variable;
            if (!variable)
                continue;
            if (!graph)
                graph = solve(unit, *body, limits, callees);
            /* The body's own objects follow the unknown one.  */
            variable->table = table_of(unit->pool, graph, UNKNOWN_OBJECT + 1 + index);
        }
        if (graph)
            graph_destroy(graph);
    }
}
