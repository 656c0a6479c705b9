/* Reads the text form of the flow IR.  The text may come from a damaged file, so every number is
   checked, and a function that parses is safe to analyse.  */

#include "passes/flow_text.h"

#include <stdlib.h>
#include <string.h>

enum { NUMBER_LIMIT = 1 << 30 };

struct parser {
    struct flow_unit *unit;
    struct flow_function *function;
    /* The function's variables by name, each as its address in the scratch pool.  */
    struct string_table *variables;
    struct pool *scratch;
    /* The rest of the text and of the line, for strtok_r.  */
    char *lines, *words;
    char *word;
    bool failed;
};

static const char *line_end(const char *line, const char *end)
{
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

static bool starts_with(const char *line, const char *end, const char *prefix)
{
    return (size_t)(end - line) >= strlen(prefix) && memcmp(line, prefix, strlen(prefix)) == 0;
}

bool flow_next_definition(struct pool *pool, const char **cursor, const char *end,
                          struct flow_definition *definition)
{
    while (*cursor < end) {
        const char *line = *cursor;
        *cursor = line_end(line, end);
        definition->is_table = starts_with(line, end, "table ");
        if (!definition->is_table && !starts_with(line, end, "function "))
            continue;
        const char *last = memmem(line, (size_t)(end - line), "\nend\n", strlen("\nend\n"));
        if (!last)
            return false;
        const char *name = line + strlen(definition->is_table ? "table " : "function ");
        definition->name = pool_string(pool, name, strcspn(name, " \n"));
        definition->start = line;
        definition->end = last + strlen("\nend\n");
        /* Several headings in a row share one body.  */
        if (!starts_with(*cursor, end, "function "))
            *cursor = definition->end;
        return true;
    }
    return false;
}

static void advance(struct parser *parser)
{
    parser->word = strtok_r(NULL, " ", &parser->words);
    if (parser->word && parser->word[0] == '#')
        parser->word = NULL;
}

static bool start_line(struct parser *parser, char *text)
{
    char *line = strtok_r(text, "\n", &parser->lines);
    if (!line || parser->failed)
        return false;
    parser->words = line;
    advance(parser);
    return true;
}

static char *take(struct parser *parser)
{
    static char missing[1];
    char *word = parser->word;
    if (!word) {
        parser->failed = true;
        return missing;
    }
    advance(parser);
    return word;
}

static bool accept(struct parser *parser, const char *word)
{
    if (!parser->word || strcmp(parser->word, word) != 0)
        return false;
    advance(parser);
    return true;
}

/* A number that ends in `w` counts words.  */
static int64_t scan_number(struct parser *parser, char **text)
{
    char *start = *text;
    int64_t number = strtoll(start, text, 10);
    if (*text == start || number > NUMBER_LIMIT || number < -NUMBER_LIMIT) {
        parser->failed = true;
        return 0;
    }
    if (**text != 'w')
        return number;
    ++*text;
    return number * parser->unit->word_size;
}

static uint32_t scan_below(struct parser *parser, char **text, uint32_t bound)
{
    int64_t number = scan_number(parser, text);
    if (number >= 0 && number < bound)
        return (uint32_t)number;
    parser->failed = true;
    return 0;
}

static uint32_t parse_below(struct parser *parser, uint32_t bound)
{
    char *text = take(parser);
    uint32_t number = scan_below(parser, &text, bound);
    parser->failed |= *text != '\0';
    return number;
}

static uint32_t parse_slot(struct parser *parser)
{
    if (accept(parser, "closure"))
        return FLOW_CLOSURE_SLOT;
    char *text = take(parser);
    uint32_t argument = scan_below(parser, &text, FLOW_SLOT_ARGUMENT(FLOW_CLOSURE_SLOT));
    uint32_t word = 0;
    if (*text == '.') {
        text++;
        word = scan_below(parser, &text, VALUE_WORD_LIMIT);
    }
    parser->failed |= *text != '\0';
    return FLOW_SLOT(argument, word);
}

static uint32_t name_variable(struct parser *parser, const char *text, size_t length)
{
    const char *name = pool_string(parser->scratch, text, length);
    if (strcmp(name, "nil") == 0)
        return FLOW_NIL;
    if (strcmp(name, "unknown") == 0)
        return FLOW_UNKNOWN;
    uint32_t *variable = string_table_get(parser->variables, name);
    if (!variable) {
        variable = POOL_NEW(parser->scratch, uint32_t, 1);
        *variable = flow_add_variable(parser->function, NULL);
        string_table_put(parser->variables, name, variable);
    }
    return *variable;
}

static uint32_t name_target(struct parser *parser, const char *name)
{
    uint32_t variable = name_variable(parser, name, strlen(name));
    parser->failed |= variable < FLOW_FIRST_VARIABLE;
    return variable;
}

/* Reads the rest of a word, which may give OFFSET a stride.  */
static struct flow_offset scan_stride(struct parser *parser, char *text, int64_t offset)
{
    uint32_t stride = 0;
    if (*text == '%') {
        text++;
        stride = scan_below(parser, &text, NUMBER_LIMIT + 1);
    }
    parser->failed |= *text != '\0';
    return flow_offset_make(offset, stride);
}

static struct flow_operand parse_operand(struct parser *parser)
{
    char *text = take(parser);
    size_t length = strcspn(text, "+-%:");
    struct flow_operand operand = flow_variable(name_variable(parser, text, length));
    text += length;
    parser->failed |= length == 0;
    if (*text == ':')
        return flow_displace(
            operand, (struct flow_offset){flow_method_offset(text + 1, strlen(text + 1)), 0});
    int64_t offset = *text == '+' || *text == '-' ? scan_number(parser, &text) : 0;
    return flow_displace(operand, scan_stride(parser, text, offset));
}

static void parse_signature(struct parser *parser, struct flow_signature *signature)
{
    if (accept(parser, "arguments"))
        signature->arguments = parse_below(parser, NUMBER_LIMIT);
    if (accept(parser, "words"))
        signature->words = parse_below(parser, NUMBER_LIMIT);
}

static struct flow_binding *parse_bindings(struct parser *parser, bool results, uint32_t *count)
{
    VECTOR(struct flow_binding) list = {0};
    while (accept(parser, results ? "gives" : "with")) {
        struct flow_binding binding = {.slot = parse_slot(parser)};
        binding.value =
            results ? flow_variable(name_target(parser, take(parser))) : parse_operand(parser);
        VECTOR_PUSH(list, binding);
    }
    *count = list.count;
    struct flow_binding *bindings = POOL_NEW(parser->unit->pool, struct flow_binding, list.count);
    for (uint32_t index = 0; index < list.count; index++)
        bindings[index] = list.items[index];
    VECTOR_FREE(list);
    return bindings;
}

static void parse_call(struct parser *parser)
{
    struct flow_call *call = flow_add_call(parser->function, 0);
    if (parser->word && parser->word[0] == '@')
        call->callee = flow_intern(parser->unit, take(parser) + 1);
    else
        call->code = parse_operand(parser);
    call->is_method = accept(parser, "method");
    parse_signature(parser, &call->signature);
    call->arguments = parse_bindings(parser, false, &call->argument_count);
    call->results = parse_bindings(parser, true, &call->result_count);
    if (accept(parser, "size")) {
        call->site.kind = SITE_NEW;
        call->site.size = parse_below(parser, NUMBER_LIMIT);
        call->site.size_is_known = call->site.fits_slot = true;
    }
}

static void parse_assignment(struct parser *parser)
{
    struct flow_operation operation = {.target = name_target(parser, take(parser))};
    parser->failed |= !accept(parser, "=");
    if (accept(parser, "new")) {
        struct flow_object *object = flow_add_object(parser->function, operation.target);
        if (accept(parser, "group"))
            object->group = parse_below(parser, GROUP_LIMIT);
        object->local = accept(parser, "local");
        object->inert = accept(parser, "inert");
        object->box = accept(parser, "box");
        return;
    }
    if (accept(parser, "parameter")) {
        operation.opcode = FLOW_PARAMETER;
        operation.index = parse_slot(parser);
    } else if (accept(parser, "symbol")) {
        operation.opcode = FLOW_SYMBOL;
        operation.index = flow_intern(parser->unit, take(parser))->index;
    } else if (accept(parser, "copy")) {
        operation.opcode = FLOW_COPY;
        operation.source = parse_operand(parser);
    } else {
        parser->failed |= !accept(parser, "load");
        operation.opcode = FLOW_LOAD;
        operation.address = parse_operand(parser);
    }
    VECTOR_PUSH(parser->function->operations, operation);
}

static bool parse_effect(struct parser *parser)
{
    static const struct {
        const char *word;
        enum flow_opcode opcode;
        bool has_address, has_source;
    } forms[] = {
        {"store", FLOW_STORE, true, true},      {"move", FLOW_MOVE, true, true},
        {"escape", FLOW_ESCAPE, false, true},   {"format", FLOW_FORMAT, false, true},
        {"hold", FLOW_HOLD, false, true},       {"return", FLOW_RETURN, false, true},
        {"lend", FLOW_LEND, false, true},       {"use", FLOW_USE, false, true},
        {"barrier", FLOW_BARRIER, true, false},
    };
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++) {
        if (!accept(parser, forms[form].word))
            continue;
        struct flow_operation *operation = flow_add_operation(parser->function, forms[form].opcode);
        if (operation->opcode == FLOW_RETURN)
            operation->index = parse_slot(parser);
        if (forms[form].has_address)
            operation->address = parse_operand(parser);
        if (forms[form].has_source)
            operation->source = parse_operand(parser);
        if (operation->opcode == FLOW_ESCAPE || operation->opcode == FLOW_LEND) {
            parser->failed |= !reason_from_code(take(parser), &operation->reason) ||
                              (operation->opcode == FLOW_LEND && operation->reason == REASON_NONE);
            if (parser->word)
                operation->detail = flow_intern(parser->unit, take(parser))->name;
        }
        return true;
    }
    return false;
}

static void parse_statement(struct parser *parser)
{
    struct flow_function *function = parser->function;
    if (accept(parser, "block")) {
        parser->failed |= parse_below(parser, NUMBER_LIMIT) != flow_add_block(function);
    } else if (accept(parser, "edge")) {
        uint32_t from = parse_below(parser, function->blocks.count);
        uint32_t to = parse_below(parser, function->blocks.count);
        VECTOR_PUSH(function->edges, (struct flow_edge){from, to});
    } else if (accept(parser, "call")) {
        parse_call(parser);
    } else if (!parse_effect(parser)) {
        parse_assignment(parser);
    }
}

static void parse_heading(struct parser *parser)
{
    struct flow_function *function = parser->function;
    parse_signature(parser, &function->signature);
    while (accept(parser, "arena")) {
        uint32_t group = parse_below(parser, GROUP_LIMIT);
        function->entry.groups |= 1U << group;
        function->entry.bytes[group] = parse_below(parser, NUMBER_LIMIT);
    }
    function->reenters = accept(parser, "reenters");
    function->parks = accept(parser, "parks");
    function->overrides = accept(parser, "overrides");
}

/* Leaves the parser after the definition's name.  */
static struct parser parser_open(struct flow_unit *unit, const struct flow_definition *definition)
{
    struct parser parser = {.unit = unit, .scratch = pool_create()};
    size_t length = (size_t)(definition->end - definition->start);
    parser.failed = memchr(definition->start, '\0', length) != NULL;
    start_line(&parser, pool_string(parser.scratch, definition->start, length));
    take(&parser);
    take(&parser);
    return parser;
}

/* Moves to the next line of the body, if there is one.  The last must have been read whole.  */
static bool next_body_line(struct parser *parser)
{
    parser->failed |= parser->word != NULL;
    while (start_line(parser, NULL))
        if (parser->word && strcmp(parser->word, "function") != 0)
            return !accept(parser, "end");
    parser->failed = true;
    return false;
}

struct flow_function *flow_parse_function(struct flow_unit *unit,
                                          const struct flow_definition *definition)
{
    struct parser parser = parser_open(unit, definition);
    parser.function = flow_function_create(unit, flow_intern(unit, definition->name));
    parser.variables = string_table_create();
    parse_heading(&parser);
    while (next_body_line(&parser))
        parse_statement(&parser);
    string_table_destroy(parser.variables);
    pool_destroy(parser.scratch);
    return parser.failed || definition->is_table ? NULL : parser.function;
}

struct flow_table *flow_parse_table(struct flow_unit *unit,
                                    const struct flow_definition *definition)
{
    size_t lines = 0;
    for (const char *line = definition->start; line < definition->end;
         line = line_end(line, definition->end))
        lines++;
    struct flow_table *table = POOL_NEW(unit->pool, struct flow_table, 1);
    table->entries = POOL_NEW(unit->pool, struct flow_table_entry, lines);

    struct parser parser = parser_open(unit, definition);
    table->all_words = accept(&parser, "all-words");
    table->all_methods = accept(&parser, "all-methods");
    while (next_body_line(&parser)) {
        struct flow_table_entry *entry = &table->entries[table->count++];
        char *text = take(&parser);
        int64_t offset = scan_number(&parser, &text);
        entry->at = scan_stride(&parser, text, offset);
        if (!accept(&parser, "unknown"))
            entry->value = flow_intern(unit, take(&parser));
    }
    pool_destroy(parser.scratch);
    return parser.failed || !definition->is_table ? NULL : table;
}
