/* What a callee does with an argument is read off its summary.  */

#include "passes/uses.h"

#include "passes/paste.h"

static void add_use(edge_vector *edges, struct flow_operand operand, uint32_t operation)
{
    if (operand.variable >= FLOW_FIRST_VARIABLE)
        VECTOR_PUSH(*edges, (struct flow_edge){operand.variable, operation});
}

struct uses uses_find(const struct graph *graph, const struct control_flow *flow)
{
    const struct flow_function *body = graph->body;
    struct uses uses = {graph, flow, {0}, POOL_NEW(graph->pool, uint32_t, body->operations.count)};
    edge_vector edges = {0};
    for (uint32_t block = 0; block < body->blocks.count; block++) {
        for (uint32_t index = body->blocks.items[block].first_operation;
             index < flow_block_end(body, block); index++) {
            const struct flow_operation *operation = &body->operations.items[index];
            uses.block[index] = block;
            add_use(&edges, operation->source, index);
            add_use(&edges, operation->address, index);
            if (operation->opcode != FLOW_CALL)
                continue;
            const struct flow_call *call = &body->calls.items[operation->index];
            add_use(&edges, call->code, index);
            for (uint32_t argument = 0; argument < call->argument_count; argument++)
                add_use(&edges, call->arguments[argument].value, index);
        }
    }
    uses.operations = adjacency_create(graph->pool, body->variables.count, &edges, false);
    VECTOR_FREE(edges);
    return uses;
}

static bool is_argument(const struct flow_call *call, uint32_t variable)
{
    bool found = call->code.variable == variable;
    for (uint32_t index = 0; index < call->argument_count; index++)
        found |= call->arguments[index].value.variable == variable;
    return found;
}

uint32_t parameter_in(const struct flow_function *summary, uint32_t slot)
{
    VECTOR_EACH (operation, summary->operations)
        if (operation->opcode == FLOW_PARAMETER && operation->index == slot)
            return operation->target;
    return NONE;
}

bool keeps(const struct flow_function *summary, uint32_t variable)
{
    VECTOR_EACH (operation, summary->operations) {
        if (operation->source.variable == variable && operation->opcode != FLOW_MOVE)
            return true;
        /* A note may hide that an object points to itself, as a strings.Builder does.  */
        if (summary->from_notes && operation->opcode == FLOW_STORE &&
            operation->address.variable == variable)
            return true;
    }
    VECTOR_EACH (call, summary->calls)
        if (is_argument(call, variable))
            return true;
    return false;
}

bool passes_on(const struct uses *uses, uint32_t index, uint32_t variable)
{
    const struct graph *graph = uses->graph;
    const struct flow_operation *operation = &graph->body->operations.items[index];
    if (operation->opcode != FLOW_CALL)
        return operation->source.variable == variable && operation->opcode != FLOW_USE;
    const struct flow_call *call = &graph->body->calls.items[operation->index];
    uint32_t instance = only_instance(graph, operation->index);
    if (instance == NONE || call->code.variable == variable)
        return true;
    const struct flow_function *summary = graph->instances.items[instance].summary;
    for (uint32_t argument = 0; argument < call->argument_count; argument++)
        if (call->arguments[argument].value.variable == variable &&
            keeps(summary, parameter_in(summary, call->arguments[argument].slot)))
            return true;
    return false;
}

uint32_t insertion_block(const struct uses *uses, uint32_t block)
{
    while (block != 0 && !uses->graph->body->blocks.items[block].takes_code)
        block = uses->flow->dominator[block];
    return block;
}

bool *reachable_blocks(const struct uses *uses, const uint32_t *start, uint32_t start_count,
                       const bool *avoided)
{
    bool *reached = POOL_NEW(uses->graph->pool, bool, uses->graph->body->blocks.count);
    index_vector work = {0};
    for (uint32_t index = 0; index < start_count; index++)
        VECTOR_PUSH(work, start[index]);
    while (work.count > 0) {
        uint32_t block = work.items[--work.count];
        ADJACENCY_EACH (next, uses->flow->successors, block) {
            if (!reached[*next] && !avoided[*next]) {
                reached[*next] = true;
                VECTOR_PUSH(work, *next);
            }
        }
    }
    VECTOR_FREE(work);
    return reached;
}
