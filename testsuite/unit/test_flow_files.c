/* Runs the cases in the files of flow/.  Each starts with a line `case WHAT IT SHOWS`, and is a
   program as flow_program.h describes.  Its expectations are comments:

     call ...     # => PLACE, PLACE    one for each group that the callee allocates, or `nothing`
     barrier ...  # => removed         or `kept`
     function ... # => clone 0 2       the groups that get a hidden parameter, or `no clone`
     #| LINE                           within a function: its whole summary, after the heading

   A PLACE is `slot`, `static`, `sunk`, `caller GROUP`, `heap REASON`, or `arena BYTES` or `arena
   large` followed by `checked` and `loop HEADER` where they hold.  Every case is also run by the
   interpreter.  */

#include "testsuite/unit/interpreter.h"
#include "testsuite/unit/unit_test.h"

#include <glob.h>

enum { RUNS_OF_EACH_CASE = 20, LARGE_ARENA = 4096 };

struct checker {
    struct pool *pool;
    const struct program_symbol *symbol;
    const struct function_analysis *function;
    uint32_t expectations, failures;
};

static const char *describe_verdict(const struct checker *self, const struct verdict *verdict)
{
    switch (verdict->placement) {
    case PLACEMENT_SLOT:
        return "slot";
    case PLACEMENT_STATIC:
        return "static";
    case PLACEMENT_SUNK:
        return "sunk";
    case PLACEMENT_CALLER_ARENA:
        return pool_format(self->pool, "caller %u", verdict->group);
    case PLACEMENT_ARENA: {
        const struct arena_plan *arena = &self->function->arenas.items[verdict->arena];
        const char *size =
            arena->bytes > LARGE_ARENA ? "large" : pool_format(self->pool, "%u", arena->bytes);
        return pool_format(self->pool, "arena %s%s%s", size, arena->checked ? " checked" : "",
                           arena->loop == NONE ? ""
                                               : pool_format(self->pool, " loop %u", arena->loop));
    }
    default:
        return pool_format(self->pool, "heap %s", reason_code(verdict->reason));
    }
}

static const char *describe_call(const struct checker *self, uint32_t call)
{
    const struct allocation *allocation = allocation_at(self->function, call);
    if (!allocation)
        return "nothing";
    const char *text = "";
    EACH_GROUP (group, allocation->summary->entry.groups)
        text = pool_format(self->pool, "%s%s%s", text, *text ? ", " : "",
                           describe_verdict(self, &allocation->verdicts[group]));
    return text;
}

static const char *describe_clone(const struct checker *self)
{
    const char *text = self->function->entry.groups ? "clone" : "no clone";
    EACH_GROUP (group, self->function->entry.groups)
        text = pool_format(self->pool, "%s %u", text, group);
    return text;
}

static void expect(struct checker *self, const char *place, const char *wanted, const char *found)
{
    self->expectations++;
    if (strcmp(wanted, found) == 0)
        return;
    self->failures++;
    print_error("%s: %s\n  wanted: %s\n  found:  %s\n", self->symbol->text.name, place, wanted,
                found);
}

/* Without its first and last lines, and on one line.  */
static const char *describe_summary(const struct checker *self)
{
    char *printed = function_text(self->symbol->package->unit, self->function->summary);
    const char *cursor = strchr(printed, '\n') + 1;
    const char *end = printed + strlen(printed) - strlen("end\n");
    const char *text = "";
    for (const char *line; (line = next_line(self->pool, &cursor, end));)
        text = pool_format(self->pool, "%s%s; ", text, line);
    free(printed);
    return text;
}

static void check_function(struct checker *self)
{
    const char *cursor = self->symbol->text.start;
    const char *summary = "";
    uint32_t calls = 0;
    uint32_t barriers = 0;
    for (const char *line; (line = next_line(self->pool, &cursor, self->symbol->text.end));) {
        const char *found = "no expectation on such a line";
        if (has_prefix(line, "#| "))
            summary = pool_format(self->pool, "%s%s; ", summary, line + strlen("#| "));
        else if (has_prefix(line, "call "))
            found = describe_call(self, calls++);
        else if (has_prefix(line, "barrier "))
            found = barrier_is_removed(self->function, barriers++) ? "removed" : "kept";
        else if (has_prefix(line, "function "))
            found = describe_clone(self);
        if (strstr(line, "=> "))
            expect(self, line, strstr(line, "=> ") + strlen("=> "), found);
    }
    if (*summary)
        expect(self, "its summary", summary, describe_summary(self));
}

static void run_case(void **state)
{
    struct flow_program *program = flow_program_create(*state);
    if (program->error)
        fail_msg("%s", program->error);
    struct checker self = {.pool = program->pool};
    VECTOR_EACH (symbol, program->symbols) {
        self.symbol = *symbol;
        self.function = analysis_of_symbol(*symbol);
        if (self.function)
            check_function(&self);
    }
    struct run_counts counts = {0};
    for (uint64_t seed = 0; seed < RUNS_OF_EACH_CASE; seed++) {
        const char *fault = interpret(program, seed, &counts);
        if (fault)
            fail_msg("%s", fault);
    }
    flow_program_destroy(program);
    assert_int_not_equal(self.expectations, 0);
    assert_int_equal(self.failures, 0);
}

typedef VECTOR(struct CMUnitTest) test_vector;

static void add_cases(struct pool *pool, test_vector *tests, const char *path)
{
    FILE *stream = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!stream || getdelim(&text, &capacity, '\0', stream) < 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(stream);
    static const char heading[] = "\ncase ";
    for (const char *start = strstr(text, heading); start;) {
        start += strlen(heading);
        const char *end = strstr(start, heading);
        struct CMUnitTest *test = VECTOR_ADD(*tests);
        test->name =
            pool_format(pool, "%s: %.*s", basename(path), (int)strcspn(start, "\n"), start);
        test->test_func = run_case;
        start = strchrnul(start, '\n');
        test->initial_state =
            pool_string(pool, start, end ? (size_t)(end + 1 - start) : strlen(start));
        start = end;
    }
    free(text);
}

/* An argument is a pattern for other files to run.  */
int main(int argc, char **argv)
{
    const char *pattern = argc > 1 ? argv[1] : "testsuite/unit/flow/*.flow";
    struct pool *pool = pool_create();
    test_vector tests = {0};
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    for (size_t index = 0; index < files.gl_pathc; index++)
        add_cases(pool, &tests, files.gl_pathv[index]);
    globfree(&files);
    if (tests.count == 0)
        fprintf(stderr, "no case in %s\n", pattern);
    bool failed = tests.count == 0 ||
                  _cmocka_run_group_tests(pattern, tests.items, tests.count, NULL, NULL) != 0;
    VECTOR_FREE(tests);
    pool_destroy(pool);
    return failed;
}
