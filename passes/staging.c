/* A family is the appends that feed one slice, and every variable that their arrays can be copied
   to. Where just one of those variables is alive, it holds the only pointer into the staging arena,
   so the array can be moved and the variable redirected.  The slice can be staged if such a place
   lies on every path from an append to a use that passes the array on.  */

#include "passes/staging.h"

#include "passes/liveness.h"

struct family {
    const struct uses *uses;
    struct function_analysis *function;
    const struct flow_function *body;
    struct staged_slice staged;
    index_vector variables;
    /* For each variable of the body.  */
    bool *is_member;
    /* The blocks in which an array is passed on.  */
    index_vector exits;
};

static bool is_escaping_append(const struct function_analysis *function,
                               const struct allocation *allocation)
{
    const struct flow_call *call = call_of(function, allocation);
    return call->site.kind == SITE_APPEND && call->result_count == 1 &&
           !is_local(allocation->verdicts) && function->control_flow->rank[call->block] != NONE;
}

bool may_stage(const struct function_analysis *function, const struct allocation *allocation)
{
    return is_escaping_append(function, allocation) &&
           function->control_flow->loop[call_of(function, allocation)->block] != NONE;
}

static void add_member(struct family *self, uint32_t variable)
{
    if (!self->is_member[variable])
        VECTOR_PUSH(self->variables, variable);
    self->is_member[variable] = true;
}

static void add_append(struct family *self, uint32_t index)
{
    const struct allocation *allocation = &self->function->allocations.items[index];
    uint32_t array = call_of(self->function, allocation)->results->value.variable;
    if (!is_escaping_append(self->function, allocation) || self->is_member[array] ||
        self->staged.allocation_count == MOVE_LIMIT)
        return;
    self->staged.allocations[self->staged.allocation_count++] = index;
    add_member(self, array);
}

static void gather(struct family *self, const uint32_t *allocation_of_call)
{
    for (uint32_t next = 0; next < self->variables.count; next++) {
        uint32_t variable = self->variables.items[next];
        ADJACENCY_EACH (use, self->uses->operations, variable) {
            const struct flow_operation *operation = &self->body->operations.items[*use];
            uint32_t block = self->uses->block[*use];
            if (operation->opcode == FLOW_COPY)
                add_member(self, operation->target);
            else if (passes_on(self->uses, *use, variable) && self->uses->flow->rank[block] != NONE)
                VECTOR_PUSH(self->exits, block);
            if (operation->opcode == FLOW_CALL && allocation_of_call[operation->index] != 0)
                add_append(self, allocation_of_call[operation->index] - 1);
        }
    }
}

/* The one member that is alive, if there is just one and it can be redirected; otherwise NONE.  */
static uint32_t only_live_member(const struct family *self, const struct marks *live)
{
    uint32_t found = NONE;
    for (uint32_t mark = 0; mark < self->variables.count; mark++) {
        if (marks_have(live, mark) && found != NONE)
            return NONE;
        if (marks_have(live, mark))
            found = self->variables.items[mark];
    }
    return found < self->body->first_temporary ? found : NONE;
}

static bool choose_moves(struct family *self, bool *moves)
{
    const struct control_flow *flow = self->uses->flow;
    struct marks *reach =
        POOL_NEW(self->uses->graph->pool, struct marks, self->body->variables.count);
    for (uint32_t mark = 0; mark < self->variables.count; mark++)
        marks_add(&reach[self->variables.items[mark]], mark);
    const struct marks *live = find_live_variables(self->uses->graph, flow, reach);
    if (!live)
        return false;
    VECTOR_EACH (exit, self->exits) {
        uint32_t block = insertion_block(self->uses, *exit);
        while (block != 0 && only_live_member(self, &live[block]) == NONE)
            block = insertion_block(self->uses, flow->dominator[block]);
        if (block == 0 || (!moves[block] && self->staged.move_count == MOVE_LIMIT))
            return false;
        if (!moves[block])
            self->staged.moves[self->staged.move_count++] =
                (struct staged_move){block, only_live_member(self, &live[block])};
        moves[block] = true;
    }
    return true;
}

/* Staging saves nothing unless some append can run again before its array is moved.  */
static bool is_sound_and_useful(const struct family *self, const bool *moves)
{
    uint32_t appends[MOVE_LIMIT] = {0};
    uint32_t count = self->staged.allocation_count;
    for (uint32_t index = 0; index < count; index++)
        appends[index] =
            call_of(self->function,
                    &self->function->allocations.items[self->staged.allocations[index]])
                ->block;
    bool *staged = reachable_blocks(self->uses, appends, count, moves);
    bool useful = staged[appends[0]];
    for (uint32_t index = 0; index < count; index++)
        staged[appends[index]] = true;
    VECTOR_EACH (exit, self->exits)
        if (staged[*exit])
            return false;
    return useful;
}

/* A move does not know which append made its array, so all must go to the same place.  */
static void unite_fates(const struct family *self)
{
    struct allocation *allocations = self->function->allocations.items;
    const struct verdict first = *allocations[self->staged.allocations[0]].verdicts;
    bool same = true;
    for (uint32_t index = 0; index < self->staged.allocation_count; index++) {
        const struct verdict *verdict = allocations[self->staged.allocations[index]].verdicts;
        same &= verdict->lifetime == first.lifetime && verdict->group == first.group;
    }
    for (uint32_t index = 0; !same && index < self->staged.allocation_count; index++)
        allocations[self->staged.allocations[index]].verdicts->lifetime = LIFETIME_HEAP;
}

void find_staged_slices(struct function_analysis *function, const struct uses *uses)
{
    const struct flow_function *body = function->body;
    struct pool *pool = uses->graph->pool;
    /* Plus one, for the appends that no family has looked at.  */
    uint32_t *allocation_of_call = POOL_NEW(pool, uint32_t, body->calls.count);
    for (uint32_t index = 0; index < function->allocations.count; index++)
        allocation_of_call[function->allocations.items[index].call] = index + 1;
    uint32_t searches = 0;
    for (uint32_t index = 0; index < function->allocations.count && searches < STAGE_LIMIT;
         index++) {
        const struct allocation *allocation = &function->allocations.items[index];
        if (!may_stage(function, allocation) || allocation_of_call[allocation->call] == 0)
            continue;
        struct family self = {.uses = uses, .function = function, .body = body};
        self.is_member = POOL_NEW(pool, bool, body->variables.count);
        add_append(&self, index);
        gather(&self, allocation_of_call);
        for (uint32_t member = 0; member < self.staged.allocation_count; member++)
            allocation_of_call[function->allocations.items[self.staged.allocations[member]].call] =
                0;
        bool *moves = POOL_NEW(pool, bool, body->blocks.count);
        if (self.variables.count <= LOOP_OBJECT_LIMIT && choose_moves(&self, moves) &&
            is_sound_and_useful(&self, moves)) {
            unite_fates(&self);
            VECTOR_PUSH(function->staged_slices, self.staged);
        }
        searches++;
        VECTOR_FREE(self.variables);
        VECTOR_FREE(self.exits);
    }
}
