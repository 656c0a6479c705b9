/* Stands in for plugin/: builds units from text, and runs the passes on each in turn.  */

#include "testsuite/unit/flow_program.h"

#include "passes/solve.h"

#include <stdlib.h>
#include <string.h>

#define FIELD(name) #name, offsetof(struct limits, name)

const struct limit_field limit_fields[] = {
    {FIELD(set_size), 4},      {FIELD(fields), 3},        {FIELD(targets), 3},
    {FIELD(pasted_floor), 60}, {FIELD(pasted_ratio), 3},  {FIELD(work_floor), 400},
    {FIELD(work_ratio), 12},   {FIELD(summary_nodes), 8}, {FIELD(summary_operations), 16},
    {FIELD(summary_depth), 3}, {FIELD(pending_calls), 2}, {FIELD(rounds), 3},
    {FIELD(loop_depth), 2},
};
_Static_assert(sizeof limit_fields / sizeof *limit_fields == LIMIT_FIELD_COUNT,
               "every limit must be listed, so that the tests can force it low");

char *next_line(struct pool *pool, const char **cursor, const char *end)
{
    if (*cursor >= end)
        return NULL;
    const char *start = *cursor + strspn(*cursor, " ");
    size_t length = strcspn(start, "\n");
    *cursor = start + length + 1;
    return pool_string(pool, start, length);
}

bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *function_text(const struct flow_unit *unit, const struct flow_function *function)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    flow_print_function(stream, unit, function);
    fclose(stream);
    return text;
}

static bool read_setting(struct settings *settings, char *key)
{
    if (strcmp(key, "no-room-check") == 0) {
        settings->can_check_room = false;
        return true;
    }
    char *value = key;
    strsep(&value, "=");
    char *message = settings_apply(settings, key, value);
    bool accepted = !message;
    free(message);
    return accepted;
}

static bool read_limit(struct limits *limits, char *number)
{
    const char *name = strsep(&number, " ");
    for (size_t index = 0; number && index < LIMIT_FIELD_COUNT; index++) {
        if (strcmp(limit_fields[index].name, name) == 0) {
            *(uint32_t *)((char *)limits + limit_fields[index].offset) = strtoul(number, NULL, 10);
            return true;
        }
    }
    return false;
}

static void read_directives(struct flow_program *program, const char *text, const char *end)
{
    for (char *line; (line = next_line(program->pool, &text, end));) {
        char *rest = strchr(line, ' ');
        if ((has_prefix(line, "setting ") && !read_setting(&program->settings, rest + 1)) ||
            (has_prefix(line, "limit ") && !read_limit(&program->settings.limits, rest + 1)))
            program->error = pool_format(program->pool, "bad line: %s", line);
    }
}

/* The text after WORD in the line's comment, or null.  */
static const char *remark(const char *line, const char *word)
{
    const char *comment = strchr(line, '#');
    const char *found = comment ? strstr(comment, word) : NULL;
    const char *expectation = strstr(line, "=>");
    return found && (!expectation || found < expectation) ? found + strlen(word) : NULL;
}

static void describe_site(struct flow_site *site, const char *line)
{
    if (has_prefix(line, "call @runtime.growslice "))
        site->kind = SITE_APPEND;
    site->inert = remark(line, "inert");
    site->box = remark(line, "box");
    site->scalar_box = remark(line, "scalar");
    char *numbers = (char *)remark(line, "element");
    if (numbers) {
        site->element_size = strtoul(numbers, &numbers, 10);
        site->element_pointer_bytes = strtoul(numbers, NULL, 10);
    }
}

/* Moving an object rests on this much of SSA form.  */
static bool sets_results_once(struct pool *pool, const struct flow_function *body)
{
    uint32_t *sets = POOL_NEW(pool, uint32_t, body->variables.count);
    bool *is_result = POOL_NEW(pool, bool, body->variables.count);
    VECTOR_EACH (operation, body->operations) {
        sets[operation->target]++;
        is_result[operation->target] |= operation->opcode == FLOW_LOAD;
    }
    VECTOR_EACH (call, body->calls) {
        for (uint32_t index = 0; index < call->result_count; index++) {
            sets[call->results[index].value.variable]++;
            is_result[call->results[index].value.variable] = true;
        }
    }
    for (uint32_t variable = FLOW_FIRST_VARIABLE; variable < body->variables.count; variable++)
        if (is_result[variable] && sets[variable] > 1)
            return false;
    return true;
}

static void describe_blocks(struct pool *pool, struct flow_function *body)
{
    bool takes_code = sets_results_once(pool, body);
    body->first_temporary = body->variables.count;
    VECTOR_EACH (block, body->blocks) {
        block->takes_code = takes_code;
        block->returns = true;
    }
    VECTOR_EACH (edge, body->edges)
        body->blocks.items[edge->from].returns = false;
}

static void describe_body(struct flow_unit *unit, struct flow_function *body,
                          const struct flow_definition *text)
{
    const char *cursor = text->start;
    const char *line = next_line(unit->pool, &cursor, text->end);
    const char *statements = remark(line, "statements");
    body->statement_count = statements ? strtoul(statements, NULL, 10) : body->operations.count;
    const char *registers = remark(line, "registers");
    body->spare_registers = registers ? strtoul(registers, NULL, 10) : 0;
    body->fixed_frame = remark(line, "fixed-frame");
    body->can_clone = !body->fixed_frame && !remark(line, "no-clone");
    body->symbol->is_public = !remark(line, "private");
    body->exported = body->symbol->is_public && strcmp(unit->prefix, "main") != 0;
    for (uint32_t call = 0; (line = next_line(unit->pool, &cursor, text->end));)
        if (has_prefix(line, "call ") && call < body->calls.count)
            describe_site(&body->calls.items[call++].site, line);
    uint32_t barriers = 0;
    VECTOR_EACH (operation, body->operations)
        if (operation->opcode == FLOW_BARRIER)
            operation->index = barriers++;
}

/* What the translation from GIMPLE promises: an entry that runs once, and no dead block.  */
static bool is_body(struct pool *pool, const struct flow_function *function)
{
    if (function->blocks.count == 0 || function->blocks.items[0].first_operation != 0)
        return false;
    VECTOR_EACH (edge, function->edges)
        if (edge->to == 0)
            return false;
    const struct control_flow *flow = control_flow_create(pool, function, 0);
    for (uint32_t block = 0; block < function->blocks.count; block++)
        if (flow->rank[block] == NONE)
            return false;
    return true;
}

static bool define(struct flow_program *program, const struct flow_package *package,
                   const struct flow_definition *text)
{
    struct flow_unit *unit = package->unit;
    struct flow_symbol *symbol = flow_intern(unit, text->name);
    if (string_table_get(program->symbols_by_name, symbol->name))
        return false;
    struct program_symbol *defined = POOL_NEW(program->pool, struct program_symbol, 1);
    *defined = (struct program_symbol){*text, package, symbol, NULL};
    string_table_put(program->symbols_by_name, symbol->name, defined);
    VECTOR_PUSH(program->symbols, defined);
    if (text->is_table) {
        symbol->is_public = true;
        symbol->table = flow_parse_table(unit, text);
        return symbol->table;
    }
    struct flow_function *body = flow_parse_function(unit, text);
    if (!body || !is_body(unit->pool, body))
        return false;
    flow_define(unit, body);
    describe_body(unit, body, text);
    describe_blocks(unit->pool, body);
    return true;
}

static void compile(struct flow_program *program, struct flow_package *package, const char *text,
                    const char *end)
{
    const char *cursor = text;
    const char *heading = next_line(program->pool, &cursor, end);
    if (heading && has_prefix(heading, "package "))
        package->unit->package = package->unit->prefix = heading + strlen("package ");
    struct flow_definition definition;
    while (!program->error && flow_next_definition(program->pool, &text, end, &definition))
        if (!define(program, package, &definition))
            program->error = pool_format(program->pool, "bad definition: %s", definition.name);
    if (program->error)
        return;
    package->analysis = analyse(package->unit, package->callees, &program->settings);
    plan(package->analysis);
    struct string_table *no_types = string_table_create();
    package->section = summary_export(package->analysis, package->imports, no_types);
    string_table_destroy(no_types);
}

static struct flow_package *add_package(struct flow_program *program, const char *section,
                                        size_t length)
{
    struct flow_package *package = POOL_NEW(program->pool, struct flow_package, 1);
    package->unit = flow_unit_create(8);
    package->imports = summary_imports_create(package->unit);
    package->import_problem = summary_imports_add(package->imports, section, length);
    package->callees = callees_create(package->unit, package->imports, NULL);
    VECTOR_PUSH(program->packages, package);
    return package;
}

struct flow_program *flow_program_importing(const char *text, const char *section, size_t length)
{
    struct pool *pool = pool_create();
    struct flow_program *program = POOL_NEW(pool, struct flow_program, 1);
    program->pool = pool;
    program->symbols_by_name = string_table_create();
    program->settings = default_settings();
    program->settings.can_check_room = program->settings.explaining = true;
    const char *end = text + strlen(text);
    read_directives(program, text, end);

    const char *first = strstr(text, "\npackage ");
    if (first && !has_prefix(text, "package "))
        text = first + 1;
    while (text < end && !program->error) {
        const char *next = strstr(text, "\npackage ");
        next = next ? next + 1 : end;
        struct flow_package *package = add_package(program, section, length);
        compile(program, package, text, next);
        section = package->section.text;
        length = package->section.length;
        text = next;
    }
    return program;
}

struct flow_program *flow_program_create(const char *text)
{
    return flow_program_importing(text, "", 0);
}

void flow_program_destroy(struct flow_program *program)
{
    VECTOR_EACH (symbol, program->symbols)
        if ((*symbol)->graph)
            graph_destroy((*symbol)->graph);
    VECTOR_EACH (package, program->packages) {
        if ((*package)->analysis)
            analysis_destroy((*package)->analysis);
        callees_destroy((*package)->callees);
        summary_imports_destroy((*package)->imports);
        flow_unit_destroy((*package)->unit);
    }
    VECTOR_FREE(program->packages);
    VECTOR_FREE(program->symbols);
    string_table_destroy(program->symbols_by_name);
    pool_destroy(program->pool);
}

struct function_analysis *analysis_of_symbol(const struct program_symbol *symbol)
{
    return symbol->package->analysis->by_symbol[symbol->symbol->index];
}

const struct graph *graph_of(struct program_symbol *symbol)
{
    const struct flow_package *package = symbol->package;
    if (!symbol->graph)
        symbol->graph = solve(package->unit, symbol->symbol->body,
                              &package->analysis->settings->limits, package->callees);
    return symbol->graph;
}

struct allocation *allocation_at(const struct function_analysis *function, uint32_t call)
{
    VECTOR_EACH (allocation, function->allocations)
        if (allocation->call == call)
            return allocation;
    return NULL;
}

bool barrier_is_removed(const struct function_analysis *function, uint32_t barrier)
{
    VECTOR_EACH (removed, function->removed_barriers)
        if (*removed == barrier)
            return true;
    return false;
}
