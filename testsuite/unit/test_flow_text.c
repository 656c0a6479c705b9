/* The text form: what is printed reads back the same, and every model can be read.  */

#include "testsuite/unit/flow_program.h"
#include "testsuite/unit/random.h"
#include "testsuite/unit/random_program.h"
#include "testsuite/unit/unit_test.h"

enum { RANDOM_PROGRAMS = 150 };

static const char model_text[] =
#include "models.inc"
    ;

static struct flow_definition first_definition(struct flow_unit *unit, const char *text)
{
    struct flow_definition definition;
    assert_true(flow_next_definition(unit->pool, &text, text + strlen(text), &definition));
    return definition;
}

/* Gives null if the text is refused.  */
static const char *reprinted(struct flow_unit *unit, const char *text)
{
    struct flow_definition definition = first_definition(unit, text);
    const struct flow_table *table = flow_parse_table(unit, &definition);
    const struct flow_function *function = flow_parse_function(unit, &definition);
    char *printed = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&printed, &length);
    if (table)
        flow_print_table(stream, flow_intern(unit, definition.name), table);
    if (function)
        flow_print_function(stream, unit, function);
    fclose(stream);
    const char *copy = length ? pool_string(unit->pool, printed, length) : NULL;
    free(printed);
    return copy;
}

static void every_construct_reads_back_as_written(void **state)
{
    static const char *const texts[] = {
        "function p.f arguments 2 words 3 arena 0 16 arena 3 0 reenters parks overrides\n"
        " block 0\n v2 = parameter 1.2\n v3 = parameter closure\n v4 = new group 3 inert\n"
        " v5 = new local\n v6 = symbol p.T..d\n v7 = copy v2-8\n v8 = load v3+8%16\n block 1\n"
        " store v4%1 unknown\n move v4 v5\n escape v7 note p.g\n escape v7 panic\n format v8\n"
        " lend v8 formatted\n v9 = new box\n call v8 method with 0.0 v9\n"
        " hold v8\n use v6\n barrier v4+8\n call v8 with closure v3 gives 0.1 v10\n"
        " call @p.g arguments 1 words 0 with 0.0 nil size 24\n return 0.1 v10+8\n block 2\n"
        " edge 0 1\n edge 1 1\nend\n",
        "table p.T..d all-words all-methods\n 0 p.T..d\n 8 unknown\n 268435464 p.T.M\nend\n",
        "table p.handlers\n 8%16 p.f\n 0%8 unknown\nend\n",
    };
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++) {
        const char *printed = reprinted(*state, texts[index]);
        assert_string_equal(printed ? printed : "refused", texts[index]);
    }
}

static void words_follow_the_target(void **state)
{
    static const char text[] = "function f\n p = load p+1w%2w # a comment\n\nend\n";
    assert_string_equal(reprinted(*state, text), "function f\n v2 = load v2+8%16\nend\n");
    struct flow_unit *narrow = flow_unit_create(4);
    assert_string_equal(reprinted(narrow, text), "function f\n v2 = load v2+4%8\nend\n");
    flow_unit_destroy(narrow);
}

static void malformed_lines_are_refused(void **state)
{
    static const char *const lines[] = {
        "p =",           "p = copy",        "p = copy q r",       "nil = copy p",
        "p = copy q+",   "p = copy q%-8",   "p = copy +8",        "p = copy q+9999999999999999999",
        "p = frob q",    "p = new group 4", "p = parameter -1",   "p = parameter 0.16",
        "store p",       "escape p",        "escape p no-reason", "return p",
        "block 1",       "edge 0 0",        "call @g with 0",     "call @g gives 0 unknown",
        "call @g size x"};
    struct flow_unit *unit = *state;
    for (size_t index = 0; index < sizeof lines / sizeof *lines; index++)
        if (reprinted(unit, pool_format(unit->pool, "function f\n %s\nend\n", lines[index])))
            fail_msg("`%s` was accepted", lines[index]);
    assert_null(reprinted(unit, "function f arena 4 0\nend\n"));
    assert_null(reprinted(unit, "table t\n 0\nend\n"));
    assert_null(reprinted(unit, "table t\n 0%x f\nend\n"));
}

/* The reader numbers variables as it meets them, so the printed text settles after one trip.  */
static void assert_round_trip(struct flow_unit *unit, const struct flow_function *function)
{
    char *text = function_text(unit, function);
    struct flow_definition definition = first_definition(unit, text);
    const struct flow_function *read = flow_parse_function(unit, &definition);
    assert_non_null(read);
    assert_memory_equal(&read->signature, &function->signature, sizeof read->signature);
    assert_memory_equal(&read->entry, &function->entry, sizeof read->entry);
    assert_true(read->reenters == function->reenters && read->parks == function->parks);
    assert_int_equal(read->operations.count, function->operations.count);
    for (uint32_t index = 0; index < read->operations.count; index++) {
        const struct flow_operation *before = &function->operations.items[index];
        const struct flow_operation *after = &read->operations.items[index];
        assert_true(before->opcode == after->opcode && before->reason == after->reason);
        assert_true(before->index == after->index || before->opcode == FLOW_BARRIER);
        assert_true(flow_offsets_equal(before->source.at, after->source.at));
        assert_true(flow_offsets_equal(before->address.at, after->address.at));
    }
    const char *settled = reprinted(unit, text);
    assert_string_equal(reprinted(unit, settled), settled);
    free(text);
}

static void random_bodies_and_their_summaries_read_back(void **state)
{
    (void)state;
    struct seeds seeds = chosen_seeds(RANDOM_PROGRAMS);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        char *text = random_program(seed, seed % 2 ? STYLE_PLAIN : STYLE_ALL_LIMITS_LOW);
        struct flow_program *program = flow_program_create(text);
        VECTOR_EACH (symbol, program->symbols) {
            const struct function_analysis *function = analysis_of_symbol(*symbol);
            if (!function)
                continue;
            assert_round_trip((*symbol)->package->unit, function->body);
            assert_round_trip((*symbol)->package->unit, function->summary);
        }
        flow_program_destroy(program);
        free(text);
    }
}

/* A misspelt variable would parse, and quietly point nowhere.  */
static void assert_model_is_whole(struct pool *pool, const struct flow_function *model)
{
    bool *is_set = POOL_NEW(pool, bool, model->variables.count);
    uint32_t groups = 0;
    VECTOR_EACH (operation, model->operations) {
        is_set[operation->target] = true;
        if (operation->opcode == FLOW_NEW && model->objects.items[operation->index].group != NONE)
            groups |= 1U << model->objects.items[operation->index].group;
        if (operation->opcode == FLOW_PARAMETER && operation->index != FLOW_CLOSURE_SLOT)
            assert_true(FLOW_SLOT_ARGUMENT(operation->index) < model->signature.arguments);
    }
    VECTOR_EACH (call, model->calls)
        for (uint32_t result = 0; result < call->result_count; result++)
            is_set[call->results[result].value.variable] = true;
    for (uint32_t variable = FLOW_FIRST_VARIABLE; variable < model->variables.count; variable++)
        if (!is_set[variable])
            fail_msg("%s uses a variable that it never sets", model->symbol->name);
    assert_int_equal(groups, model->entry.groups);
    assert_int_not_equal(model->signature.arguments, NONE);
}

static void every_model_parses(void **state)
{
    struct flow_unit *unit = *state;
    const char *end = model_text + strlen(model_text);
    const char *cursor = model_text;
    uint32_t headings = 0;
    for (const char *line; (line = next_line(unit->pool, &cursor, end));)
        headings += has_prefix(line, "function ");
    struct flow_definition definition;
    for (cursor = model_text; flow_next_definition(unit->pool, &cursor, end, &definition);) {
        struct flow_function *model = flow_parse_function(unit, &definition);
        if (!model || model->symbol->body)
            fail_msg("%s does not parse, or has two models", definition.name);
        flow_define(unit, model);
        assert_model_is_whole(unit->pool, model);
        assert_round_trip(unit, model);
    }
    assert_int_not_equal(headings, 0);
    assert_int_equal(unit->bodies.count, headings);
}

static int set_up(void **state)
{
    *state = flow_unit_create(8);
    return 0;
}

static int tear_down(void **state)
{
    flow_unit_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_construct_reads_back_as_written),
        cmocka_unit_test(words_follow_the_target),
        cmocka_unit_test(malformed_lines_are_refused),
        cmocka_unit_test(random_bodies_and_their_summaries_read_back),
        cmocka_unit_test(every_model_parses),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
