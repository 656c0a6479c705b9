/* An object is alive while a variable that will be used again can reach it, through any number of
   other objects.  Merely comparing a pointer counts: two live objects never share an address.  */

#include "passes/liveness.h"

struct liveness {
    const struct graph *graph;
    /* For each variable of the body, the marks that it can reach.  */
    const struct marks *reach;
    /* Pairs of a variable and a block: one that uses it before any definition; one that defines it.
     */
    edge_vector uses, definitions;
    /* For each variable, the last block seen to do so, plus one.  */
    uint32_t *used_in, *defined_in;
};

static bool merge(struct marks *into, const struct marks *from)
{
    uint64_t added = 0;
    for (size_t word = 0; word < LOOP_OBJECT_LIMIT / 64; word++) {
        added |= from->bits[word] & ~into->bits[word];
        into->bits[word] |= from->bits[word];
    }
    return added != 0;
}

static bool is_empty(const struct marks *marks)
{
    return !merge(&(struct marks){{0}}, marks);
}

/* Gives each object the marks of all that it holds.  Only a private object can hold a marked one.
 */
static void spread_to_holders(const struct graph *graph, struct marks *marks)
{
    edge_vector holds = {0};
    for (uint32_t holder = 0; holder < graph->objects.count; holder++)
        if (graph->objects.items[holder].state == STATE_PRIVATE)
            GRAPH_EACH_FIELD (field, graph, holder)
                GRAPH_EACH_POINTER (pointer, graph, graph->fields.items[field].node)
                    VECTOR_PUSH(holds, (struct flow_edge){holder, pointer->object});
    struct adjacency holders = adjacency_create(graph->pool, graph->objects.count, &holds, true);
    VECTOR_FREE(holds);
    index_vector changed = {0};
    for (uint32_t object = 0; object < graph->objects.count; object++)
        if (!is_empty(&marks[object]))
            VECTOR_PUSH(changed, object);
    for (uint32_t next = 0; next < changed.count; next++)
        ADJACENCY_EACH (holder, holders, changed.items[next])
            if (merge(&marks[*holder], &marks[changed.items[next]]))
                VECTOR_PUSH(changed, *holder);
    VECTOR_FREE(changed);
}

static struct marks reach_of(const struct graph *graph, const struct marks *marks, uint32_t node)
{
    struct marks reach = {{0}};
    GRAPH_EACH_POINTER (pointer, graph, node)
        merge(&reach, &marks[pointer->object]);
    return reach;
}

static void note_use(struct liveness *self, uint32_t variable, uint32_t block)
{
    if (self->defined_in[variable] == block + 1 || self->used_in[variable] == block + 1 ||
        is_empty(&self->reach[variable]))
        return;
    self->used_in[variable] = block + 1;
    VECTOR_PUSH(self->uses, (struct flow_edge){variable, block});
}

static void note_definition(struct liveness *self, uint32_t variable, uint32_t block)
{
    if (self->defined_in[variable] == block + 1 || is_empty(&self->reach[variable]))
        return;
    self->defined_in[variable] = block + 1;
    VECTOR_PUSH(self->definitions, (struct flow_edge){variable, block});
}

static void scan_block(struct liveness *self, uint32_t block)
{
    const struct flow_function *body = self->graph->body;
    for (uint32_t index = body->blocks.items[block].first_operation;
         index < flow_block_end(body, block); index++) {
        const struct flow_operation *operation = &body->operations.items[index];
        note_use(self, operation->source.variable, block);
        note_use(self, operation->address.variable, block);
        note_definition(self, operation->target, block);
        if (operation->opcode != FLOW_CALL)
            continue;
        const struct flow_call *call = &body->calls.items[operation->index];
        note_use(self, call->code.variable, block);
        for (uint32_t argument = 0; argument < call->argument_count; argument++)
            note_use(self, call->arguments[argument].value.variable, block);
        for (uint32_t result = 0; result < call->result_count; result++)
            note_definition(self, call->results[result].value.variable, block);
    }
}

/* Walks up from each variable's uses to its definitions.  Tells whether it kept within the limit.
 */
static bool mark_live_ranges(struct liveness *self, const struct control_flow *flow,
                             struct marks *live)
{
    const struct graph *graph = self->graph;
    uint32_t variables = graph->body->variables.count;
    struct adjacency uses = adjacency_create(graph->pool, variables, &self->uses, false);
    struct adjacency definitions =
        adjacency_create(graph->pool, variables, &self->definitions, false);
    /* For each block, the last variable found to be live in it, and to be defined in it.  */
    uint32_t *live_in = POOL_NEW(graph->pool, uint32_t, graph->body->blocks.count);
    uint32_t *defines = POOL_NEW(graph->pool, uint32_t, graph->body->blocks.count);
    int64_t work = graph->limits->work_floor +
                   (int64_t)graph->limits->work_ratio * graph->body->operations.count;
    index_vector blocks = {0};
    for (uint32_t variable = FLOW_FIRST_VARIABLE; variable < variables && work > 0; variable++) {
        ADJACENCY_EACH (block, definitions, variable)
            defines[*block] = variable;
        ADJACENCY_EACH (block, uses, variable) {
            live_in[*block] = variable;
            VECTOR_PUSH(blocks, *block);
        }
        while (blocks.count > 0) {
            uint32_t block = blocks.items[--blocks.count];
            merge(&live[block], &self->reach[variable]);
            ADJACENCY_EACH (before, flow->predecessors, block) {
                work--;
                if (live_in[*before] != variable && defines[*before] != variable) {
                    live_in[*before] = variable;
                    VECTOR_PUSH(blocks, *before);
                }
            }
        }
    }
    VECTOR_FREE(blocks);
    return work > 0;
}

/* Adds to LIVE, which has the marks of each block.  */
static const struct marks *add_live_marks(const struct graph *graph,
                                          const struct control_flow *flow,
                                          const struct marks *reach, struct marks *live)
{
    const struct flow_function *body = graph->body;
    struct liveness self = {
        .graph = graph,
        .reach = reach,
        .used_in = POOL_NEW(graph->pool, uint32_t, body->variables.count),
        .defined_in = POOL_NEW(graph->pool, uint32_t, body->variables.count),
    };
    for (uint32_t block = 0; block < body->blocks.count; block++)
        scan_block(&self, block);
    bool finished = mark_live_ranges(&self, flow, live);
    VECTOR_FREE(self.uses);
    VECTOR_FREE(self.definitions);
    return finished ? live : NULL;
}

const struct marks *find_live_variables(const struct graph *graph, const struct control_flow *flow,
                                        const struct marks *reach)
{
    return add_live_marks(graph, flow, reach,
                          POOL_NEW(graph->pool, struct marks, graph->body->blocks.count));
}

const struct marks *find_live_marks(const struct graph *graph, const struct control_flow *flow,
                                    struct marks *marks)
{
    const struct flow_function *body = graph->body;
    spread_to_holders(graph, marks);
    struct marks *reach = POOL_NEW(graph->pool, struct marks, body->variables.count);
    for (uint32_t variable = 0; variable < body->variables.count; variable++)
        reach[variable] = reach_of(graph, marks, variable);

    /* A deferred call can run at any point, so what it is given is alive everywhere.  */
    struct marks held = {{0}};
    VECTOR_EACH (constraint, graph->constraints) {
        if (constraint->operation.opcode == FLOW_HOLD) {
            struct marks given = reach_of(graph, marks, constraint->operation.source.variable);
            merge(&held, &given);
        }
    }
    struct marks *live = POOL_NEW(graph->pool, struct marks, body->blocks.count);
    for (uint32_t block = 0; block < body->blocks.count; block++)
        live[block] = held;
    return add_live_marks(graph, flow, reach, live);
}
