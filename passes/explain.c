/* Each pointer remembers how it first reached its node, and each object why it left, so an
   explanation is a walk along those records.  First arrivals make it close to the shortest.  */

#include "passes/explain.h"

#include "passes/visibility.h"

/* Steps that are walked, before the trace is cut down to TRACE_LIMIT.  */
enum { WALK_LIMIT = 16 * TRACE_LIMIT };

typedef VECTOR(struct step) step_vector;

static struct step step_of(const struct graph *graph, uint32_t index)
{
    const struct constraint *constraint = &graph->constraints.items[index];
    const struct flow_operation *operation = &constraint->operation;
    struct step step = {.kind = STEP_ASSIGN, .position = operation->position};
    step.function = graph->body->symbol;
    step.slot = operation->index;
    if (constraint->instance != NONE)
        step.callee = graph->instances.items[constraint->instance].callee->name;
    if (operation->target >= FLOW_FIRST_VARIABLE &&
        operation->target < graph->body->variables.count)
        step.variable = graph->body->variables.items[operation->target];
    if (operation->opcode == FLOW_NEW)
        step.kind = STEP_MAKE;
    else if (operation->opcode == FLOW_PARAMETER)
        step.kind = STEP_PARAMETER;
    else if (operation->opcode == FLOW_LOAD)
        step.kind = STEP_LOAD;
    else if (operation->opcode == FLOW_STORE)
        step.kind = STEP_STORE;
    else if (operation->opcode == FLOW_RETURN)
        step.kind = STEP_RETURN;
    else if (operation->opcode == FLOW_COPY && operation->reason != REASON_NONE)
        step.kind = operation->reason == REASON_PARAMETER ? STEP_ARGUMENT : STEP_RESULT;
    return step;
}

static const struct pointer *pointer_in(const struct graph *graph, uint32_t node, uint32_t object)
{
    GRAPH_EACH_POINTER (pointer, graph, node)
        if (pointer->object == object)
            return pointer;
    return NULL;
}

/* The pointer in NODE to an object from which PLACEHOLDER was loaded.  */
static const struct pointer *source_of(const struct graph *graph, uint32_t node,
                                       uint32_t placeholder)
{
    GRAPH_EACH_POINTER (pointer, graph, node)
        GRAPH_EACH_FIELD (field, graph, pointer->object)
            if (graph->fields.items[field].input == placeholder && pointer->object != placeholder)
                return pointer;
    return NULL;
}

/* What happened inside the callee, if this constraint is a store or a result from its summary.  */
static const struct trace *trace_within(const struct graph *graph, uint32_t index)
{
    const struct constraint *constraint = &graph->constraints.items[index];
    if (step_of(graph, index).kind != STEP_RESULT || constraint->instance == NONE)
        return constraint->operation.trace;
    const struct instance *instance = &graph->instances.items[constraint->instance];
    VECTOR_EACH (operation, instance->summary->operations)
        if (operation->opcode == FLOW_RETURN &&
            graph_operand(instance->first_node, operation->source).variable ==
                constraint->operation.source.variable)
            return operation->trace;
    return NULL;
}

static void add_step_backwards(const struct graph *graph, step_vector *steps, uint32_t constraint)
{
    struct step step = step_of(graph, constraint);
    const struct trace *within = trace_within(graph, constraint);
    if (!within || step.kind == STEP_RESULT)
        VECTOR_PUSH(*steps, step);
    for (uint32_t index = within ? within->count : 0; index-- > 0;)
        VECTOR_PUSH(*steps, within->steps[index]);
}

/* Appends the steps that took OBJECT from where it was made to NODE.  */
static void add_path(const struct graph *graph, step_vector *steps, uint32_t object, uint32_t node)
{
    uint32_t first = steps->count;
    const struct pointer *pointer = node == NONE ? NULL : pointer_in(graph, node, object);
    while (pointer && pointer->constraint != NONE && steps->count < WALK_LIMIT) {
        add_step_backwards(graph, steps, pointer->constraint);
        if (pointer->from == NONE)
            break;
        bool loaded = graph->constraints.items[pointer->constraint].operation.address.variable ==
                      pointer->from;
        const struct pointer *source =
            loaded ? source_of(graph, pointer->from, pointer->object) : 0;
        pointer = source ? source : pointer_in(graph, pointer->from, pointer->object);
    }
    for (uint32_t last = steps->count; first + 1 < last; first++) {
        struct step step = steps->items[first];
        steps->items[first] = steps->items[--last];
        steps->items[last] = step;
    }
}

static void add_end(const struct graph *graph, step_vector *steps, struct cause cause)
{
    struct step step = step_of(graph, cause.constraint);
    const struct trace *within = graph->constraints.items[cause.constraint].operation.trace;
    if (within && within->count > 0) {
        /* What is reached through an argument has no step of its own into the callee.  */
        step.kind = STEP_ARGUMENT;
        VECTOR_PUSH(*steps, step);
        for (uint32_t index = 0; index + 1 < within->count; index++)
            VECTOR_PUSH(*steps, within->steps[index]);
        step = within->steps[within->count - 1];
    }
    if (step.kind != STEP_RETURN)
        step.kind = STEP_ESCAPE;
    step.reason = cause.reason;
    step.callee = cause.detail ? cause.detail : step.callee;
    VECTOR_PUSH(*steps, step);
}

/* A long trace loses its middle: its end is what says why.  */
static const struct trace *finish(struct pool *pool, step_vector steps)
{
    uint32_t count = steps.count < TRACE_LIMIT ? steps.count : TRACE_LIMIT;
    struct trace *trace = pool_allocate(pool, 1, sizeof *trace + count * sizeof *trace->steps);
    trace->count = count;
    for (uint32_t index = 0; index < count; index++)
        trace->steps[index] = steps.items[index < count / 2 ? index : steps.count - count + index];
    VECTOR_FREE(steps);
    return trace;
}

const struct trace *explain(struct pool *pool, const struct graph *graph,
                            const struct visibility *visibility, uint32_t object)
{
    step_vector steps = {0};
    for (uint32_t holders = 0; holders < TRACE_LIMIT; holders++) {
        struct cause cause = visibility->causes[object];
        add_path(graph, &steps, object, cause.node);
        if (cause.constraint != NONE)
            add_end(graph, &steps, cause);
        if (cause.holder == NONE || visibility->causes[cause.holder].reason == REASON_NONE)
            break;
        object = cause.holder;
    }
    return finish(pool, steps);
}

const struct trace *explain_effect(struct pool *pool, const struct graph *graph,
                                   enum flow_opcode opcode, uint32_t object, uint32_t node)
{
    struct cause cause = {REASON_RETURNED, NULL, node, NONE, NONE};
    if (opcode != FLOW_RETURN)
        cause.reason = opcode == FLOW_FORMAT ? REASON_FORMATTED : REASON_INDIRECT_CALL;
    /* The arguments of a pending call are held.  */
    enum flow_opcode end = opcode == FLOW_COPY || opcode == FLOW_ESCAPE ? FLOW_HOLD : opcode;
    for (uint32_t index = 0; opcode != FLOW_STORE && index < graph->constraints.count; index++) {
        const struct flow_operation *operation = &graph->constraints.items[index].operation;
        uint32_t source = operation->source.variable;
        if (operation->opcode == end &&
            (node == NONE ? pointer_in(graph, source, object) != NULL : source == node)) {
            cause.node = source;
            cause.constraint = index;
            cause.reason = end == FLOW_LEND ? operation->reason : cause.reason;
            break;
        }
    }
    step_vector steps = {0};
    add_path(graph, &steps, object, cause.node);
    if (cause.constraint != NONE)
        add_end(graph, &steps, cause);
    return finish(pool, steps);
}
