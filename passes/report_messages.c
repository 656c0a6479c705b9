/* The -m report: every line sorted by position, and none twice.  */

#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/report_words.h"

#include <string.h>

struct printer {
    FILE *stream;
    const struct report *report;
    int level;
    /* The lines printed, without their flows.  */
    struct string_table *seen;
};

static const char *place_text(const struct printer *self, struct flow_position at)
{
    return pool_format(self->report->pool, "%s:%u:%u", at.file ? at.file : "?", at.line, at.column);
}

static bool is_new(const struct printer *self, const char *place, const char *text)
{
    char *line = pool_format(self->report->pool, "%s: %s", place, text);
    if (string_table_get(self->seen, line))
        return false;
    string_table_put(self->seen, line, line);
    return true;
}

static void print_once(const struct printer *self, const char *place, const char *text)
{
    if (text && is_new(self, place, text))
        fprintf(self->stream, "%s: %s\n", place, text);
}

/* A `flow:` line for each run of steps that ends in a holder.  */
static void print_flow(const struct printer *self, const char *place, const char *source,
                       struct report_flow flow, const char *cause)
{
    for (uint32_t first = 0, end = 0; first < flow.count; first = end) {
        uint32_t loads = 0;
        const char *holder = NULL;
        for (; end < flow.count && !holder; end++) {
            loads += flow.steps[end].loads;
            holder = flow.steps[end].holder;
        }
        bool spilt = strncmp(source, "{storage for", strlen("{storage for")) == 0;
        fprintf(self->stream, "%s:   flow: %s ← %s", place, holder ? holder : "{temp}",
                spilt && loads == 0 ? "&" : "");
        for (uint32_t load = spilt; load < loads; load++)
            putc('*', self->stream);
        fprintf(self->stream, "%s:\n", source);
        for (const struct report_step *step = flow.steps + first; step < flow.steps + end; step++)
            fprintf(self->stream, "%s:     from %s (%s) at %s\n", place, step->expression,
                    step->why, place_text(self, step->at));
        source = holder;
    }
    if (cause)
        fprintf(self->stream, "%s:   cause: %s\n", place, cause);
}

static const char *name_of(const struct printer *self, uint32_t function)
{
    return short_function_name(self->report->pool, symbol_of(self->report, function));
}

static void explain_site(const struct printer *self, const char *place,
                         const struct report_site *site)
{
    struct pool *pool = self->report->pool;
    const char *head = pool_format(pool,
                                   site->known_to_gc ? "%s escapes to heap in %s:"
                                                     : "placement: why %s allocates in %s:",
                                   site->expression, name_of(self, site->function));
    if (!is_new(self, place, head))
        return;
    fprintf(self->stream, "%s: %s\n", place, head);
    const char *source = pool_format(pool, site->kind == SITE_VARIABLE ? "&%s" : "{storage for %s}",
                                     site->expression);
    struct report_step only = {site->at, site->expression, reason_text(site->reason), "{heap}", 0};
    print_flow(self, place, source, site->flow.count ? site->flow : (struct report_flow){&only, 1},
               site->cause);
}

static void print_site(const struct printer *self, const struct report_site *site)
{
    if (site->generated)
        return;
    const char *place = place_text(self, site->at);
    if (self->level > 1 && site_escapes(site))
        explain_site(self, place, site);
    print_once(self, place, site_verdict(self->report, site));
    print_once(self, place, site_remark(self->report, site));
}

static void print_parameter(const struct printer *self, const struct report_parameter *parameter)
{
    const char *place = place_text(self, parameter->at);
    if (self->level > 1 && parameter->leak != LEAK_NONE) {
        fprintf(self->stream, "%s: parameter %s leaks to %s for %s with derefs=%u:\n", place,
                parameter->name, parameter->result ? parameter->result : "{heap}",
                name_of(self, parameter->function), parameter->level);
        print_flow(self, place, parameter->name, parameter->flow, parameter->cause);
    }
    print_once(self, place, parameter_verdict(self->report, parameter));
    print_once(self, place, parameter_remark(self->report, parameter));
}

static void print_coarse(const struct printer *self, const struct report_function *function)
{
    print_once(self, place_text(self, function->at),
               pool_format(self->report->pool, "limit: callers see a coarse summary of %s: %s",
                           name_of(self, function->function), reason_text(REASON_LIMIT)));
}

/* Whether item NEXT of VECTOR is there, and is not after LIMIT, which may be null.  */
#define IS_DUE(vector, next, limit)                                                                \
    ((next) < (vector).count &&                                                                    \
     (!(limit) || compare_positions((vector).items[next].at, *(limit)) <= 0))

void report_messages(FILE *stream, const struct report *report, int level)
{
    struct printer self = {stream, report, level, string_table_create()};
    uint32_t parameter = 0;
    uint32_t coarse = 0;
    for (uint32_t site = 0; site <= report->sites.count; site++) {
        const struct flow_position *limit =
            site < report->sites.count ? &report->sites.items[site].at : NULL;
        for (; IS_DUE(report->parameters, parameter, limit); parameter++) {
            const struct flow_position *at = &report->parameters.items[parameter].at;
            for (; IS_DUE(report->coarse_functions, coarse, at); coarse++)
                print_coarse(&self, &report->coarse_functions.items[coarse]);
            print_parameter(&self, &report->parameters.items[parameter]);
        }
        for (; IS_DUE(report->coarse_functions, coarse, limit); coarse++)
            print_coarse(&self, &report->coarse_functions.items[coarse]);
        if (limit)
            print_site(&self, &report->sites.items[site]);
    }
    string_table_destroy(self.seen);
}
