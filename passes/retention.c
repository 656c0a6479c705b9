/* Objects are taken to be collected if they are linked to their own kind, or are in an array or a
   map, or hang from one that is, or from a deferred call.  An array that is outgrown holds what its
   successor does.  */

#include "passes/retention.h"

#include "passes/paste.h"
#include "passes/visibility.h"

static const struct verdict released = {.lifetime = LIFETIME_HEAP, .reason = REASON_RETENTION};

static bool leads_to_memory(const struct graph *graph, uint32_t node)
{
    GRAPH_EACH_POINTER (pointer, graph, node)
        if (graph->objects.items[pointer->object].kind != OBJECT_SYMBOL)
            return true;
    return false;
}

struct holders {
    /* It points to other memory, and those made before it seem not to be kept.  */
    bool *replaced;
    /* It is or leads to a collection or to escaped memory, and so may keep much alive.  */
    bool *large;
};

static struct holders classify_holders(const struct graph *graph)
{
    uint32_t count = graph->objects.count;
    bool *replaced = POOL_NEW(graph->pool, bool, count);
    bool *collected = POOL_NEW(graph->pool, bool, count);
    edge_vector holds = {0};
    for (uint32_t holder = 0; holder < count; holder++) {
        GRAPH_EACH_FIELD (each, graph, holder) {
            const struct field *field = &graph->fields.items[each];
            replaced[holder] |= leads_to_memory(graph, field->node);
            collected[holder] |= field->at.stride != 0 && graph->nodes.items[field->node].count > 0;
            GRAPH_EACH_POINTER (pointer, graph, field->node)
                VECTOR_PUSH(holds, (struct flow_edge){holder, pointer->object});
        }
    }
    VECTOR_EACH (constraint, graph->constraints)
        if (constraint->operation.opcode == FLOW_HOLD)
            GRAPH_EACH_POINTER (pointer, graph, constraint->operation.source.variable)
                collected[pointer->object] = true;
    struct adjacency contents = adjacency_create(graph->pool, count, &holds, false);
    VECTOR_FREE(holds);
    struct components found = components_find(graph->pool, contents, NULL);
    /* Holders come before what they hold.  */
    for (uint32_t place = count; place-- > 0;) {
        uint32_t object = found.order[place];
        collected[object] |= found.cyclic[found.of[object]];
        replaced[object] &= !collected[object];
        ADJACENCY_EACH (content, contents, object)
            collected[*content] |= collected[object];
    }
    bool *large = collected;

    for (uint32_t place = 0; place < count; place++)
        ADJACENCY_EACH (content, contents, found.order[place])
            large[found.order[place]] |=
                large[*content] || graph->objects.items[*content].state == STATE_ESCAPED;
    return (struct holders){replaced, large};
}

static uint32_t loop_of(const struct function_analysis *function,
                        const struct allocation *allocation)
{
    return function->control_flow->loop[call_of(function, allocation)->block];
}

/* Whether a loop makes more and more of them before their lifetime ends.  */
static bool is_repeated(const struct function_analysis *function,
                        const struct allocation *allocation, const struct verdict *verdict)
{
    uint32_t loop = loop_of(function, allocation);
    return loop != NONE && !verdict->one_at_a_time &&
           (verdict->lifetime != LIFETIME_LOOP || verdict->loop != loop);
}

static bool holds(const struct graph *graph, uint32_t holder, uint32_t object)
{
    GRAPH_EACH_FIELD (field, graph, holder)
        GRAPH_EACH_POINTER (pointer, graph, graph->fields.items[field].node)
            if (pointer->object == object)
                return true;
    return false;
}

/* In `x = x.next()` the first x is dead too, with all that it held, for as long as the loop runs.
 */
static void release_first(const struct graph *graph, struct holders holders, struct verdict **first,
                          const bool *successor, uint32_t variable)
{
    uint32_t later = NONE;
    GRAPH_EACH_POINTER (pointer, graph, variable)
        later = successor[pointer->object] ? pointer->object : later;
    if (later == NONE)
        return;
    GRAPH_EACH_POINTER (pointer, graph, variable)
        if (first[pointer->object] && holders.replaced[pointer->object] &&
            holders.large[pointer->object] && !holds(graph, pointer->object, later))
            *first[pointer->object] = released;
}

void limit_retention(struct function_analysis *function, const struct graph *graph)
{
    bool any_loop = false;
    VECTOR_EACH (allocation, function->allocations)
        any_loop |= loop_of(function, allocation) != NONE;
    if (!any_loop)
        return;
    struct holders holders = classify_holders(graph);
    /* For each object: its verdict if it is local and made once; whether a loop makes many.  */
    struct verdict **first = POOL_NEW(graph->pool, struct verdict *, graph->objects.count);
    bool *successor = POOL_NEW(graph->pool, bool, graph->objects.count);
    VECTOR_EACH (allocation, function->allocations) {
        const struct instance *instance =
            &graph->instances.items[only_instance(graph, allocation->call)];
        for (uint32_t index = 0; index < instance->summary->objects.count; index++) {
            uint32_t object = instance->first_object + index;
            struct verdict *verdict =
                can_take_arena(graph, object)
                    ? &allocation->verdicts[instance->summary->objects.items[index].group]
                    : NULL;
            bool local = verdict && is_local(verdict);
            if (loop_of(function, allocation) == NONE)
                first[object] = local ? verdict : NULL;
            else
                successor[object] = !local || is_repeated(function, allocation, verdict);
            if (!local || !successor[object] || !holders.replaced[object])
                continue;
            verdict->piles_up = true;
            if (holders.large[object])
                *verdict = released;
        }
    }
    for (uint32_t variable = FLOW_FIRST_VARIABLE; variable < graph->body->variables.count;
         variable++)
        release_first(graph, holders, first, successor, variable);
}
