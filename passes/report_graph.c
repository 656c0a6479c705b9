/* The points-to graphs in the Graphviz language: a cluster for each function, with a box for each
   object and an ellipse for each named variable.  */

#include "passes/report_graph.h"

#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/solve.h"

struct graph *report_solve(const struct report *report, uint32_t function)
{
    const struct analysis *analysis = report->analysis;
    return solve(analysis->unit, analysis->functions[function].body, &analysis->settings->limits,
                 analysis->callees);
}

const char *object_label(const struct graph *graph, uint32_t index)
{
    const struct object *object = &graph->objects.items[index];
    if (object->kind == OBJECT_UNKNOWN)
        return "unknown memory";
    if (object->kind == OBJECT_SYMBOL)
        return object->symbol->name;
    if (object->kind == OBJECT_PLACEHOLDER)
        return "from the caller";
    if (object->instance == NONE)
        return pool_format(graph->pool, "local %s", object->declared->name ?: "temporary");
    const struct instance *instance = &graph->instances.items[object->instance];
    struct flow_position at =
        graph->unit->positions.items[graph->body->calls.items[instance->body_call].position];
    return pool_format(graph->pool, "%s at %u:%u", instance->callee->name, at.line, at.column);
}

const char *field_label(const struct graph *graph, uint32_t field)
{
    struct flow_offset at = graph->fields.items[field].at;
    if (at.stride == 0)
        return pool_format(graph->pool, "+%d", at.offset);
    return pool_format(graph->pool, "+%d%%%u", at.offset, at.stride);
}

struct drawing {
    FILE *stream;
    const struct graph *graph;
    uint32_t function;
};

/* Graphviz reads entities as well as backslashes in a label.  */
static void put_label(const struct drawing *self, const char *text)
{
    fputs("label=\"", self->stream);
    for (text = valid_text(self->graph->pool, text); *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '&')
            fputs(*text == '&' ? "&amp;" : *text == '"' ? "\\\"" : "\\\\", self->stream);
        else
            putc((unsigned char)*text < ' ' ? ' ' : *text, self->stream);
    }
    putc('"', self->stream);
}

/* Draws an edge from the node named by KIND and FROM to all that NODE points to.  */
static void draw_pointers(const struct drawing *self, char kind, uint32_t from, uint32_t node,
                          const char *label)
{
    GRAPH_EACH_POINTER (pointer, self->graph, node)
        fprintf(self->stream, "    f%u%c%u -> f%uo%u [label=\"%s\"];\n", self->function, kind, from,
                self->function, pointer->object, label);
}

static void draw_object(const struct drawing *self, uint32_t object)
{
    static const char *const colours[] = {
        [STATE_PRIVATE] = "palegreen", [STATE_EXPOSED] = "khaki", [STATE_ESCAPED] = "lightsalmon"};
    const struct graph *graph = self->graph;
    fprintf(self->stream, "    f%uo%u [shape=box, style=filled, fillcolor=%s, ", self->function,
            object, colours[graph->objects.items[object].state]);
    put_label(self, object_label(graph, object));
    fputs("];\n", self->stream);
    GRAPH_EACH_FIELD (each, graph, object) {
        const struct field *field = &graph->fields.items[each];
        draw_pointers(self, 'o', object, field->node, field_label(graph, each));
        if (field->input != NONE)
            fprintf(self->stream, "    f%uo%u -> f%uo%u [style=dashed, label=\"%s\"];\n",
                    self->function, object, self->function, field->input, field_label(graph, each));
    }
}

static void draw_variable(const struct drawing *self, uint32_t node, const char *name)
{
    if (!name || self->graph->nodes.items[node].count == 0)
        return;
    fprintf(self->stream, "    f%uv%u [", self->function, node);
    put_label(self, name);
    fputs("];\n", self->stream);
    draw_pointers(self, 'v', node, node, "");
}

static void draw_function(const struct drawing *self)
{
    const struct graph *graph = self->graph;
    fprintf(self->stream, "  subgraph cluster_%u {\n    ", self->function);
    put_label(self, function_name(graph->pool, graph->body->symbol->name));
    fputs(";\n", self->stream);
    for (uint32_t object = 0; object < graph->objects.count; object++)
        draw_object(self, object);
    for (uint32_t node = FLOW_FIRST_VARIABLE; node < graph->body->variables.count; node++)
        draw_variable(self, node, graph->body->variables.items[node]);
    bool returns = false;
    VECTOR_EACH (operation, graph->body->operations) {
        if (operation->opcode == FLOW_RETURN) {
            draw_pointers(self, 'r', 0, operation->source.variable, "");
            returns = true;
        }
    }
    if (returns)
        fprintf(self->stream, "    f%ur0 [label=\"return\"];\n", self->function);
    fputs("  }\n", self->stream);
}

void report_graph(FILE *stream, const struct report *report)
{
    fputs("strict digraph escape {\n  rankdir=LR;\n", stream);
    for (uint32_t function = 0; function < report->analysis->unit->bodies.count; function++) {
        if (report->analysis->functions[function].body->imported ||
            !function_name(report->pool, symbol_of(report, function)))
            continue;
        struct graph *graph = report_solve(report, function);
        if (graph->objects.count > 1)
            draw_function(&(struct drawing){stream, graph, function});
        graph_destroy(graph);
    }
    fputs("}\n", stream);
}
