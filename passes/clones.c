/* A clone pays only as a link in a chain: from a frame in which objects die, down to a call that
   allocates them.  So a group gets a hidden parameter when it is both supplied from below and
   wanted from above.  That costs nothing where the clone can take the original's place.  The other
   clones are kept within their budget by leaving out the functions that are large for what they
   allocate, and the chains through them.  The surest demand is served first.  */

#include "passes/clones.h"

#include <string.h>

enum {
    /* So many statements may be cloned however small the unit is.  A program knows what it wants,
       where a library mostly guesses.  */
    PROGRAM_FLOOR = 1200,
    LIBRARY_FLOOR = 150,

    /* A forwarder is one more function to compile.  A unit may have so many, and one more for every
   few of its functions.  */
    FORWARDER_FLOOR = 400,
    FUNCTIONS_FOR_EACH_FORWARDER = 8,
    SMALLEST_CAP = 6,
    LIKELY_LIMIT = 32,
};

/* Each includes those before it.  */
enum demand {
    /* From a call in a loop of this unit.  */
    DEMAND_LOOPS,
    DEMAND_UNIT,
    /* That importers may have.  */
    DEMAND_EXPORTS,
    /* For errors too, which are seldom made, and seldom dropped when they are.  */
    DEMAND_ALL,
};

struct chooser {
    struct analysis *analysis;
    uint32_t count;
    /* For each function, the groups that reach an allocation, and those that a caller can fill.  */
    uint32_t *supplied, *wanted;
    /* Those chosen by an earlier selection, which stay allowed.  */
    uint32_t *kept;
    /* Its statements for each allocation that is likely to run, and its groups that are not errors.
     */
    uint32_t *price, *worthwhile;
    /* The groups that it can take without a second copy of its body.  */
    uint32_t *free_groups;
};

bool may_rewrite(const struct analysis *analysis, const struct function_analysis *function,
                 const struct allocation *allocation, enum reason *refusal)
{
    const struct settings *settings = analysis->settings;
    const struct flow_site *site = &call_of(function, allocation)->site;
    if (function->body->fixed_frame)
        *refusal = REASON_FIXED_FRAME;
    else if (allocation->id < settings->bisect_low || allocation->id > settings->bisect_high)
        *refusal = REASON_BISECT;
    else if (site->size_is_known && site->size == 0)
        *refusal = REASON_ZERO_SIZE;
    else if (site->size_is_known && site->size > LARGEST_STACK_OBJECT)
        *refusal = REASON_TOO_LARGE;
    else
        return true;
    return false;
}

static uint32_t index_of_callee(const struct chooser *self, const struct allocation *allocation)
{
    const struct function_analysis *callee = analysis_of(self->analysis, allocation->callee);
    return callee ? (uint32_t)(callee - self->analysis->functions) : NONE;
}

static uint32_t groups_supplied_to(const struct chooser *self,
                                   const struct function_analysis *function,
                                   const struct allocation *allocation)
{
    enum reason refusal = REASON_NONE;
    if (!may_rewrite(self->analysis, function, allocation, &refusal))
        return 0;
    uint32_t callee = index_of_callee(self, allocation);
    return allocation->summary->entry.groups & (callee == NONE ? ~0U : self->supplied[callee]);
}

static bool can_forward(const struct flow_function *body, uint32_t groups)
{
    return (uint32_t)__builtin_popcount(groups) <= body->spare_registers;
}

static uint32_t cost_of(const struct flow_function *body, uint32_t groups)
{
    return body->replaceable || can_forward(body, groups) ? 0 : body->statement_count;
}

static uint32_t price_of(const struct function_analysis *function)
{
    const struct flow_function *body = function->body;
    uint32_t exit = 0;
    for (uint32_t block = 0; block < body->blocks.count && exit == 0; block++)
        exit = body->blocks.items[block].returns ? block : 0;
    uint32_t likely = 0;
    uint32_t looping = 0;
    VECTOR_EACH (allocation, function->allocations) {
        uint32_t block = call_of(function, allocation)->block;
        if (allocation->verdicts->lifetime != LIFETIME_CALLER)
            continue;
        if (function->control_flow->loop[block] != NONE)
            looping = 1;
        else if (likely < LIKELY_LIMIT)
            likely += dominates(function->control_flow, block, exit);
    }
    return cost_of(body, ~0U) / (1 + likely + looping);
}

static void find_supply(struct chooser *self, uint32_t cap)
{
    memset(self->supplied, 0, self->count * sizeof *self->supplied);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t place = 0; place < self->count; place++) {
            uint32_t index = self->analysis->order[place];
            const struct function_analysis *function = &self->analysis->functions[index];
            if (!function->body->can_clone)
                continue;
            bool paid =
                self->price[index] <= cap || cost_of(function->body, self->kept[index]) != 0;
            uint32_t allowed = paid ? ~0U : self->free_groups[index] | self->kept[index];
            uint32_t groups = self->supplied[index];
            VECTOR_EACH (allocation, function->allocations) {
                uint32_t supplied = groups_supplied_to(self, function, allocation);
                EACH_GROUP (group, supplied)
                    if (allocation->verdicts[group].lifetime == LIFETIME_CALLER)
                        groups |= allowed & 1U << allocation->verdicts[group].group;
            }
            changed |= groups != self->supplied[index];
            self->supplied[index] = groups;
        }
    }
}

/* The groups that can be reached other than through an error result.  */
static uint32_t groups_beside_errors(struct pool *pool, const struct function_analysis *function)
{
    const struct flow_function *summary = function->summary;
    bool *erroneous = POOL_NEW(pool, bool, summary->variables.count);
    VECTOR_EACH (operation, summary->operations)
        if (operation->opcode == FLOW_RETURN)
            erroneous[operation->source.variable] |=
                function->body->error_results >> FLOW_SLOT_WORD(operation->index) & 1;
    /* Holders come before what they hold.  */
    VECTOR_EACH (operation, summary->operations)
        if (operation->opcode == FLOW_STORE)
            erroneous[operation->source.variable] |= erroneous[operation->address.variable];
    uint32_t groups = 0;
    VECTOR_EACH (operation, summary->operations)
        if (operation->opcode == FLOW_NEW && !erroneous[operation->target] &&
            summary->objects.items[operation->index].group != NONE)
            groups |= 1U << summary->objects.items[operation->index].group;
    return groups;
}

/* As many as there are registers for, and errors last.  */
static uint32_t choose_free_groups(const struct function_analysis *function, uint32_t worthwhile)
{
    uint32_t chosen = 0;
    for (int errors = 0; errors < 2; errors++)
        EACH_GROUP (group, function->summary->entry.groups & (errors ? ~worthwhile : worthwhile))
            if (can_forward(function->body, chosen | 1U << group))
                chosen |= 1U << group;
    return chosen;
}

static bool is_wanted(const struct chooser *self, uint32_t index,
                      const struct allocation *allocation, uint32_t group, enum demand demand)
{
    const struct function_analysis *function = &self->analysis->functions[index];
    const struct verdict *verdict = &allocation->verdicts[group];
    if (!is_local(verdict))
        return verdict->lifetime == LIFETIME_CALLER && (self->wanted[index] >> verdict->group & 1);
    return (demand == DEMAND_ALL ||
            (self->worthwhile[index_of_callee(self, allocation)] >> group & 1)) &&
           (demand != DEMAND_LOOPS ||
            function->control_flow->loop[call_of(function, allocation)->block] != NONE);
}

static bool pass_demand_down(struct chooser *self, uint32_t index, enum demand demand)
{
    const struct function_analysis *function = &self->analysis->functions[index];
    bool changed = false;
    VECTOR_EACH (allocation, function->allocations) {
        uint32_t callee = index_of_callee(self, allocation);
        uint32_t unwanted =
            callee == NONE ? 0
                           : groups_supplied_to(self, function, allocation) & ~self->wanted[callee];
        EACH_GROUP (group, unwanted) {
            if (is_wanted(self, index, allocation, group, demand)) {
                self->wanted[callee] |= 1U << group;
                changed = true;
            }
        }
    }
    return changed;
}

/* Leaves in WANTED the groups that serve DEMAND at a price up to CAP, and gives their cost.  */
static uint64_t try_selection(struct chooser *self, enum demand demand, uint32_t cap)
{
    find_supply(self, cap);
    for (uint32_t index = 0; index < self->count; index++) {
        self->wanted[index] = self->kept[index];
        if (demand >= DEMAND_EXPORTS && self->analysis->functions[index].body->exported)
            self->wanted[index] |=
                self->supplied[index] & (demand == DEMAND_ALL ? ~0U : self->worthwhile[index]);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t place = self->count; place-- > 0;)
            changed |= pass_demand_down(self, self->analysis->order[place], demand);
    }
    uint64_t cost = 0;
    for (uint32_t index = 0; index < self->count; index++)
        cost += cost_of(self->analysis->functions[index].body, self->wanted[index]);
    return cost;
}

/* Keeps the largest selection that fits, if any does.  */
static void fit(struct chooser *self, enum demand demand, uint32_t cap, uint64_t budget)
{
    for (; cap >= SMALLEST_CAP; cap = cap * 4 / 5) {
        if (try_selection(self, demand, cap) <= budget) {
            memcpy(self->kept, self->wanted, self->count * sizeof *self->kept);
            return;
        }
    }
}

/* Callees come first, so that the chains which are left still reach their allocations.  */
static void limit_forwarders(const struct analysis *analysis)
{
    uint32_t count = analysis->unit->bodies.count;
    uint32_t left = FORWARDER_FLOOR + count / FUNCTIONS_FOR_EACH_FORWARDER;
    for (uint32_t place = 0; place < count; place++) {
        const struct function_analysis *function = &analysis->functions[analysis->order[place]];
        if (left == 0)
            function->body->spare_registers = 0;
        else if (function->summary->entry.groups != 0 && function->body->spare_registers != 0 &&
                 !function->body->replaceable)
            left--;
    }
}

void choose_clones(struct analysis *analysis)
{
    struct pool *pool = analysis->unit->pool;
    uint32_t count = analysis->unit->bodies.count;
    struct chooser self = {analysis,
                           count,
                           POOL_NEW(pool, uint32_t, count),
                           POOL_NEW(pool, uint32_t, count),
                           POOL_NEW(pool, uint32_t, count),
                           POOL_NEW(pool, uint32_t, count),
                           POOL_NEW(pool, uint32_t, count),
                           POOL_NEW(pool, uint32_t, count)};
    limit_forwarders(analysis);
    uint64_t statements = 0;
    uint32_t dearest = SMALLEST_CAP;
    for (uint32_t index = 0; index < count; index++) {
        const struct function_analysis *function = &analysis->functions[index];
        statements += function->body->imported ? 0 : function->body->statement_count;
        self.price[index] = price_of(function);
        self.worthwhile[index] = groups_beside_errors(pool, function);
        self.free_groups[index] = choose_free_groups(function, self.worthwhile[index]);
        dearest = self.price[index] > dearest ? self.price[index] : dearest;
    }
    uint32_t growth = analysis->settings->clone_growth;
    uint64_t budget = statements * growth / 100;
    uint64_t floor = strcmp(analysis->unit->prefix, "main") == 0 ? PROGRAM_FLOOR : LIBRARY_FLOOR;
    if (growth != 0 && budget < floor)
        budget = floor;

    if (try_selection(&self, DEMAND_ALL, dearest) <= budget) {
        self.kept = self.wanted;
    } else {
        try_selection(&self, DEMAND_EXPORTS, 0);
        memcpy(self.kept, self.wanted, count * sizeof *self.kept);
        fit(&self, DEMAND_LOOPS, dearest, budget * 2 / 3);
        fit(&self, DEMAND_UNIT, dearest, budget * 5 / 6);
        fit(&self, DEMAND_EXPORTS, dearest, budget);
    }
    for (uint32_t index = 0; index < count; index++) {
        struct function_analysis *function = &analysis->functions[index];
        function->entry.groups = self.kept[index];
        function->forwards = function->entry.groups != 0 && !function->body->replaceable &&
                             can_forward(function->body, function->entry.groups);
    }
}
