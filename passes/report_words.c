/* A line of our own starts with `placement:` or `limit:`, and uses none of gc's phrases.  */

#include "passes/report_words.h"

#include "passes/report_names.h"

static const char *const kind_codes[] = {
    [SITE_CALL] = "call",
    [SITE_NEW] = "new",
    [SITE_VARIABLE] = "variable",
    [SITE_BOX] = "box",
    [SITE_CLOSURE] = "closure",
    [SITE_SLICE_LITERAL] = "slice-literal",
    [SITE_MAKE_SLICE] = "make-slice",
    [SITE_APPEND] = "append",
    [SITE_STRING] = "string",
    [SITE_MAP] = "map",
    [SITE_DEFER] = "defer",
    [SITE_CHANNEL] = "channel",
};

struct placement_words {
    const char *code, *where;
    /* In gc's terms.  */
    bool escapes;
    /* gc's verdict says all that there is to say.  */
    bool plain;
};

static const struct placement_words placements[] = {
    [PLACEMENT_HEAP] = {"heap", "on the heap", true, true},
    [PLACEMENT_SLOT] = {"slot", "on the stack", false, true},
    [PLACEMENT_ARENA] = {"arena", "on the stack", false, false},
    [PLACEMENT_CALLER_ARENA] = {"caller-arena", "in the caller's arena when it passes one", true,
                                false},
    [PLACEMENT_STATIC] = {"static", "read-only data when its value is small", true, false},
    [PLACEMENT_SUNK] = {"sunk", "on the stack, and is copied out only where it leaves the frame",
                        true, false},
};
static const struct placement_words front_end_stack = {"front-end", "on the stack", false, true};
static const struct placement_words front_end_data = {"front-end", "read-only data", false, false};
static const struct placement_words no_bytes = {"heap", "of size zero", false, true};

static const struct placement_words *words_of(const struct report_site *site)
{
    if (!site->verdict)
        return site->constant ? &front_end_data : &front_end_stack;
    return site->reason == REASON_ZERO_SIZE ? &no_bytes : &placements[site->verdict->placement];
}

const char *kind_code(enum site_kind kind)
{
    return kind_codes[kind];
}

const char *placement_code(const struct report_site *site)
{
    return words_of(site)->code;
}

bool site_escapes(const struct report_site *site)
{
    return words_of(site)->escapes;
}

bool site_is_promoted(const struct report_site *site)
{
    return site->verdict && site->verdict->placement != PLACEMENT_HEAP;
}

const char *site_verdict(const struct report *report, const struct report_site *site)
{
    /* Nothing has worked out whether read-only data escapes.  */
    if (!site->known_to_gc || site->constant)
        return NULL;
    if (site->kind == SITE_VARIABLE)
        return site_escapes(site) ? pool_format(report->pool, "moved to heap: %s", site->expression)
                                  : NULL;
    return pool_format(report->pool, "%s %s",
                       site->kind == SITE_APPEND ? "append" : site->expression,
                       site_escapes(site) ? "escapes to heap" : "does not escape");
}

const char *site_placement(const struct report *report, const struct report_site *site)
{
    const char *limit = "";
    if (site->verdict && site->verdict->placement == PLACEMENT_ARENA) {
        const struct function_analysis *function = &report->analysis->functions[site->function];
        limit = pool_format(report->pool, " up to %u bytes",
                            function->arenas.items[site->verdict->arena].bytes);
    }
    return pool_format(report->pool,
                       site->kind == SITE_CALL ? "what %s allocates is %s%s" : "%s is %s%s",
                       site->expression, words_of(site)->where, limit);
}

static const char *limit_remark(const struct report *report, const char *subject, const char *cause)
{
    return pool_format(report->pool, "limit: the answer for %s is coarse: %s", subject, cause);
}

const char *site_remark(const struct report *report, const struct report_site *site)
{
    if (site->reason == REASON_LIMIT)
        return limit_remark(report, site->expression, site->cause);
    /* A variable that gccgo leaves on the stack is as ordinary as it is in gc.  */
    if (words_of(site)->plain && (site_verdict(report, site) || !site->verdict))
        return NULL;
    return pool_format(report->pool, "placement: %s", site_placement(report, site));
}

const char *parameter_verdict(const struct report *report, const struct report_parameter *parameter)
{
    if (parameter->leak == LEAK_NONE)
        return pool_format(report->pool, "%s does not escape", parameter->name);
    if (parameter->leak == LEAK_RESULT)
        return pool_format(report->pool, "leaking param: %s to result %s level=%u", parameter->name,
                           parameter->result, parameter->level);
    return pool_format(report->pool, "leaking param%s: %s", parameter->level > 0 ? " content" : "",
                       parameter->name);
}

const char *parameter_remark(const struct report *report, const struct report_parameter *parameter)
{
    if (parameter->reason == REASON_LIMIT)
        return limit_remark(report, parameter->name, parameter->cause);
    if (!parameter->caller_decides)
        return NULL;
    return pool_format(report->pool, "placement: each caller decides for what it passes as %s",
                       parameter->name);
}

const char *cause_text(struct pool *pool, enum reason reason, const char *callee)
{
    if (reason == REASON_NONE)
        return NULL;
    const char *name = callee ? function_name(pool, callee) : NULL;
    return name ? pool_format(pool, "%s (%s)", reason_text(reason), name) : reason_text(reason);
}
