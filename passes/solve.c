/* Applies constraints until nothing changes.  No store overwrites: the order of operations, and so
   the point at which a panic or a deferred call breaks in, makes no difference to the answer.  */

#include "passes/solve.h"

#include "passes/callees.h"
#include "passes/paste.h"

static struct cause consumed_by(const struct graph *graph, uint32_t constraint, enum reason reason)
{
    const struct flow_operation *operation = &graph->constraints.items[constraint].operation;
    return (struct cause){reason, operation->detail, operation->source.variable, NONE, constraint};
}

/* Has CONSTRAINT applied again whenever an object that its address points to changes.  */
static void watch_objects(struct graph *graph, uint32_t index)
{
    struct constraint *constraint = &graph->constraints.items[index];
    const struct node *node = &graph->nodes.items[constraint->operation.address.variable];
    for (; constraint->watched < node->count; constraint->watched++) {
        struct object *object = &graph->objects.items[node->pointers[constraint->watched].object];
        if (object->state != STATE_ESCAPED && object->kind != OBJECT_SYMBOL)
            object->watchers = graph_link(graph, index, object->watchers);
    }
}

static void load_from_symbol(struct graph *graph, uint32_t constraint, uint32_t target,
                             struct flow_symbol *symbol, struct flow_offset at)
{
    const struct flow_table *table = callees_table(graph->callees, symbol);
    bool listed = false;
    for (uint32_t index = 0; table && index < table->count; index++) {
        const struct flow_table_entry *entry = &table->entries[index];
        graph->work++;
        if (!flow_offsets_overlap(at, entry->at))
            continue;
        uint32_t value = entry->value ? graph_symbol_object(graph, entry->value) : UNKNOWN_OBJECT;
        graph_add_pointer(graph, target, graph_pointer_to(value, constraint));
        listed = at.stride == 0;
    }
    bool is_method = at.stride == 0 && at.offset >= FLOW_METHOD_BASE;
    if (!listed && !(table && (is_method ? table->all_methods : table->all_words)))
        graph_add_pointer(graph, target, graph_pointer_to(UNKNOWN_OBJECT, constraint));
}

/* Each load makes at most one placeholder, so a walk along a list ends.  */
static uint32_t input_of(struct graph *graph, uint32_t constraint, uint32_t object,
                         struct flow_offset at)
{
    uint32_t field = graph_field(graph, object, at);
    if (graph->fields.items[field].input == NONE) {
        uint32_t *own = &graph->constraints.items[constraint].placeholder;
        /* Sharing one that has escaped would make this field escape for no reason.  */
        if (*own == NONE || graph->objects.items[*own].state == STATE_ESCAPED)
            *own = graph_add_object(graph, OBJECT_PLACEHOLDER);
        graph->fields.items[field].input = *own;
    }
    return graph->fields.items[field].input;
}

/* What has to be looked at, of the things that an access through ADDRESS reads.  */
static uint32_t news_since(const struct graph *graph, uint32_t constraint, struct pointer address)
{
    uint32_t applied = graph->constraints.items[constraint].time;
    return address.time < applied ? applied : 0;
}

static void load_from_object(struct graph *graph, uint32_t constraint, uint32_t target,
                             struct pointer address, uint32_t address_node)
{
    GRAPH_EACH_FIELD (each, graph, address.object) {
        struct field field = graph->fields.items[each];
        graph->work++;
        if (flow_offsets_overlap(field.at, address.at))
            graph_copy(graph, target, flow_variable(field.node), constraint,
                       news_since(graph, constraint, address));
    }
    /* Two parameters may be one object, so even a field that this function made and filled can
       have been written under another name once it is exposed.  */
    if (graph->objects.items[address.object].state == STATE_EXPOSED) {
        struct pointer input =
            graph_pointer_to(input_of(graph, constraint, address.object, address.at), constraint);
        input.from = address_node;
        graph_add_pointer(graph, target, input);
    }
}

static void apply_load(struct graph *graph, uint32_t constraint,
                       const struct flow_operation *operation)
{
    uint32_t node = operation->address.variable;
    for (uint32_t index = 0; index < graph->nodes.items[node].count; index++) {
        struct pointer address = graph->nodes.items[node].pointers[index];
        address.at = flow_offset_add(address.at, operation->address.at);
        const struct object *object = &graph->objects.items[address.object];
        if (object->kind == OBJECT_SYMBOL)
            load_from_symbol(graph, constraint, operation->target, object->symbol, address.at);
        else if (object->state == STATE_ESCAPED)
            graph_add_pointer(graph, operation->target,
                              graph_pointer_to(UNKNOWN_OBJECT, constraint));
        else
            load_from_object(graph, constraint, operation->target, address, node);
    }
    watch_objects(graph, constraint);
}

static void store_in_object(struct graph *graph, uint32_t constraint, struct flow_operand source,
                            struct pointer address)
{
    uint32_t since = news_since(graph, constraint, address);
    if (graph->nodes.items[source.variable].time < since)
        return;
    uint32_t field = graph_field(graph, address.object, address.at);
    uint32_t node = graph->fields.items[field].node;
    if (!graph_copy(graph, node, source, constraint, since))
        return;
    const struct object *holder = &graph->objects.items[address.object];
    graph_queue_watchers(graph, holder->watchers);
    graph_change_node(
        graph, holder->state,
        (struct cause){holder->cause.reason, holder->cause.detail, node, address.object, NONE});
}

static void apply_store(struct graph *graph, uint32_t constraint,
                        const struct flow_operation *operation)
{
    uint32_t node = operation->address.variable;
    if (graph->nodes.items[operation->source.variable].count == 0)
        return;
    for (uint32_t index = 0; index < graph->nodes.items[node].count; index++) {
        struct pointer address = graph->nodes.items[node].pointers[index];
        address.at = flow_offset_add(address.at, operation->address.at);
        enum object_kind kind = graph->objects.items[address.object].kind;
        if (kind == OBJECT_UNKNOWN)
            graph_change_node(graph, STATE_ESCAPED, consumed_by(graph, constraint, REASON_GLOBAL));
        else if (kind != OBJECT_SYMBOL)
            store_in_object(graph, constraint, operation->source, address);
    }
}

/* fmt keeps no operand, but it calls the operand's methods and those of all that it holds.  */
static void apply_format(struct graph *graph, uint32_t constraint, uint32_t node)
{
    GRAPH_EACH_POINTER (pointer, graph, node) {
        struct object *object = &graph->objects.items[pointer->object];
        if (object->kind == OBJECT_PLACEHOLDER)
            object->formatted = true;
        else if (!object->inert)
            graph_change_state(graph, pointer->object, STATE_ESCAPED,
                               consumed_by(graph, constraint, REASON_FORMATTED));
    }
}

/* A method with a value receiver works on a copy, and a box has no other methods.  So code that can
   only read an interface and call its methods may keep what the box holds, but not the box.  */
static void apply_lend(struct graph *graph, uint32_t constraint,
                       const struct flow_operation *operation)
{
    GRAPH_EACH_POINTER (pointer, graph, operation->source.variable) {
        struct object *object = &graph->objects.items[pointer->object];
        struct cause cause = consumed_by(graph, constraint, operation->reason);
        if (object->kind == OBJECT_PLACEHOLDER) {
            object->lent = operation->reason;
        } else if (!object->box) {
            graph_change_state(graph, pointer->object, STATE_ESCAPED, cause);
        } else if (!object->inert) {
            GRAPH_EACH_FIELD (field, graph, pointer->object) {
                cause.node = graph->fields.items[field].node;
                graph_change_node(graph, STATE_ESCAPED, cause);
            }
        }
    }
    watch_objects(graph, constraint);
}

static void apply(struct graph *graph, uint32_t constraint)
{
    struct flow_operation operation = graph->constraints.items[constraint].operation;
    switch (operation.opcode) {
    case FLOW_PARAMETER:
        graph->constraints.items[constraint].placeholder = graph->objects.count;
        graph_add_pointer(
            graph, operation.target,
            graph_pointer_to(graph_add_object(graph, OBJECT_PLACEHOLDER), constraint));
        break;
    case FLOW_NEW:
    case FLOW_SYMBOL:
        graph_add_pointer(graph, operation.target, graph_pointer_to(operation.index, constraint));
        break;
    case FLOW_COPY:
        graph_copy(graph, operation.target, operation.source, constraint,
                   graph->constraints.items[constraint].time);
        break;
    case FLOW_LOAD:
        apply_load(graph, constraint, &operation);
        break;
    case FLOW_STORE:
        apply_store(graph, constraint, &operation);
        break;
    case FLOW_ESCAPE:
        graph_change_node(graph, STATE_ESCAPED, consumed_by(graph, constraint, operation.reason));
        break;
    case FLOW_FORMAT:
        apply_format(graph, constraint, operation.source.variable);
        break;
    case FLOW_LEND:
        apply_lend(graph, constraint, &operation);
        break;
    case FLOW_HOLD:
        /* A pending call's arguments are held in this way, with the state that they must have.  */
        if (operation.index == STATE_EXPOSED)
            graph_change_node(graph, STATE_EXPOSED,
                              consumed_by(graph, constraint, REASON_INDIRECT_CALL));
        break;
    case FLOW_CALL:
        resolve_call(graph, operation.index);
        watch_objects(graph, constraint);
        break;
    case FLOW_MOVE:
    case FLOW_RETURN:
    case FLOW_USE:
    case FLOW_BARRIER:
        break;
    }
}

static bool within_work_limit(const struct graph *graph)
{
    return graph->work <= graph->limits->work_floor +
                              (uint64_t)graph->limits->work_ratio * graph->constraints.count;
}

static struct graph *try_solving(struct graph *graph, uint32_t set_size)
{
    graph->set_size = set_size;
    paste_body(graph);
    index_vector round = {0};
    while (graph->queue.count > 0 && !graph->abandoned) {
        index_vector spare = round;
        round = graph->queue;
        graph->queue = spare;
        graph->queue.count = 0;
        for (uint32_t next = 0; next < round.count && !graph->abandoned; next++) {
            graph->constraints.items[round.items[next]].queued = false;
            graph->work++;
            graph->time++;
            apply(graph, round.items[next]);
            graph->constraints.items[round.items[next]].time = graph->time;
            graph_settle_states(graph);
            graph->abandoned = !within_work_limit(graph);
        }
    }
    VECTOR_FREE(round);
    return graph;
}

struct graph *solve(const struct flow_unit *unit, const struct flow_function *body,
                    const struct limits *limits, struct callees *callees)
{
    struct graph *graph = try_solving(graph_create(unit, body, limits, callees), limits->set_size);
    if (!graph->abandoned)
        return graph;
    /* Work grows with the square of the sets, and the objects in small ones are worth saving.  */
    graph_destroy(graph);
    return try_solving(graph_create(unit, body, limits, callees), (limits->set_size + 3) / 4);
}
