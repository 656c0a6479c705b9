/* Walks a solved graph from its results and parameters.  */

#include "passes/visibility.h"

#include "passes/paste.h"

static void reveal(const struct graph *graph, struct visibility *visibility, index_vector *work,
                   struct cause cause)
{
    GRAPH_EACH_POINTER (pointer, graph, cause.node) {
        const struct object *object = &graph->objects.items[pointer->object];
        if (object->state == STATE_ESCAPED)
            continue;
        visibility->matters[pointer->object] = true;
        if (visibility->visible[pointer->object] || object->kind != OBJECT_FRESH)
            continue;
        visibility->visible[pointer->object] = true;
        visibility->causes[pointer->object] = cause;
        VECTOR_PUSH(*work, pointer->object);
    }
}

static void reveal_contents(const struct graph *graph, struct visibility *visibility,
                            index_vector *work, uint32_t holder)
{
    bool fresh = graph->objects.items[holder].kind == OBJECT_FRESH;
    enum reason reason = fresh ? visibility->causes[holder].reason : REASON_PARAMETER;
    GRAPH_EACH_FIELD (field, graph, holder) {
        uint32_t node = graph->fields.items[field].node;
        visibility->matters[holder] |= graph->nodes.items[node].count > 0;
        reveal(graph, visibility, work, (struct cause){reason, NULL, node, holder, NONE});
    }
}

static void reveal_roots(const struct graph *graph, struct visibility *visibility,
                         index_vector *work)
{
    for (uint32_t index = 0; index < graph->constraints.count; index++) {
        const struct flow_operation *operation = &graph->constraints.items[index].operation;
        if (operation->opcode == FLOW_RETURN)
            reveal(graph, visibility, work,
                   (struct cause){REASON_RETURNED, NULL, operation->source.variable, NONE, index});
    }
    VECTOR_EACH (call, graph->calls) {
        if (!is_pending(call))
            continue;
        struct cause cause = {REASON_INDIRECT_CALL, NULL, 0, NONE, call->constraint};
        cause.node = graph_operand(call->first_node, call->call->code).variable;
        reveal(graph, visibility, work, cause);
        for (uint32_t index = 0; index < call->call->argument_count; index++) {
            cause.node =
                graph_operand(call->first_node, call->call->arguments[index].value).variable;
            reveal(graph, visibility, work, cause);
        }
    }
}

static void mark_leading_placeholders(const struct graph *graph, bool *matters)
{
    for (bool changed = true; changed;) {
        changed = false;
        /* A placeholder is nearly always younger than the object that it was loaded from.  */
        for (uint32_t object = graph->objects.count; object-- > 0;) {
            GRAPH_EACH_FIELD (field, graph, object) {
                uint32_t input = graph->fields.items[field].input;
                if (input != NONE && matters[input] && !matters[object])
                    changed = matters[object] = true;
            }
        }
    }
}

struct visibility visibility_find(const struct graph *graph)
{
    uint32_t count = graph->objects.count;
    struct visibility visibility = {
        POOL_NEW(graph->pool, bool, count), POOL_NEW(graph->pool, struct cause, count),
        POOL_NEW(graph->pool, bool, count), POOL_NEW(graph->pool, uint32_t, count)};
    index_vector work = {0};
    for (uint32_t index = 0; index < count; index++) {
        const struct object *object = &graph->objects.items[index];
        visibility.causes[index] = object->cause;
        visibility.group[index] = NONE;
        visibility.matters[index] =
            object->state == STATE_ESCAPED || object->formatted || object->lent != REASON_NONE;
        if (object->kind == OBJECT_PLACEHOLDER && object->state != STATE_ESCAPED) {
            visibility.visible[index] = true;
            VECTOR_PUSH(work, index);
        }
    }
    reveal_roots(graph, &visibility, &work);
    for (uint32_t next = 0; next < work.count; next++)
        reveal_contents(graph, &visibility, &work, work.items[next]);
    VECTOR_FREE(work);
    mark_leading_placeholders(graph, visibility.matters);
    return visibility;
}

bool can_take_arena(const struct graph *graph, uint32_t index)
{
    const struct object *object = &graph->objects.items[index];
    if (object->kind != OBJECT_FRESH || object->instance == NONE || object->declared->group == NONE)
        return false;
    const struct instance *instance = &graph->instances.items[object->instance];
    return only_instance(graph, instance->body_call) == object->instance &&
           (instance->summary->entry.groups >> object->declared->group & 1);
}
