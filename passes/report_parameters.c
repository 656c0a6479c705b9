/* Reads gc's verdicts on parameters off a function's summary.

   gc has one word for all that is neither local nor a result.  So a parameter also leaks when it is
   stored in a new object or through another parameter, or is passed to a pending call, although
   each caller may then still find that its argument stays local.  */

#include "passes/explain.h"
#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/report_words.h"
#include "passes/source_expressions.h"

#include <string.h>

struct leak {
    /* NONE if there is no such leak.  */
    uint32_t level;
    const struct flow_operation *operation;
};

struct leaks {
    struct leak heap, caller, results[VALUE_WORD_LIMIT];
};

/* For each variable of SUMMARY, the fewest loads by which it comes from ROOT, or NONE.  */
static const uint32_t *levels_from(struct pool *pool, const struct flow_function *summary,
                                   uint32_t root)
{
    uint32_t *levels = POOL_NEW(pool, uint32_t, summary->variables.count);
    memset(levels, 0xff, summary->variables.count * sizeof *levels);
    levels[root] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        VECTOR_EACH (operation, summary->operations) {
            bool loads = operation->opcode == FLOW_LOAD;
            uint32_t level = levels[(loads ? operation->address : operation->source).variable];
            if (loads && level != NONE && level + 1 < levels[operation->target]) {
                levels[operation->target] = level + 1;
                changed = true;
            }
        }
    }
    return levels;
}

static void note_leak(struct leak *leak, uint32_t level, const struct flow_operation *operation)
{
    if (level < leak->level)
        *leak = (struct leak){level, operation};
}

/* To call a func value, or to find a method, is not to keep it.  */
static bool is_pending_argument(const struct flow_function *summary, uint32_t variable)
{
    VECTOR_EACH (call, summary->calls)
        for (uint32_t index = 0; index < call->argument_count; index++)
            if (call->arguments[index].value.variable == variable)
                return call->arguments[index].slot != FLOW_CLOSURE_SLOT;
    return false;
}

/* Storing part of an object nearer to its root lets nobody new reach that part.  */
static bool hands_to_caller(const struct flow_function *summary, const uint32_t *levels,
                            const struct flow_operation *operation)
{
    uint32_t level = levels[operation->source.variable];
    if (operation->opcode == FLOW_STORE)
        return levels[operation->address.variable] >= level;
    /* A copy makes an argument of a pending call, or a member of a set that is stored.  */
    VECTOR_EACH (store, summary->operations)
        if (store->opcode == FLOW_STORE && store->source.variable == operation->target &&
            levels[store->address.variable] >= level)
            return true;
    return is_pending_argument(summary, operation->target);
}

static void find_leaks(const struct report *report, uint32_t function, uint32_t root,
                       struct leaks *leaks)
{
    const struct flow_function *summary = report->analysis->functions[function].summary;
    const uint32_t *result_of_word = report->census->functions[function].result_of_word;
    const uint32_t *levels = levels_from(report->pool, summary, root);
    VECTOR_EACH (operation, summary->operations) {
        uint32_t level = levels[operation->source.variable];
        if (operation->opcode == FLOW_ESCAPE || operation->opcode == FLOW_FORMAT ||
            operation->opcode == FLOW_LEND)
            note_leak(&leaks->heap, level, operation);
        else if (operation->opcode == FLOW_RETURN)
            note_leak(&leaks->results[result_of_word[FLOW_SLOT_WORD(operation->index)]], level,
                      operation);
        else if (level != NONE && hands_to_caller(summary, levels, operation))
            note_leak(&leaks->caller, level, operation);
    }
}

const char *report_result_name(const struct report *report, uint32_t function, uint32_t number)
{
    uint32_t position = report->analysis->functions[function].body->position;
    const struct token *name =
        source_result(source_token_at(report->sources, position_at(report, position)), number);
    return name && !token_is(name, "_") ? pool_string(report->pool, name->text, name->length)
                                        : pool_format(report->pool, "~r%u", number);
}

static enum reason reason_of(const struct flow_function *summary,
                             const struct flow_operation *operation)
{
    if (operation->opcode == FLOW_ESCAPE || operation->opcode == FLOW_LEND)
        return operation->reason;
    if (operation->opcode == FLOW_FORMAT)
        return REASON_FORMATTED;
    return is_pending_argument(summary, operation->target) ? REASON_INDIRECT_CALL : REASON_NONE;
}

static void add_leak(struct report *report, struct report_parameter parameter, struct leak leak)
{
    parameter.level = leak.level;
    parameter.reason =
        reason_of(report->analysis->functions[parameter.function].summary, leak.operation);
    parameter.cause = cause_text(report->pool, parameter.reason, leak.operation->detail);
    parameter.flow = report_flow_of(report, leak.operation->trace, NULL);
    VECTOR_PUSH(report->parameters, parameter);
}

static void add_leaks(struct report *report, struct report_parameter parameter,
                      const struct leaks *leaks)
{
    uint32_t before = report->parameters.count;
    struct report_parameter leaking = parameter;
    leaking.leak = LEAK_HEAP;
    leaking.caller_decides = leaks->caller.level < leaks->heap.level;
    struct leak worst = leaking.caller_decides ? leaks->caller : leaks->heap;
    if (worst.level != NONE)
        add_leak(report, leaking, worst);
    for (uint32_t result = 0; result < VALUE_WORD_LIMIT; result++) {
        struct report_parameter returned = parameter;
        if (leaks->results[result].level >= worst.level)
            continue;
        returned.leak = LEAK_RESULT;
        returned.result = report_result_name(report, parameter.function, result);
        add_leak(report, returned, leaks->results[result]);
    }
    if (report->parameters.count == before)
        VECTOR_PUSH(report->parameters, parameter);
}

/* Levels count from the value, and not from the pointer by which gccgo passes it.  */
static void count_from_value(struct leak *leak)
{
    leak->level -= leak->level != NONE && leak->level > 0;
}

static void add_parameter(struct report *report, struct report_parameter parameter,
                          const struct census_parameter *counted)
{
    struct leaks leaks = {.heap.level = NONE, .caller.level = NONE};
    for (uint32_t result = 0; result < VALUE_WORD_LIMIT; result++)
        leaks.results[result].level = NONE;
    VECTOR_EACH (operation, report->analysis->functions[parameter.function].summary->operations)
        if (operation->opcode == FLOW_PARAMETER &&
            FLOW_SLOT_ARGUMENT(operation->index) == counted->number)
            find_leaks(report, parameter.function, operation->target, &leaks);
    if (counted->by_address) {
        count_from_value(&leaks.heap);
        count_from_value(&leaks.caller);
        for (uint32_t result = 0; result < VALUE_WORD_LIMIT; result++)
            count_from_value(&leaks.results[result]);
    }
    add_leaks(report, parameter, &leaks);
}

void report_add_parameters(struct report *report, uint32_t function)
{
    const char *symbol = symbol_of(report, function);
    if (!function_name(report->pool, symbol) || is_recovering_body(symbol))
        return;
    VECTOR_EACH (counted, report->census->functions[function].parameters) {
        struct report_parameter parameter = {.function = function, .name = counted->name};
        parameter.at = position_at(report, counted->position);
        const struct token *token = source_token_at(report->sources, parameter.at);
        /* A receiver is placed at `func`.  */
        const struct token *name =
            token && token_is(token, "func") ? source_receiver(token) : token;
        bool named = name && name->owner->kind == SYNTAX_NAME;
        if (named) {
            parameter.at = name->at;
            parameter.name = pool_string(report->pool, name->text, name->length);
        }
        if ((named || !token) && parameter.name && strcmp(parameter.name, "_") != 0)
            add_parameter(report, parameter, counted);
    }
}
