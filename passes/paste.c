/* To apply a summary is to paste it into the caller's graph, with copies for its parameters and
   results.  The solver then finds its effects, also where arguments turn out to be one object.  */

#include "passes/paste.h"

#include "passes/callees.h"

/* Where pasted operations go, and how they are labelled.  */
struct destination {
    uint32_t instance, body_call, first_node, first_object;
};

static uint32_t add_objects(struct graph *graph, const struct flow_function *function,
                            uint32_t instance, const struct flow_site *site)
{
    uint32_t first = graph->objects.count;
    VECTOR_EACH (declared, function->objects) {
        uint32_t index = graph_add_object(graph, OBJECT_FRESH);
        struct object *object = &graph->objects.items[index];
        object->declared = declared;
        object->instance = instance;
        object->inert = declared->inert || (site && site->inert);
        object->box = object->inert || declared->box || (site && site->box);
    }
    return first;
}

static void add_call(struct graph *graph, const struct flow_call *call, struct destination to,
                     struct flow_operation *operation)
{
    uint32_t body_call = to.instance == NONE ? operation->index : to.body_call;
    uint32_t index = operation->index;
    if (to.instance != NONE) {
        index = graph->calls.count;
        VECTOR_ADD(graph->calls);
    }
    operation->index = index;
    operation->address = graph_operand(to.first_node, call->code);
    graph->calls.items[index] = (struct graph_call){
        .call = call,
        .first_node = to.first_node,
        .body_call = body_call,
        .constraint = graph_add_constraint(graph, operation, to.instance),
        .targets = NONE,
    };
}

static void move_field(struct graph *graph, const struct flow_operation *move, uint32_t instance,
                       struct flow_offset at)
{
    struct flow_operation load = {.opcode = FLOW_LOAD, .position = move->position};
    load.target = graph_add_nodes(graph, 1);
    load.address = flow_displace(move->source, at);
    graph_add_constraint(graph, &load, instance);
    struct flow_operation store = {.opcode = FLOW_STORE, .position = move->position};
    store.address = flow_displace(move->address, at);
    store.source = flow_variable(load.target);
    graph_add_constraint(graph, &store, instance);
}

/* What is known of the call, if TO is the summary of its own callee and not of one further down. */
static const struct flow_site *site_of(const struct graph *graph, struct destination to)
{
    const struct flow_call *call =
        to.instance == NONE ? NULL : &graph->body->calls.items[to.body_call];
    return call && graph->instances.items[to.instance].callee == call->callee ? &call->site : NULL;
}

/* Keeps the fields of the elements apart where their layout is known and small.  */
static void add_move(struct graph *graph, const struct flow_operation *move, struct destination to)
{
    uint32_t word = graph->unit->word_size;
    const struct flow_site *site = site_of(graph, to);
    if (!site || site->element_size == 0 || site->element_pointer_bytes > VALUE_WORD_LIMIT * word) {
        move_field(graph, move, to.instance, flow_offset_make(0, word));
        return;
    }
    for (uint32_t offset = 0; offset < site->element_pointer_bytes; offset += word)
        move_field(graph, move, to.instance, flow_offset_make(offset, site->element_size));
}

static void paste_operation(struct graph *graph, const struct flow_function *function,
                            struct flow_operation operation, struct destination to)
{
    operation.target = graph_operand(to.first_node, flow_variable(operation.target)).variable;
    operation.source = graph_operand(to.first_node, operation.source);
    operation.address = graph_operand(to.first_node, operation.address);
    if (to.instance != NONE)
        operation.position = graph->body->calls.items[to.body_call].position;
    switch (operation.opcode) {
    case FLOW_PARAMETER:
    case FLOW_RETURN:
        /* A summary's are bound for each call that reaches it.  */
        if (to.instance != NONE)
            return;
        break;
    case FLOW_NEW:
        operation.index += to.first_object;
        break;
    case FLOW_SYMBOL:
        operation.index = graph_symbol_object(graph, graph->unit->symbols.items[operation.index]);
        break;
    case FLOW_FORMAT:
        /* Only a wrapping error makes fmt keep an operand itself.  */
        if (site_of(graph, to) && site_of(graph, to)->never_wraps) {
            operation.opcode = FLOW_LEND;
            operation.reason = REASON_FORMATTED;
        }
        break;
    case FLOW_MOVE:
        add_move(graph, &operation, to);
        return;
    case FLOW_CALL:
        add_call(graph, &function->calls.items[operation.index], to, &operation);
        return;
    case FLOW_USE:
    case FLOW_BARRIER:
        return;
    default:
        break;
    }
    graph_add_constraint(graph, &operation, to.instance);
}

void paste_body(struct graph *graph)
{
    const struct flow_function *body = graph->body;
    struct destination to = {NONE, NONE, FLOW_FIRST_VARIABLE, add_objects(graph, body, NONE, NULL)};
    for (uint32_t call = 0; call < body->calls.count; call++)
        VECTOR_ADD(graph->calls);
    VECTOR_EACH (operation, body->operations) {
        paste_operation(graph, body, *operation, to);
        /* Pasting here keeps the queue in the program's order, which saves most repetition.  */
        if (operation->opcode == FLOW_CALL)
            resolve_call(graph, operation->index);
    }
}

static bool may_paste(const struct graph *graph, const struct flow_function *summary)
{
    return graph->constraints.count + summary->operations.count <=
           graph->limits->pasted_floor +
               (uint64_t)graph->limits->pasted_ratio * graph->body->operations.count;
}

/* All the calls that stem from one call of the body share an instance for each target, so that a
   wrapper which may wrap itself is pasted once.  Gives NONE past a limit.  */
static uint32_t instantiate(struct graph *graph, uint32_t body_call, struct flow_symbol *callee,
                            const struct flow_function *summary)
{
    uint32_t count = 0;
    for (uint32_t each = graph->first_instance[body_call]; each != NONE;
         each = graph->instances.items[each].next, count++)
        if (graph->instances.items[each].summary == summary)
            return each;
    if (count >= graph->limits->targets || !may_paste(graph, summary))
        return NONE;

    const struct flow_call *call = &graph->body->calls.items[body_call];
    struct destination to = {graph->instances.count, body_call, 0, 0};
    to.first_node = graph_add_nodes(graph, summary->variables.count - FLOW_FIRST_VARIABLE);
    to.first_object =
        add_objects(graph, summary, to.instance, call->callee == callee ? &call->site : NULL);
    VECTOR_PUSH(graph->instances,
                (struct instance){callee, summary, body_call, to.first_node, to.first_object,
                                  graph->first_instance[body_call]});
    graph->first_instance[body_call] = to.instance;
    VECTOR_EACH (operation, summary->operations)
        paste_operation(graph, summary, *operation, to);
    graph->reenters |= summary->reenters;
    graph->parks |= summary->parks;
    return to.instance;
}

/* Adds a constraint on behalf of a call.  */
static void add_for_call(struct graph *graph, const struct graph_call *call,
                         struct flow_operation operation, uint32_t instance)
{
    if (operation.source.variable == FLOW_NIL)
        return;
    operation.position = graph->body->calls.items[call->body_call].position;
    graph_add_constraint(graph, &operation, instance);
}

static void bind_parameter(struct graph *graph, const struct graph_call *call, uint32_t instance,
                           const struct flow_operation *parameter)
{
    uint32_t first_node = graph->instances.items[instance].first_node;
    struct flow_operation copy = {
        .opcode = FLOW_COPY,
        .reason = REASON_PARAMETER,
        .target = graph_operand(first_node, flow_variable(parameter->target)).variable,
        .source = flow_variable(FLOW_UNKNOWN),
    };
    for (uint32_t index = 0; index < call->call->argument_count; index++)
        if (call->call->arguments[index].slot == parameter->index)
            copy.source = graph_operand(call->first_node, call->call->arguments[index].value);
    add_for_call(graph, call, copy, instance);
}

static void bind_result(struct graph *graph, const struct graph_call *call, uint32_t instance,
                        const struct flow_operation *result)
{
    struct flow_operation operation = {
        .opcode = FLOW_ESCAPE,
        .reason = REASON_INDIRECT_CALL,
        .source = graph_operand(graph->instances.items[instance].first_node, result->source),
    };
    /* The caller of a loosely described call may do anything with its results.  */
    if (call->call->signature.arguments == NONE && call->call->result_count == 0)
        add_for_call(graph, call, operation, instance);
    operation.opcode = FLOW_COPY;
    operation.reason = REASON_RETURNED;
    for (uint32_t index = 0; index < call->call->result_count; index++) {
        operation.target =
            graph_operand(call->first_node, call->call->results[index].value).variable;
        if (call->call->results[index].slot == result->index)
            add_for_call(graph, call, operation, instance);
    }
}

/* Gives the arguments of a call to OPERATION, and has its results point to unknown memory or, from
   FIRST_RESULT on, to placeholders.  */
static void leave_function(struct graph *graph, const struct graph_call *call,
                           struct flow_operation operation, uint32_t first_result)
{
    uint32_t instance = graph->constraints.items[call->constraint].instance;
    for (uint32_t index = 0; index < call->call->argument_count; index++) {
        struct flow_operation each = operation;
        each.source = graph_operand(call->first_node, call->call->arguments[index].value);
        if (each.opcode == FLOW_ESCAPE && flow_is_receiver(call->call, index))
            each.opcode = FLOW_LEND;
        add_for_call(graph, call, each, instance);
    }
    for (uint32_t index = 0; index < call->call->result_count; index++)
        graph_add_pointer(
            graph, graph_operand(call->first_node, call->call->results[index].value).variable,
            graph_pointer_to(first_result == NONE ? UNKNOWN_OBJECT : first_result + index,
                             call->constraint));
    graph->reenters = true;
}

static void call_unknown(struct graph *graph, uint32_t index, enum reason reason,
                         const char *detail)
{
    struct graph_call *call = &graph->calls.items[index];
    if (call->unknown)
        return;
    call->unknown = true;
    leave_function(
        graph, call,
        (struct flow_operation){.opcode = FLOW_ESCAPE, .reason = reason, .detail = detail}, NONE);
}

/* The target comes from a caller, who will find out what it does with the arguments.  */
static void call_pending(struct graph *graph, uint32_t index)
{
    struct graph_call *call = &graph->calls.items[index];
    if (call->pending)
        return;
    call->pending = true;
    call->first_result = graph->objects.count;
    for (uint32_t result = 0; result < call->call->result_count; result++)
        graph_add_object(graph, OBJECT_PLACEHOLDER);
    leave_function(graph, call,
                   (struct flow_operation){.opcode = FLOW_HOLD, .index = STATE_EXPOSED},
                   call->first_result);
}

static bool counts_agree(uint32_t left, uint32_t right)
{
    return left == right || left == NONE || right == NONE;
}

static void call_symbol(struct graph *graph, uint32_t index, struct flow_symbol *callee)
{
    struct graph_call call = graph->calls.items[index];
    GRAPH_EACH_LINK (link, graph, call.targets)
        if (graph->instances.items[graph->links.items[link].value].callee == callee)
            return;
    enum reason refusal = REASON_UNKNOWN_CALLEE;
    const struct flow_function *summary =
        callees_summary(graph->callees, callee, call.call, &refusal);
    /* //go:linkname lets any package call a symbol with a signature of its own.  */
    if (!summary || !counts_agree(summary->signature.arguments, call.call->signature.arguments) ||
        !counts_agree(summary->signature.words, call.call->signature.words)) {
        call_unknown(graph, index, refusal, callee->name);
        return;
    }
    uint32_t instance = instantiate(graph, call.body_call, callee, summary);
    if (instance == NONE) {
        call_unknown(graph, index, REASON_LIMIT, NULL);
        return;
    }
    graph->calls.items[index].targets = graph_link(graph, instance, call.targets);
    graph->calls.items[index].target_count++;
    VECTOR_EACH (operation, summary->operations) {
        if (operation->opcode == FLOW_PARAMETER)
            bind_parameter(graph, &call, instance, operation);
        else if (operation->opcode == FLOW_RETURN)
            bind_result(graph, &call, instance, operation);
    }
}

void resolve_call(struct graph *graph, uint32_t call)
{
    const struct flow_call *declared = graph->calls.items[call].call;
    if (declared->callee && !graph->calls.items[call].unknown)
        call_symbol(graph, call, declared->callee);
    uint32_t code = graph_operand(graph->calls.items[call].first_node, declared->code).variable;
    /* Once its arguments have escaped and its results are unknown, no target can add anything.  */
    for (uint32_t index = 0;
         index < graph->nodes.items[code].count && !graph->calls.items[call].unknown; index++) {
        const struct object *target =
            &graph->objects.items[graph->nodes.items[code].pointers[index].object];
        graph->work++;
        if (target->state == STATE_ESCAPED)
            call_unknown(graph, call, REASON_INDIRECT_CALL, NULL);
        else if (target->kind == OBJECT_PLACEHOLDER)
            call_pending(graph, call);
        else if (target->kind == OBJECT_SYMBOL && !callees_table(graph->callees, target->symbol))
            call_symbol(graph, call, target->symbol);
        /* Anything else is data, which no call can reach: merged fields brought it here.  */
    }
}

uint32_t only_instance(const struct graph *graph, uint32_t body_call)
{
    const struct graph_call *call = &graph->calls.items[body_call];
    if (call->unknown || call->pending || call->target_count != 1)
        return NONE;
    return graph->links.items[call->targets].value;
}
