/* A clone pays only as a link in a chain: from a frame in which objects die, down to a call that
   allocates them.  So a group gets a hidden parameter when it is both supplied from below and
   wanted from above.  Code size is kept within its budget by leaving out large functions, and the
   chains through them: first for the chains that start in this unit, then for those that importers
   might start.  */

#include "passes/clones.h"

#include <string.h>

enum {
    /* So many statements may be cloned however small the unit is.  A program knows what it wants,
       where a library mostly guesses.  */
    PROGRAM_FLOOR = 1200,
    LIBRARY_FLOOR = 300,
    SMALLEST_CAP = 12,
};

struct selection {
    /* The largest functions that may be cloned for this unit's callers, and for importers.  */
    uint32_t local_cap, export_cap;
    /* An error is seldom made, and seldom dropped when it is.  */
    bool export_errors;
};

struct chooser {
    struct analysis *analysis;
    uint32_t count;
    /* For each function, the groups that reach an allocation, and those that a caller can fill.  */
    uint32_t *supplied, *wanted;
    /* Those chosen by an earlier selection, which stay allowed.  */
    uint32_t *kept;
};

bool may_rewrite(const struct analysis *analysis, const struct function_analysis *function,
                 const struct allocation *allocation, enum reason *refusal)
{
    const struct settings *settings = analysis->settings;
    const struct flow_site *site = &call_of(function, allocation)->site;
    if (function->body->fixed_frame || function->body->imported)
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

static uint32_t cost_of(const struct flow_function *body)
{
    return body->replaceable ? 0 : body->statement_count;
}

static void find_supply(struct chooser *self, uint32_t cap)
{
    memset(self->supplied, 0, self->count * sizeof *self->supplied);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t place = 0; place < self->count; place++) {
            uint32_t index = self->analysis->order[place];
            const struct function_analysis *function = &self->analysis->functions[index];
            if (!function->body->can_clone || (cost_of(function->body) > cap && !self->kept[index]))
                continue;
            uint32_t groups = self->supplied[index];
            VECTOR_EACH (allocation, function->allocations) {
                uint32_t supplied = groups_supplied_to(self, function, allocation);
                EACH_GROUP (group, supplied)
                    if (allocation->verdicts[group].lifetime == LIFETIME_CALLER)
                        groups |= 1U << allocation->verdicts[group].group;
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

static bool pass_demand_down(struct chooser *self, uint32_t index)
{
    const struct function_analysis *function = &self->analysis->functions[index];
    bool changed = false;
    VECTOR_EACH (allocation, function->allocations) {
        uint32_t callee = index_of_callee(self, allocation);
        uint32_t supplied = callee == NONE ? 0 : groups_supplied_to(self, function, allocation);
        EACH_GROUP (group, supplied) {
            const struct verdict *verdict = &allocation->verdicts[group];
            if (verdict->lifetime == LIFETIME_HEAP || (self->wanted[callee] >> group & 1) ||
                (verdict->lifetime == LIFETIME_CALLER &&
                 !(self->wanted[index] >> verdict->group & 1)))
                continue;
            self->wanted[callee] |= 1U << group;
            changed = true;
        }
    }
    return changed;
}

/* Leaves the selection's groups in WANTED, and gives its cost.  */
static uint64_t try_selection(struct chooser *self, struct selection selection)
{
    find_supply(self, selection.export_cap ? selection.export_cap : selection.local_cap);
    for (uint32_t index = 0; index < self->count; index++) {
        const struct function_analysis *function = &self->analysis->functions[index];
        uint32_t offered =
            selection.export_cap && function->body->exported ? self->supplied[index] : 0;
        if (offered && !selection.export_errors)
            offered &= groups_beside_errors(self->analysis->unit->pool, function);
        self->wanted[index] = offered;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t place = self->count; place-- > 0;)
            changed |= pass_demand_down(self, self->analysis->order[place]);
    }
    uint64_t cost = 0;
    for (uint32_t index = 0; index < self->count; index++)
        cost += self->wanted[index] ? cost_of(self->analysis->functions[index].body) : 0;
    return cost;
}

/* Lowers *CAP until the selection fits, and keeps it if it does.  */
static void fit(struct chooser *self, struct selection *selection, uint32_t *cap, uint64_t budget)
{
    for (; *cap >= SMALLEST_CAP; *cap = *cap * 3 / 4) {
        if (try_selection(self, *selection) <= budget) {
            memcpy(self->kept, self->wanted, self->count * sizeof *self->kept);
            return;
        }
    }
}

void choose_clones(struct analysis *analysis)
{
    struct pool *pool = analysis->unit->pool;
    uint32_t count = analysis->unit->bodies.count;
    struct chooser self = {analysis, count, POOL_NEW(pool, uint32_t, count),
                           POOL_NEW(pool, uint32_t, count), POOL_NEW(pool, uint32_t, count)};
    uint64_t statements = 0;
    uint32_t largest = SMALLEST_CAP;
    VECTOR_EACH (body, analysis->unit->bodies) {
        statements += (*body)->imported ? 0 : (*body)->statement_count;
        largest = (*body)->statement_count > largest ? (*body)->statement_count : largest;
    }
    uint32_t growth = analysis->settings->clone_growth;
    uint64_t budget = statements * growth / 100;
    uint64_t floor = strcmp(analysis->unit->prefix, "main") == 0 ? PROGRAM_FLOOR : LIBRARY_FLOOR;
    if (growth != 0 && budget < floor)
        budget = floor;

    struct selection selection = {largest, largest, true};
    if (try_selection(&self, selection) <= budget) {
        self.kept = self.wanted;
    } else {
        selection = (struct selection){largest, 0, false};
        fit(&self, &selection, &selection.local_cap, budget * 3 / 4);
        selection.export_cap = largest;
        fit(&self, &selection, &selection.export_cap, budget);
    }
    for (uint32_t index = 0; index < count; index++)
        analysis->functions[index].entry.groups = self.kept[index];
}
