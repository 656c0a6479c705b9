/* The pass's dump file: each function's sites and plan, and then the -m=2 report.  Unlike that
   report it has the functions and sites that the compiler made.  */

#include "passes/flow_text.h"
#include "passes/report_graph.h"
#include "passes/report_parts.h"
#include "passes/report_words.h"

static void dump_site(FILE *stream, const struct report *report, const struct report_site *site)
{
    fprintf(stream, "site %08x %u:%u %s, %s: %s", site->id, site->at.line, site->at.column,
            kind_code(site->kind), placement_code(site), site_placement(report, site));
    if (site->cause)
        fprintf(stream, " [%s] %s", reason_code(site->reason), site->cause);
    putc('\n', stream);
}

static void dump_plan(FILE *stream, const struct function_analysis *function)
{
    if (function->coarse)
        fprintf(stream, "summary made coarse: %s\n", reason_text(REASON_LIMIT));
    if (function->fixed_growth > 0)
        fprintf(stream, "frame grows by %u bytes\n", function->fixed_growth);
    VECTOR_EACH (arena, function->arenas)
        fprintf(stream, "arena of %u bytes, for %s%s\n", arena->bytes,
                arena->loop == NONE ? "the frame" : "one iteration",
                arena->checked ? ", if the stack has room" : "");
    if (function->entry.groups != 0)
        fprintf(stream, "second entry point with %d arenas\n",
                __builtin_popcount(function->entry.groups));
    if (function->removed_barriers.count > 0)
        fprintf(stream, "write barriers removed: %u\n", function->removed_barriers.count);
}

static void dump_set(FILE *stream, const struct graph *graph, uint32_t node)
{
    fputs(" ->", stream);
    GRAPH_EACH_POINTER (pointer, graph, node) {
        fprintf(stream, " o%u", pointer->object);
        flow_print_offset(stream, pointer->at);
    }
}

static void dump_object(FILE *stream, const struct graph *graph, uint32_t index)
{
    static const char *const states[] = {
        [STATE_PRIVATE] = "private", [STATE_EXPOSED] = "exposed", [STATE_ESCAPED] = "escaped"};
    fprintf(stream, "o%u: %s, %s\n", index, object_label(graph, index),
            states[graph->objects.items[index].state]);
    GRAPH_EACH_FIELD (each, graph, index) {
        const struct field *field = &graph->fields.items[each];
        fprintf(stream, "  %s", field_label(graph, each));
        dump_set(stream, graph, field->node);
        if (field->input != NONE)
            fprintf(stream, " (and o%u on entry)", field->input);
        putc('\n', stream);
    }
}

static void dump_details(FILE *stream, const struct report *report, uint32_t index)
{
    const struct function_analysis *function = &report->analysis->functions[index];
    fputs("\n;; Flow IR\n", stream);
    flow_print_function(stream, report->analysis->unit, function->body);
    fputs("\n;; Points-to sets\n", stream);
    struct graph *graph = report_solve(report, index);
    for (uint32_t object = 0; object < graph->objects.count; object++)
        dump_object(stream, graph, object);
    for (uint32_t node = FLOW_FIRST_VARIABLE; node < function->body->variables.count; node++) {
        const char *name = function->body->variables.items[node];
        if (graph->nodes.items[node].count == 0)
            continue;
        fprintf(stream, name ? "v%u (%s)" : "v%u", node, name);
        dump_set(stream, graph, node);
        putc('\n', stream);
    }
    graph_destroy(graph);
    fputs("\n;; Summary\n", stream);
    flow_print_function(stream, report->analysis->unit, function->summary);
}

void report_dump(FILE *stream, const struct report *report, bool details)
{
    uint32_t count = report->analysis->unit->bodies.count;
    /* Each function's sites as a chain of indices plus one.  */
    uint32_t *first = POOL_NEW(report->pool, uint32_t, count);
    uint32_t *next = POOL_NEW(report->pool, uint32_t, report->sites.count);
    for (uint32_t site = report->sites.count; site-- > 0;) {
        next[site] = first[report->sites.items[site].function];
        first[report->sites.items[site].function] = site + 1;
    }
    for (uint32_t function = 0; function < count; function++) {
        if (report->analysis->functions[function].body->imported)
            continue;
        fprintf(stream, "\n;; Analysis of %s\n\n", symbol_of(report, function));
        for (uint32_t site = first[function]; site != 0; site = next[site - 1])
            dump_site(stream, report, &report->sites.items[site - 1]);
        dump_plan(stream, &report->analysis->functions[function]);
        if (details)
            dump_details(stream, report, function);
    }
    fputs("\n;; Verdicts\n\n", stream);
    report_messages(stream, report, 2);
}
