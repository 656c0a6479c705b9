/* Turns a trace into steps that a reader can find in the source.  The solver's steps through
   temporaries, barriers and a callee's summary are dropped or merged.  */

#include "passes/explain.h"
#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/source_expressions.h"
#include "passes/source_text.h"

#include <string.h>

static bool is_runtime(const char *symbol)
{
    return strncmp(symbol, "runtime.", strlen("runtime.")) == 0 ||
           strncmp(symbol, "__go_", strlen("__go_")) == 0;
}

static bool is_address_of_variable(const char *expression)
{
    return expression[0] == '&' && !strchr(expression, '{');
}

/* The Go function whose summary the step is in, or null.  */
static const char *callee_of(const struct report *report, const struct step *step)
{
    return step->callee && !is_runtime(step->callee) ? function_name(report->pool, step->callee)
                                                     : NULL;
}

/* Leaves out the front end's names for results, such as $ret0.  */
static const char *variable_of(const struct step *step)
{
    return step->variable && !strpbrk(step->variable, "$.") ? step->variable : NULL;
}

static const char *expression_of(const struct report *report, const struct step *step)
{
    const struct syntax *node =
        source_head(source_token_at(report->sources, position_at(report, step->position)));
    bool named = node && node->kind == SYNTAX_NAME;
    if (named && step->kind == STEP_MAKE)
        return pool_format(report->pool, "&%s", source_text(report->pool, node));
    if (step->kind == STEP_MAKE && variable_of(step))
        return pool_format(report->pool, "&%s", variable_of(step));
    /* A box is placed at its statement, and here there is no clue to any but a sole operand.  */
    if (step->kind == STEP_MAKE && node && node->kind == SYNTAX_STATEMENT && node->last_child &&
        token_is_among(node->pivot, " = return <- ") && node->last_child->first == node->pivot + 1)
        node = node->last_child;
    if (named && node->parent && node->parent->kind == SYNTAX_STATEMENT)
        node = node->parent;
    /* A function's own position, or that of its closing brace, says nothing.  */
    if (node && !(node->kind == SYNTAX_FUNCTION && !node->parent))
        return source_text(report->pool, node);
    /* A value receiver is copied there.  */
    const struct token *receiver = node ? source_receiver(node->first) : NULL;
    if (receiver && step->kind != STEP_RETURN)
        return pool_string(report->pool, receiver->text, receiver->length);
    return step->kind == STEP_RETURN ? "return" : variable_of(step) ?: "{temp}";
}

static const char *why_it_escapes(enum reason reason)
{
    switch (reason) {
    case REASON_GLOBAL:
    case REASON_PARAMETER:
        return "assign";
    case REASON_CHANNEL:
        return "send";
    case REASON_GOROUTINE:
    case REASON_PANIC:
    case REASON_UNKNOWN_CALLEE:
    case REASON_INDIRECT_CALL:
    case REASON_NOTE:
    case REASON_FORMATTED:
        return "call parameter";
    default:
        return reason_text(reason);
    }
}

static const char *result_holder(const struct report *report, const struct step *step)
{
    const struct analysis *analysis = report->analysis;
    uint32_t function =
        (uint32_t)(analysis->by_symbol[step->function->index] - analysis->functions);
    uint32_t word = FLOW_SLOT_WORD(step->slot);
    return report_result_name(report, function,
                              report->census->functions[function].result_of_word[word]);
}

static const char *store_target(const struct report *report, const struct step *step)
{
    const struct token *token =
        source_token_at(report->sources, position_at(report, step->position));
    const struct syntax *target = token && token_is(token, "=") ? token->owner->child : NULL;
    return target && target->last + 1 == token ? source_text(report->pool, target) : "{temp}";
}

/* Leaves WHY null for a step that is not worth showing.  */
static void describe(const struct report *report, const struct step *step,
                     struct report_step *shown)
{
    struct pool *pool = report->pool;
    const char *callee = callee_of(report, step);
    switch (step->kind) {
    case STEP_MAKE:
        shown->why = callee ? pool_format(pool, "allocated by %s", callee)
                     : is_address_of_variable(shown->expression) ? "address-of"
                                                                 : "spill";
        break;
    case STEP_PARAMETER:
        shown->holder = shown->expression;
        break;
    case STEP_ASSIGN:
        shown->why = variable_of(step) ? "assign" : NULL;
        shown->holder = variable_of(step);
        break;
    case STEP_LOAD:
        shown->why = step->callee ? NULL : "indirection";
        shown->loads = !step->callee;
        break;
    case STEP_STORE:
        shown->why = callee ? pool_format(pool, "stored by %s", callee) : "assign";
        shown->holder = store_target(report, step);
        break;
    case STEP_ARGUMENT:
        shown->why = callee ? "call parameter" : NULL;
        break;
    case STEP_RESULT:
        shown->why = callee ? "call result" : NULL;
        break;
    case STEP_RETURN:
        shown->why = "return";
        shown->holder = result_holder(report, step);
        break;
    case STEP_ESCAPE:
        shown->why = why_it_escapes(step->reason);
        shown->holder = "{heap}";
        break;
    }
}

/* Folds STEP into the one before it, if it adds no line of its own.  */
static bool merge(struct report_step *last, const struct report_step *step)
{
    bool repeats = step->why && !step->loads && compare_positions(last->at, step->at) == 0 &&
                   strcmp(last->why, step->why) == 0;
    if (step->why && !repeats)
        return false;
    if (step->holder && (repeats || !last->holder))
        last->holder = step->holder;
    return true;
}

static const char *storage_of(const struct report *report, const char *expression)
{
    return pool_format(report->pool, "{storage for %s}",
                       expression + is_address_of_variable(expression));
}

/* The front end copies a parameter, or a variable's address, where it is declared.  */
static bool is_declaration_copy(const struct step *step)
{
    return step->kind == STEP_ASSIGN && step->position == step[-1].position &&
           (step[-1].kind == STEP_PARAMETER || step[-1].kind == STEP_MAKE ||
            (step[-1].kind == STEP_RESULT && step[-1].callee && is_runtime(step[-1].callee)));
}

struct report_flow report_flow_of(const struct report *report, const struct trace *trace,
                                  const struct report_site *site)
{
    struct report_flow flow = {0};
    if (!trace)
        return flow;
    flow.steps = POOL_NEW(report->pool, struct report_step, trace->count);
    for (uint32_t index = 0; index < trace->count; index++) {
        const struct step *step = &trace->steps[index];
        /* Code that the compiler made has no position.  */
        if ((index > 0 && is_declaration_copy(step)) ||
            (step->position == 0 && step->kind != STEP_ESCAPE && step->kind != STEP_RETURN))
            continue;
        struct report_step shown = {.at = position_at(report, step->position)};
        struct report_step *last = flow.count > 0 ? &flow.steps[flow.count - 1] : NULL;
        shown.expression = expression_of(report, step);
        if (last && step->position == 0) {
            shown.at = last->at;
            shown.expression = last->expression;
        }
        if (index == 0 && site && step->kind == STEP_MAKE) {
            shown.at = site->at;
            shown.expression = pool_format(report->pool, site->kind == SITE_VARIABLE ? "&%s" : "%s",
                                           site->expression);
        }
        describe(report, step, &shown);
        /* A callee's pending call was not the end, as a caller found its target.  */
        if (step->kind == STEP_ESCAPE && index + 1 < trace->count)
            shown.holder = NULL;
        /* The trace goes on with the object in which the pointer was stored.  */
        if (last && step->kind == STEP_MAKE)
            last->holder = storage_of(report, shown.expression);
        if (!(last && merge(last, &shown)) && shown.why)
            flow.steps[flow.count++] = shown;
    }
    return flow;
}
