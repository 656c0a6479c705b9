/* A line or a record for each allocation.  */

#include "passes/report.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char *const kinds[] = {"call",    "new",           "variable",   "box",
                                    "closure", "slice-literal", "make-slice", "append",
                                    "string",  "map",           "defer",      "channel"};
static const char *const placements[] = {"heap", "slot", "arena", "caller-arena", "static"};

static void print_sites(FILE *stream, const struct analysis *analysis,
                        const struct function_analysis *function)
{
    VECTOR_EACH (allocation, function->allocations) {
        const struct flow_call *call = call_of(function, allocation);
        const struct flow_position *at = &analysis->unit->positions.items[call->position];
        EACH_GROUP (group, allocation->summary->entry.groups) {
            const struct verdict *verdict = &allocation->verdicts[group];
            fprintf(stream, "%s:%u:%u: %s %s: %s (%s %s)\n", at->file, at->line, at->column,
                    kinds[call->site.kind], allocation->callee->name,
                    placements[verdict->placement], reason_code(verdict->reason),
                    verdict->detail ? verdict->detail : "");
        }
    }
}

void report_messages(FILE *stream, const struct analysis *analysis)
{
    for (uint32_t index = 0; index < analysis->unit->bodies.count; index++)
        print_sites(stream, analysis, &analysis->functions[index]);
}

void report_dump(FILE *stream, const struct analysis *analysis, bool details)
{
    for (uint32_t index = 0; index < analysis->unit->bodies.count; index++) {
        const struct function_analysis *function = &analysis->functions[index];
        fprintf(stream, "\n;; Function %s\n", function->body->symbol->name);
        print_sites(stream, analysis, function);
        if (details) {
            flow_print_function(stream, analysis->unit, function->body);
            fputs(";; Summary\n", stream);
            flow_print_function(stream, analysis->unit, function->summary);
        }
    }
}

bool report_json(const char *directory, const struct analysis *analysis)
{
    mkdir(directory, 0777);
    char *path =
        pool_format(analysis->unit->pool, "%s/%s-XXXXXX.json", directory, analysis->unit->prefix);
    FILE *stream = fdopen(mkstemps(path, 5), "w");
    if (!stream)
        return false;
    const char *separator = "";
    fprintf(stream, "{\"version\": 1, \"package\": \"%s\", \"parameters\": [], \"sites\": [",
            analysis->unit->prefix);
    for (uint32_t index = 0; index < analysis->unit->bodies.count; index++) {
        const struct function_analysis *function = &analysis->functions[index];
        VECTOR_EACH (allocation, function->allocations) {
            const struct flow_call *call = call_of(function, allocation);
            const struct flow_position *at = &analysis->unit->positions.items[call->position];
            EACH_GROUP (group, allocation->summary->entry.groups) {
                const struct verdict *verdict = &allocation->verdicts[group];
                if (function->body->imported ||
                    (call->site.kind == SITE_CALL && verdict->placement == PLACEMENT_HEAP))
                    continue;
                fprintf(stream,
                        "%s\n{\"id\": \"%08x\", \"file\": \"%s\", \"line\": %u, \"column\": %u, "
                        "\"function\": \"%s\", \"kind\": \"%s\", \"expression\": \"\", \"size\": "
                        "%s, \"placement\": \"%s\", \"reason\": \"%s\", \"flow\": []}",
                        separator, allocation->id, at->file, at->line, at->column,
                        function->body->symbol->name, kinds[call->site.kind],
                        call->site.size_is_known ? pool_format(analysis->unit->pool, "%lu",
                                                               (unsigned long)call->site.size)
                                                 : "null",
                        placements[verdict->placement], reason_code(verdict->reason));
                separator = ",";
            }
        }
    }
    fputs("]}\n", stream);
    return fclose(stream) == 0;
}
