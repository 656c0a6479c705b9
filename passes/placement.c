/* Gives each object a place: callees before callers, so that a call's demand for bytes is known. */

#include "passes/clones.h"
#include "passes/placer.h"

uint32_t demand_of(const struct placer *self, const struct allocation *allocation, uint32_t group,
                   uint32_t loop)
{
    const struct flow_call *call = call_of(self->function, allocation);
    if (self->flow->loop[call->block] != loop || self->flow->in_unnamed_loop[call->block])
        return UNBOUNDED;
    if (call->site.size_is_known)
        return round_up(call->site.size + allocation->joined_bytes);
    uint32_t bytes = callee_entry(self->analysis, allocation).bytes[group];
    return bytes != 0 ? bytes : UNBOUNDED;
}

bool can_change(const struct placer *self, uint32_t allocation)
{
    enum reason refusal = REASON_NONE;
    return may_rewrite(self->analysis, self->function,
                       &self->function->allocations.items[allocation], &refusal);
}

void send_to_heap(struct verdict *verdict, enum reason reason)
{
    if (is_local(verdict)) {
        verdict->lifetime = LIFETIME_HEAP;
        verdict->reason = reason;
    }
    verdict->placement = PLACEMENT_HEAP;
}

/* Passes the hidden arenas on, and adds up what one call of the clone can take from each.  */
static void place_for_caller(struct placer *self, struct allocation *allocation, uint32_t *demand)
{
    EACH_GROUP (group, callee_entry(self->analysis, allocation).groups) {
        struct verdict *verdict = &allocation->verdicts[group];
        if (verdict->lifetime != LIFETIME_CALLER ||
            !(self->function->entry.groups >> verdict->group & 1))
            continue;
        verdict->placement = PLACEMENT_CALLER_ARENA;
        demand[verdict->group] =
            round_up((uint64_t)demand[verdict->group] + demand_of(self, allocation, group, NONE));
    }
}

static void refuse(struct allocation *allocation, enum reason reason)
{
    EACH_GROUP (group, allocation->summary->entry.groups) {
        send_to_heap(&allocation->verdicts[group], reason);
        allocation->verdicts[group].lifetime = LIFETIME_HEAP;
    }
}

static void place_function(const struct analysis *analysis, struct function_analysis *function)
{
    const struct settings *settings = analysis->settings;
    uint32_t budget = function->summary->reenters ? REENTRANT_BUDGET : FIXED_BUDGET;
    struct placer self = {analysis, function, function->control_flow,
                          smaller(budget, settings->frame_limit), settings->frame_limit};
    uint32_t demand[GROUP_LIMIT] = {0};

    VECTOR_EACH (allocation, function->allocations) {
        enum reason refusal = REASON_NONE;
        if (!may_rewrite(analysis, function, allocation, &refusal)) {
            refuse(allocation, refusal);
            continue;
        }

        const struct function_analysis *callee = analysis_of(analysis, allocation->callee);
        allocation->always_redirected =
            callee && callee->entry.groups && (callee->body->replaceable || callee->forwards);
    }
    place_slots(&self);
    VECTOR_EACH (allocation, function->allocations)
        place_for_caller(&self, allocation, demand);
    /* Until now these were unbounded, which is what a recursive call must see.  */
    for (uint32_t group = 0; group < GROUP_LIMIT; group++)
        function->entry.bytes[group] = demand[group] == UNBOUNDED ? 0 : demand[group];
    place_arenas(&self);
    for (uint32_t index = 0; index < function->allocations.count; index++) {
        struct allocation *allocation = &function->allocations.items[index];
        const struct flow_site *site = &call_of(function, allocation)->site;
        if (!(site->scalar_box || site->character) || !can_change(&self, index))
            continue;
        allocation->always_redirected = site->character;
        if (allocation->verdicts->placement == PLACEMENT_HEAP)
            allocation->verdicts->placement = PLACEMENT_STATIC;
    }
    finish_slots(&self);
    function->keep_out_of_line = function->fixed_growth > REENTRANT_BUDGET;
}

static uint32_t weight_of(const struct analysis *analysis, const struct function_analysis *function)
{
    const uint64_t trips = 8;
    uint64_t weight = function->body->statement_count;
    VECTOR_EACH (call, function->body->calls) {
        const struct function_analysis *callee =
            call->callee ? analysis_of(analysis, call->callee) : NULL;
        bool repeated = function->control_flow && function->control_flow->loop[call->block] != NONE;
        weight += callee ? callee->weight * (repeated ? trips : 1) : 0;
    }
    return round_up(weight);
}

void plan(struct analysis *analysis)
{
    choose_clones(analysis);
    for (uint32_t place = 0; place < analysis->unit->bodies.count; place++) {
        struct function_analysis *function = &analysis->functions[analysis->order[place]];
        function->weight = weight_of(analysis, function);
        if (function->allocations.count > 0)
            place_function(analysis, function);
    }
}
