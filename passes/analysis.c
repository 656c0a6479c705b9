/* Analyses the bodies bottom-up.  The members of a recursion start with summaries that say nothing
   happens, and are solved again whenever a summary that they used has grown.  */

#include "passes/analysis.h"

#include "passes/call_order.h"
#include "passes/lifetime.h"
#include "passes/solve.h"
#include "passes/summary.h"
#include "passes/variable_tables.h"

struct progress {
    struct summary_draft *draft;
    uint32_t rounds;
    bool stale;
    /* The functions that were last solved with its present summary.  */
    index_vector users;
};

struct function_analysis *analysis_of(const struct analysis *analysis, struct flow_symbol *symbol)
{
    return callees_use_body(analysis->callees, symbol) ? analysis->by_symbol[symbol->index] : NULL;
}

struct arena_entry callee_entry(const struct analysis *analysis,
                                const struct allocation *allocation)
{
    const struct function_analysis *callee = analysis_of(analysis, allocation->callee);
    return callee ? callee->entry : allocation->summary->entry;
}

static void publish(struct analysis *analysis, struct function_analysis *function,
                    struct summary_draft *draft)
{
    function->summary = draft_publish(draft);
    function->coarse = draft->coarse;
    callees_publish(analysis->callees, function->summary);
}

/* An indirect call can reach a summary that is still growing, so users are noted as they use.  */
static void note_uses(const struct analysis *analysis, const struct graph *graph,
                      struct progress *progress, uint32_t user)
{
    VECTOR_EACH (instance, graph->instances) {
        const struct function_analysis *callee = analysis_of(analysis, instance->callee);
        struct progress *used = callee ? &progress[callee - analysis->functions] : NULL;
        if (used && used->draft &&
            (used->users.count == 0 || used->users.items[used->users.count - 1] != user))
            VECTOR_PUSH(used->users, user);
    }
}

static void analyse_function(struct analysis *analysis, struct progress *progress, uint32_t index)
{
    const struct settings *settings = analysis->settings;
    struct function_analysis *function = &analysis->functions[index];
    struct progress *own = &progress[index];
    own->stale = false;
    if (++own->rounds > settings->limits.rounds)
        draft_give_up(own->draft);

    struct graph *graph =
        solve(analysis->unit, function->body, &settings->limits, analysis->callees);
    note_uses(analysis, graph, progress, index);
    struct visibility visibility = visibility_find(graph);
    summarize(own->draft, graph, &visibility, settings->explaining);
    find_lifetimes(analysis, function, graph, &visibility);
    graph_destroy(graph);

    if (own->draft->changed || !function->summary) {
        publish(analysis, function, own->draft);
        VECTOR_EACH (user, own->users)
            progress[*user].stale = true;
        own->users.count = 0;
    }
}

static void analyse_component(struct analysis *analysis, struct progress *progress,
                              const uint32_t *members, uint32_t count, bool recursive)
{
    for (uint32_t member = 0; member < count; member++) {
        struct function_analysis *function = &analysis->functions[members[member]];
        struct progress *own = &progress[members[member]];
        own->draft =
            draft_create(analysis->unit, function->body, &analysis->settings->limits, recursive);
        own->stale = true;
        function->is_recursive = recursive;
        if (recursive)
            publish(analysis, function, own->draft);
    }
    /* This ends: a function's summary stops changing after its last round.  */
    for (bool solved_any = true; solved_any;) {
        solved_any = false;
        for (uint32_t member = 0; member < count; member++) {
            if (progress[members[member]].stale) {
                analyse_function(analysis, progress, members[member]);
                solved_any = true;
            }
        }
    }
    for (uint32_t member = 0; member < count; member++) {
        draft_destroy(progress[members[member]].draft);
        progress[members[member]].draft = NULL;
        analysis->functions[members[member]].is_final = true;
        VECTOR_FREE(progress[members[member]].users);
    }
}

struct analysis *analyse(struct flow_unit *unit, struct callees *callees,
                         const struct settings *settings)
{
    uint32_t count = unit->bodies.count;
    struct analysis *analysis = POOL_NEW(unit->pool, struct analysis, 1);
    *analysis = (struct analysis){
        .unit = unit,
        .settings = settings,
        .callees = callees,
        .functions = POOL_NEW(unit->pool, struct function_analysis, count),
        .by_symbol = POOL_NEW(unit->pool, struct function_analysis *, unit->symbols.count),

    };
    for (uint32_t index = 0; index < count; index++) {
        analysis->functions[index].body = unit->bodies.items[index];
        analysis->by_symbol[unit->bodies.items[index]->symbol->index] = &analysis->functions[index];
    }

    find_variable_tables(unit, callees, &settings->limits);
    struct components components = call_order_find(analysis);
    analysis->order = components.order;
    struct progress *progress = POOL_NEW(unit->pool, struct progress, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t component = components.of[components.order[first]];
        while (end < count && components.of[components.order[end]] == component)
            end++;
        analyse_component(analysis, progress, components.order + first, end - first,
                          components.cyclic[component]);
    }
    return analysis;
}

void analysis_destroy(struct analysis *analysis)
{
    for (uint32_t index = 0; index < analysis->unit->bodies.count; index++) {
        struct function_analysis *function = &analysis->functions[index];
        VECTOR_FREE(function->allocations);
        VECTOR_FREE(function->local_stores);
        VECTOR_FREE(function->sunk_objects);
        VECTOR_FREE(function->staged_slices);
        VECTOR_FREE(function->arenas);
        VECTOR_FREE(function->removed_barriers);
    }
}
