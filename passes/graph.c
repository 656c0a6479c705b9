/* The nodes, objects and fields of the points-to graph, and the states of its objects.  */

#include "passes/graph.h"

#include <string.h>

struct graph *graph_create(const struct flow_unit *unit, const struct flow_function *body,
                           const struct limits *limits, struct callees *callees)
{
    struct pool *pool = pool_create();
    struct graph *graph = POOL_NEW(pool, struct graph, 1);
    graph->pool = pool;
    graph->time = 1;
    graph->unit = unit;
    graph->body = body;
    graph->limits = limits;
    graph->callees = callees;
    graph->symbol_objects = string_table_create();
    graph->first_instance = POOL_NEW(pool, uint32_t, body->calls.count);
    memset(graph->first_instance, 0xff, body->calls.count * sizeof *graph->first_instance);
    graph_add_nodes(graph, body->variables.count);
    graph_add_object(graph, OBJECT_UNKNOWN);
    graph_add_pointer(graph, FLOW_UNKNOWN, graph_pointer_to(UNKNOWN_OBJECT, NONE));
    return graph;
}

void graph_destroy(struct graph *graph)
{
    VECTOR_FREE(graph->nodes);
    VECTOR_FREE(graph->objects);
    VECTOR_FREE(graph->fields);
    VECTOR_FREE(graph->constraints);
    VECTOR_FREE(graph->instances);
    VECTOR_FREE(graph->calls);
    VECTOR_FREE(graph->links);
    VECTOR_FREE(graph->queue);
    VECTOR_FREE(graph->changed_objects);
    string_table_destroy(graph->symbol_objects);
    pool_destroy(graph->pool);
}

uint32_t graph_add_nodes(struct graph *graph, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++)
        VECTOR_ADD(graph->nodes)->watchers = NONE;
    return graph->nodes.count - count;
}

uint32_t graph_add_object(struct graph *graph, enum object_kind kind)
{
    struct object *object = VECTOR_ADD(graph->objects);
    object->kind = kind;
    object->state = kind == OBJECT_UNKNOWN       ? STATE_ESCAPED
                    : kind == OBJECT_PLACEHOLDER ? STATE_EXPOSED
                                                 : STATE_PRIVATE;
    object->first_field = object->watchers = object->instance = NONE;
    object->cause = (struct cause){REASON_GLOBAL, NULL, NONE, NONE, NONE};
    return graph->objects.count - 1;
}

uint32_t graph_symbol_object(struct graph *graph, struct flow_symbol *symbol)
{
    uint32_t *object = string_table_get(graph->symbol_objects, symbol->name);
    if (!object) {
        object = POOL_NEW(graph->pool, uint32_t, 1);
        *object = graph_add_object(graph, OBJECT_SYMBOL);
        graph->objects.items[*object].symbol = symbol;
        string_table_put(graph->symbol_objects, symbol->name, object);
    }
    return *object;
}

static uint32_t find_field(const struct graph *graph, uint32_t object, struct flow_offset at)
{
    GRAPH_EACH_FIELD (field, graph, object)
        if (flow_offsets_equal(graph->fields.items[field].at, at))
            return field;
    return NONE;
}

uint32_t graph_field(struct graph *graph, uint32_t object, struct flow_offset at)
{
    struct object *holder = &graph->objects.items[object];
    uint32_t found = find_field(graph, object, at);
    if (found == NONE && holder->field_count >= graph->limits->fields) {
        at = FLOW_ANYWHERE;
        found = find_field(graph, object, at);
    }
    if (found != NONE)
        return found;
    VECTOR_PUSH(graph->fields,
                (struct field){at, graph_add_nodes(graph, 1), NONE, holder->first_field});
    holder->field_count++;
    holder->first_field = graph->fields.count - 1;
    return holder->first_field;
}

uint32_t graph_link(struct graph *graph, uint32_t value, uint32_t chain)
{
    VECTOR_PUSH(graph->links, (struct link){value, chain});
    return graph->links.count - 1;
}

static void watch_node(struct graph *graph, uint32_t node, uint32_t constraint)
{
    if (node >= FLOW_FIRST_VARIABLE)
        graph->nodes.items[node].watchers =
            graph_link(graph, constraint, graph->nodes.items[node].watchers);
}

uint32_t graph_add_constraint(struct graph *graph, const struct flow_operation *operation,
                              uint32_t instance)
{
    uint32_t constraint = graph->constraints.count;
    VECTOR_PUSH(graph->constraints, (struct constraint){*operation, instance, NONE, 0, 0, true});
    /* It looks inside its source, as a load does inside its address.  */
    if (operation->opcode == FLOW_LEND)
        graph->constraints.items[constraint].operation.address = operation->source;
    VECTOR_PUSH(graph->queue, constraint);
    watch_node(graph, operation->source.variable, constraint);
    watch_node(graph, operation->address.variable, constraint);
    return constraint;
}

void graph_queue_watchers(struct graph *graph, uint32_t watchers)
{
    GRAPH_EACH_LINK (link, graph, watchers) {
        uint32_t constraint = graph->links.items[link].value;
        graph->work++;
        if (!graph->constraints.items[constraint].queued) {
            graph->constraints.items[constraint].queued = true;
            VECTOR_PUSH(graph->queue, constraint);
        }
    }
}

static void append_pointer(struct graph *graph, struct node *node, struct pointer pointer)
{
    if (node->count == node->capacity) {
        node->capacity = node->capacity ? node->capacity * 4 : 1;
        struct pointer *grown = POOL_NEW(graph->pool, struct pointer, node->capacity);
        for (uint32_t index = 0; index < node->count; index++)
            grown[index] = node->pointers[index];
        node->pointers = grown;
    }
    node->pointers[node->count++] = pointer;
}

/* "Unknown" can stand for an object only once that has escaped, so a full node lets them all go. */
static void overflow_node(struct graph *graph, uint32_t index, struct pointer pointer)
{
    struct cause cause = {REASON_LIMIT, NULL, index, NONE, pointer.constraint};
    if (!graph->nodes.items[index].saturated)
        graph_change_node(graph, STATE_ESCAPED, cause);
    graph->nodes.items[index].saturated = true;
    cause.node = pointer.from;
    graph_change_state(graph, pointer.object, STATE_ESCAPED, cause);
}

static struct pointer *find_pointer(struct graph *graph, const struct node *node, uint32_t object)
{
    graph->work += 1 + node->count / 8;
    for (uint32_t index = 0; index < node->count; index++)
        if (node->pointers[index].object == object)
            return &node->pointers[index];
    return NULL;
}

bool graph_add_pointer(struct graph *graph, uint32_t index, struct pointer pointer)
{
    struct node *node = &graph->nodes.items[index];
    if (graph->objects.items[pointer.object].state == STATE_ESCAPED)
        pointer = graph_pointer_to(UNKNOWN_OBJECT, pointer.constraint);
    struct pointer *present = find_pointer(graph, node, pointer.object);
    if (!present && pointer.object != UNKNOWN_OBJECT && node->count >= graph->set_size) {
        overflow_node(graph, index, pointer);
        pointer = graph_pointer_to(UNKNOWN_OBJECT, pointer.constraint);
        present = find_pointer(graph, node, pointer.object);
    }
    pointer.time = graph->time;
    if (!present) {
        append_pointer(graph, node, pointer);
    } else {
        if (flow_offsets_equal(present->at, pointer.at))
            return false;
        struct flow_offset joined = flow_offset_join(present->at, pointer.at);
        if (flow_offsets_equal(present->at, joined))
            return false;
        present->at = joined;
        present->time = graph->time;
    }
    node->time = graph->time;
    graph_queue_watchers(graph, node->watchers);
    return true;
}

bool graph_copy(struct graph *graph, uint32_t node, struct flow_operand source, uint32_t constraint,
                uint32_t since)
{
    bool changed = false;
    if (graph->nodes.items[source.variable].time < since)
        return false;
    for (uint32_t index = 0; index < graph->nodes.items[source.variable].count; index++) {
        struct pointer pointer = graph->nodes.items[source.variable].pointers[index];
        if (pointer.time < since)
            continue;
        pointer.at = flow_offset_add(pointer.at, source.at);
        pointer.constraint = constraint;
        pointer.from = source.variable;
        changed |= graph_add_pointer(graph, node, pointer);
    }
    return changed;
}

void graph_change_state(struct graph *graph, uint32_t index, enum object_state state,
                        struct cause cause)
{
    struct object *object = &graph->objects.items[index];
    /* A symbol is code or constant data: it lasts for ever, and nothing can be stored in it.  */
    if (object->state >= state || object->kind == OBJECT_SYMBOL)
        return;
    object->state = state;
    object->cause = cause;
    VECTOR_PUSH(graph->changed_objects, index);
}

void graph_change_node(struct graph *graph, enum object_state state, struct cause cause)
{
    graph->work += graph->nodes.items[cause.node].count;
    GRAPH_EACH_POINTER (pointer, graph, cause.node)
        graph_change_state(graph, pointer->object, state, cause);
}

void graph_settle_states(struct graph *graph)
{
    for (uint32_t next = 0; next < graph->changed_objects.count; next++) {
        uint32_t index = graph->changed_objects.items[next];
        const struct object *object = &graph->objects.items[index];
        graph_queue_watchers(graph, object->watchers);
        GRAPH_EACH_FIELD (field, graph, index)
            graph_change_node(graph, object->state,
                              (struct cause){object->cause.reason, object->cause.detail,
                                             graph->fields.items[field].node, index, NONE});
    }
    graph->changed_objects.count = 0;
}
