/* Until its address is passed on, an object is known only by the variable that its allocation set,
   and the rewrite can redirect that.  For the same reason an earlier object of the site is dead or
   moved when the site runs again, so one slot will do.

   A captured variable is itself an object, and often holds the only pointer to another.  So an
   object may also be stored once in a holder that is sunk: it then moves whenever the holder does.
 */

#include "passes/sinking.h"

#include "passes/captures.h"

#include <string.h>

struct sinker {
    struct function_analysis *function;
    const struct uses *uses;
    const struct flow_function *body;
};

bool may_sink(const struct function_analysis *function, const struct allocation *allocation)
{
    const struct flow_call *call = call_of(function, allocation);
    return call->site.fits_slot && call->site.kind != SITE_MAKE_SLICE &&
           call->site.kind != SITE_BOX && call->result_count == 1 &&
           !is_local(allocation->verdicts) && function->control_flow->rank[call->block] != NONE;
}

static const struct flow_call *call_of_sunk(const struct sinker *self,
                                            const struct sunk_object *sunk)
{
    return call_of(self->function, &self->function->allocations.items[sunk->allocation]);
}

static bool add_once(uint32_t *list, uint32_t *count, uint32_t value)
{
    for (uint32_t index = 0; index < *count; index++)
        if (list[index] == value)
            return true;
    if (*count == MOVE_LIMIT)
        return false;
    list[(*count)++] = value;
    return true;
}

static bool runs_once(const struct sinker *self, uint32_t block)
{
    return self->uses->flow->loop[block] == NONE && !self->uses->flow->in_unnamed_loop[block];
}

/* What is loaded from the holder may be the object too, so the holder must be read only here.  */
static bool add_holder(const struct sinker *self, struct sunk_object *sunk, uint32_t store)
{
    struct flow_operand address = self->body->operations.items[store].address;
    const struct sunk_object *holder = NULL;
    VECTOR_EACH (other, self->function->sunk_objects)
        if (other->variables[0] == address.variable && other->holder == NONE)
            holder = other;
    if (!holder || sunk->holder != NONE || address.at.stride != 0 || address.at.offset < 0 ||
        address.at.offset + self->uses->graph->unit->word_size >
            call_of_sunk(self, holder)->site.size ||
        !runs_once(self, self->uses->block[store]) ||
        !runs_once(self, call_of_sunk(self, sunk)->block))
        return false;
    sunk->holder = (uint32_t)(holder - self->function->sunk_objects.items);
    sunk->holder_offset = (uint32_t)address.at.offset;
    sunk->born = insertion_block(self->uses, self->uses->block[store]);
    bool possible = true;
    for (uint32_t index = 0; index < holder->block_count; index++)
        possible &= add_once(sunk->blocks, &sunk->block_count, holder->blocks[index]);
    ADJACENCY_EACH (use, self->uses->operations, address.variable) {
        const struct flow_operation *operation = &self->body->operations.items[*use];
        if (operation->opcode == FLOW_LOAD &&
            flow_offsets_overlap(operation->address.at, address.at))
            possible &= add_once(sunk->variables, &sunk->variable_count, operation->target);
        else if (operation->opcode == FLOW_CALL)
            possible &= passes_on(self->uses, *use, address.variable);
    }
    return possible;
}

static bool add_exits(const struct sinker *self, struct sunk_object *sunk, uint32_t variable,
                      bool use_holder)
{
    ADJACENCY_EACH (use, self->uses->operations, variable) {
        const struct flow_operation *operation = &self->body->operations.items[*use];
        if (self->uses->flow->rank[self->uses->block[*use]] == NONE ||
            !passes_on(self->uses, *use, variable))
            continue;
        /* An object that is returned is nearly always made in order to be.  */
        if (operation->opcode == FLOW_RETURN)
            return false;
        if (use_holder && sunk->holder == NONE && operation->opcode == FLOW_STORE) {
            if (!add_holder(self, sunk, *use))
                return false;
        } else if (!add_once(sunk->blocks, &sunk->block_count,
                             insertion_block(self->uses, self->uses->block[*use]))) {
            return false;
        }
    }
    return true;
}

/* Whether the object can come to its end, other than by a panic, without being moved.  */
static bool can_stay(const struct sinker *self, const struct sunk_object *sunk, uint32_t site)
{
    bool *avoided = POOL_NEW(self->uses->graph->pool, bool, self->body->blocks.count);
    for (uint32_t block = 0; block < self->body->blocks.count; block++)
        avoided[block] = self->body->blocks.items[block].handles_panic;
    for (uint32_t index = 0; index < sunk->block_count; index++)
        avoided[sunk->blocks[index]] = true;
    const bool *reached = reachable_blocks(self->uses, &site, 1, avoided);
    bool stays = reached[site];
    for (uint32_t block = 0; block < self->body->blocks.count; block++)
        stays |= reached[block] && self->body->blocks.items[block].returns;
    return stays;
}

static bool follows(const struct control_flow *flow, uint32_t earlier, uint32_t block)
{
    return earlier != block && dominates(flow, earlier, block);
}

/* Tells whether that took a search of the whole function.  */
static bool try_sinking(const struct sinker *self, uint32_t allocation, bool use_holder)
{
    struct sunk_object sunk = {
        .allocation = allocation, .holder = NONE, .variable_count = 1, .captor = NONE};
    const struct flow_call *call = call_of_sunk(self, &sunk);
    sunk.variables[0] = call->results->value.variable;
    sunk.born = call->block;
    for (uint32_t index = 0; index < sunk.variable_count; index++)
        if (!add_exits(self, &sunk, sunk.variables[index], use_holder))
            return false;
    if (sunk.block_count == 0 || use_holder != (sunk.holder != NONE))
        return false;
    for (uint32_t index = 0; index < sunk.block_count; index++)
        if (!follows(self->uses->flow, call->block, sunk.blocks[index]) ||
            !follows(self->uses->flow, sunk.born, sunk.blocks[index]))
            return false;
    if (can_stay(self, &sunk, call->block))
        VECTOR_PUSH(self->function->sunk_objects, sunk);
    return true;
}

static void join_closures(const struct analysis *analysis, const struct sinker *self)
{
    struct function_analysis *function = self->function;
    uint32_t searches = 0;
    for (uint32_t index = 0; index < function->allocations.count && searches < SINK_LIMIT;
         index++) {
        const struct allocation *allocation = &function->allocations.items[index];
        if (!may_sink(function, allocation) || !call_of(function, allocation)->site.can_join)
            continue;
        searches++;
        struct sunk_object sunk = {
            .allocation = index, .variable_count = 1, .block_count = 1, .holder = NONE};
        sunk.captor = sole_captor(analysis, function, self->uses, allocation);
        if (sunk.captor == NONE)
            continue;
        sunk.variables[0] = call_of(function, allocation)->results->value.variable;
        sunk.blocks[0] = insertion_block(
            self->uses, call_of(function, &function->allocations.items[sunk.captor])->block);
        VECTOR_PUSH(function->sunk_objects, sunk);
    }
}

static bool is_taken(const struct function_analysis *function, uint32_t allocation)
{
    VECTOR_EACH (sunk, function->sunk_objects)
        if (sunk->allocation == allocation || sunk->captor == allocation)
            return true;
    return false;
}

/* Code that sets finalizers watches the collector, and may count on its garbage.  */
static bool sets_finalizers(const struct flow_function *body)
{
    VECTOR_EACH (call, body->calls)
        if (call->callee && strcmp(call->callee->name, "runtime.SetFinalizer") == 0)
            return true;
    return false;
}

void find_sunk_objects(const struct analysis *analysis, struct function_analysis *function,
                       const struct uses *uses)
{
    struct sinker self = {function, uses, function->body};
    if (sets_finalizers(function->body))
        return;
    join_closures(analysis, &self);
    uint32_t searches = function->sunk_objects.count;
    for (int round = 0; round < 2; round++)
        for (uint32_t index = 0; index < function->allocations.count && searches < SINK_LIMIT;
             index++)
            if (may_sink(function, &function->allocations.items[index]) &&
                !is_taken(function, index))
                searches += try_sinking(&self, index, round == 1);
}
