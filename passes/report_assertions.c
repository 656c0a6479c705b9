/* `//escape:stack` asserts that its line has a site, and that none there is ever on the heap but by
   outgrowing an arena.  */

#include "passes/report_parts.h"
#include "passes/report_words.h"

static void check_line(const struct report *report, struct flow_position line,
                       failure_vector *failures)
{
    bool has_site = false;
    VECTOR_EACH (site, report->sites) {
        if (site->generated || !on_same_line(site->at, line))
            continue;
        has_site = true;
        if (!site_escapes(site))
            continue;
        const char *message = pool_format(report->pool, "%s%s %s not on the stack: %s",
                                          site->kind == SITE_CALL ? "what " : "", site->expression,
                                          site->kind == SITE_CALL ? "allocates is" : "is",
                                          site->cause ? site->cause : reason_text(REASON_NONE));
        VECTOR_PUSH(*failures, (struct failed_assertion){site->at, message, site->flow});
    }
    if (!has_site)
        VECTOR_PUSH(*failures, (struct failed_assertion){
                                   .at = line, .message = "this line has no allocation site"});
}

failure_vector report_check_assertions(const struct report *report)
{
    failure_vector failures = {0};
    VECTOR_EACH (list, report->sources->files)
        VECTOR_EACH (directive, list->directives)
            check_line(report, *directive, &failures);
    return failures;
}
