/* Each pointer remembers how it first reached its node, and each object why it left, so an
   explanation is a walk along those records.  First arrivals make it close to the shortest.  */

#include "passes/explain.h"

#include "passes/visibility.h"

typedef VECTOR(struct step) step_vector;

static struct step step_of(const struct graph *graph, uint32_t index)
{
    const struct constraint *constraint = &graph->constraints.items[index];
    const struct flow_operation *operation = &constraint->operation;
    struct step step = {.kind = STEP_ASSIGN, .position = operation->position};
    step.function = graph->body->symbol->name;
    if (constraint->instance != NONE)
        step.callee = graph->instances.items[constraint->instance].callee->name;
    if (operation->target >= FLOW_FIRST_VARIABLE &&
        operation->target < graph->body->variables.count)
        step.variable = graph->body->variables.items[operation->target];
    if (operation->opcode == FLOW_PARAMETER)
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

/* Appends the steps that took OBJECT from where it was made to NODE.  */
static void add_path(const struct graph *graph, step_vector *steps, uint32_t object, uint32_t node)
{
    uint32_t first = steps->count;
    const struct pointer *pointer = node == NONE ? NULL : pointer_in(graph, node, object);
    while (pointer && pointer->constraint != NONE && steps->count < TRACE_LIMIT) {
        VECTOR_PUSH(*steps, step_of(graph, pointer->constraint));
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
    if (within) {
        for (uint32_t index = 0; index < within->count; index++)
            VECTOR_PUSH(*steps, within->steps[index]);
        return;
    }
    if (step.kind != STEP_RETURN)
        step.kind = STEP_ESCAPE;
    step.reason = cause.reason;
    step.callee = cause.detail ? cause.detail : step.callee;
    VECTOR_PUSH(*steps, step);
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
        if (cause.holder == NONE)
            break;
        object = cause.holder;
    }
    /* A long trace loses its middle: its end is what says why.  */
    uint32_t count = steps.count < TRACE_LIMIT ? steps.count : TRACE_LIMIT;
    struct trace *trace = pool_allocate(pool, 1, sizeof *trace + count * sizeof *trace->steps);
    trace->count = count;
    for (uint32_t index = 0; index < count; index++)
        trace->steps[index] = steps.items[index < count / 2 ? index : steps.count - count + index];
    VECTOR_FREE(steps);
    return trace;
}
