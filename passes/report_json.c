/* The JSON report: one file for each unit, with a record to a line.  */

#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/report_words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

enum { JSON_VERSION = 1, FILE_STEM_LIMIT = 100 };

static void put_string(FILE *stream, const struct report *report, const char *text)
{
    if (!text) {
        fputs("null", stream);
        return;
    }
    putc('"', stream);
    for (text = valid_text(report->pool, text); *text; text++) {
        if ((unsigned char)*text < ' ')
            fprintf(stream, "\\u%04x", *text);
        else if (*text == '"' || *text == '\\')
            fprintf(stream, "\\%c", *text);
        else
            putc(*text, stream);
    }
    putc('"', stream);
}

static void put_member(FILE *stream, const struct report *report, const char *key, const char *text)
{
    fprintf(stream, ", \"%s\": ", key);
    put_string(stream, report, text);
}

static void open_record(FILE *stream, const struct report *report, struct flow_position at)
{
    fputs("{\"file\": ", stream);
    put_string(stream, report, at.file ? at.file : "");
    fprintf(stream, ", \"line\": %u, \"column\": %u", at.line, at.column);
}

static void put_function(FILE *stream, const struct report *report, uint32_t function)
{
    const char *symbol = symbol_of(report, function);
    const char *name = function_name(report->pool, symbol);
    put_member(stream, report, "function", name ? name : decode_symbol(report->pool, symbol));
}

static void close_record(FILE *stream, const struct report *report, enum reason reason,
                         const char *cause, struct report_flow flow)
{
    put_member(stream, report, "reason", reason == REASON_NONE ? NULL : reason_code(reason));
    put_member(stream, report, "cause", cause);
    fputs(", \"flow\": [", stream);
    for (uint32_t index = 0; index < flow.count; index++) {
        const struct report_step *step = &flow.steps[index];
        fputs(index > 0 ? ", " : "", stream);
        open_record(stream, report, step->at);
        put_member(stream, report, "step",
                   pool_format(report->pool, "%s (%s)", step->expression, step->why));
        putc('}', stream);
    }
    fputs("]}", stream);
}

static void put_site(FILE *stream, const struct report *report, const struct report_site *site)
{
    const char *verdict = site_verdict(report, site);
    const char *remark = site_remark(report, site);
    open_record(stream, report, site->at);
    fprintf(stream, ", \"code_line\": %u, \"id\": \"%08x\"",
            position_at(report, site->code_position).line, site->id);
    put_function(stream, report, site->function);
    fprintf(stream, ", \"generated\": %s", site->generated ? "true" : "false");
    put_member(stream, report, "kind", kind_code(site->kind));
    put_member(stream, report, "expression", site->expression);
    fprintf(stream, ", \"size\": %s",
            site->size_is_known ? pool_format(report->pool, "%" PRIu64, site->size) : "null");
    put_member(stream, report, "placement", placement_code(site));
    fprintf(stream, ", \"read_only\": %s", site->constant ? "true" : "false");
    put_member(stream, report, "message", verdict ?: remark ?: site_placement(report, site));
    put_member(stream, report, "remark", remark);
    close_record(stream, report, site->reason, site->cause, site->flow);
}

static void put_parameter(FILE *stream, const struct report *report,
                          const struct report_parameter *parameter)
{
    static const char *const leaks[] = {
        [LEAK_NONE] = "none", [LEAK_HEAP] = "heap", [LEAK_RESULT] = "result"};
    open_record(stream, report, parameter->at);
    put_function(stream, report, parameter->function);
    put_member(stream, report, "name", parameter->name);
    put_member(stream, report, "verdict", parameter_verdict(report, parameter));
    put_member(stream, report, "remark", parameter_remark(report, parameter));
    put_member(stream, report, "leak",
               parameter->caller_decides ? "caller" : leaks[parameter->leak]);
    fprintf(stream, ", \"level\": %u", parameter->level);
    close_record(stream, report, parameter->reason, parameter->cause, parameter->flow);
}

void report_json(FILE *stream, const struct report *report)
{
    fprintf(stream, "{\"version\": %d", JSON_VERSION);
    put_member(stream, report, "package", report->package);
    fputs(", \"sites\": [", stream);
    VECTOR_EACH (site, report->sites) {
        fputs(site == report->sites.items ? "\n" : ",\n", stream);
        put_site(stream, report, site);
    }
    fputs("\n], \"heap_calls\": [", stream);
    VECTOR_EACH (site, report->heap_calls) {
        fputs(site == report->heap_calls.items ? "\n" : ",\n", stream);
        put_site(stream, report, site);
    }
    fputs("\n], \"parameters\": [", stream);
    VECTOR_EACH (parameter, report->parameters) {
        fputs(parameter == report->parameters.items ? "\n" : ",\n", stream);
        put_parameter(stream, report, parameter);
    }
    fputs("\n], \"coarse_functions\": [", stream);
    VECTOR_EACH (coarse, report->coarse_functions) {
        fputs(coarse == report->coarse_functions.items ? "\n" : ",\n", stream);
        open_record(stream, report, coarse->at);
        put_function(stream, report, coarse->function);
        putc('}', stream);
    }
    fputs("\n]}\n", stream);
}

/* A package's path tells it from all others, but for its build with tests, and for the packages
   that were given no path.  Those go by their first file, unless the go command made that up.  */
static const char *unit_identity(const struct report *report)
{
    const struct census *census = report->census;
    bool tested = false;
    for (uint32_t index = 0; index < census->file_count; index++)
        tested |= strstr(lbasename(census->files[index]), "_test.go") != NULL;
    bool pathless = strcmp(report->package, "main") == 0 ||
                    (strncmp(report->package, "go.", 3) == 0 && !strchr(report->package, '/'));
    char *file = pathless && census->file_count > 0 && lbasename(census->files[0])[0] != '_'
                     ? lrealpath(census->files[0])
                     : NULL;
    const char *identity =
        pool_format(report->pool, "%s %d %s", report->package, tested, file ? file : "");
    free(file);
    return identity;
}

static bool make_directories(char *path)
{
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = slash == path || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!made)
            return false;
    }
    return true;
}

bool report_json_file(const char *directory, const struct report *report)
{
    const char *identity = unit_identity(report);
    char *path =
        pool_format(report->pool, "%s/%.*s-%016" PRIx64 ".json", directory, FILE_STEM_LIMIT,
                    report->analysis->unit->prefix, flow_hash_text(identity, strlen(identity)));
    /* A reader sees a whole file or none.  */
    const char *partial = pool_format(report->pool, "%s.%ld.part", path, (long)getpid());
    FILE *stream = make_directories(path) ? fopen(partial, "w") : NULL;
    if (!stream)
        return false;
    report_json(stream, report);
    bool written = !ferror(stream);
    if (fclose(stream) == 0 && written && rename(partial, path) == 0)
        return true;
    int fault = errno;
    remove(partial);
    errno = fault;
    return false;
}
