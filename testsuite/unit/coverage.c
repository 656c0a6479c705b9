/* Asks only what must hold of any sound graph, so that it never objects to a coarse one.  */

#include "testsuite/unit/coverage.h"

#include <string.h>

static bool is_made_by(const struct graph *graph, const struct object *object,
                       const struct flow_operation *maker)
{
    if (object->instance == NONE)
        return maker->opcode == FLOW_NEW &&
               object->declared == &graph->body->objects.items[maker->index];
    return maker->opcode == FLOW_CALL &&
           graph->instances.items[object->instance].body_call == maker->index;
}

bool graph_covers(const struct graph *graph, uint32_t variable, struct value value,
                  const struct flow_operation *maker)
{
    if (graph->abandoned || (!value.object && !value.symbol))
        return true;
    GRAPH_EACH_POINTER (pointer, graph, variable) {
        const struct object *object = &graph->objects.items[pointer->object];
        if (object->state == STATE_ESCAPED || object->kind == OBJECT_PLACEHOLDER)
            return true;
        bool same = object->kind == OBJECT_SYMBOL
                        ? value.symbol && strcmp(value.symbol, object->symbol->name) == 0
                        : maker && is_made_by(graph, object, maker);
        if (same && flow_offsets_overlap(pointer->at, flow_offset_make(value.offset, 0)))
            return true;
    }
    return false;
}
