/* The property that all else rests on: when a random program runs with its plan applied, no object
   is in use after its place has been given up, and none that escapes is on the stack.  Nor does a
   variable ever hold a pointer that the graph lacks.

   A failure prints the program, shrunk, in the form of the files in flow/.  ESCAPE_SCALE=100 makes
   the run a hundred times as long, and ESCAPE_SEED says where it starts.  */

#include "testsuite/unit/interpreter.h"
#include "testsuite/unit/random.h"
#include "testsuite/unit/random_program.h"
#include "testsuite/unit/unit_test.h"

#include <inttypes.h>

enum { PROGRAMS_OF_EACH_STYLE = 1200, RUNS_WHILE_SHRINKING = 20 };

static bool shows_fault(const char *text, uint64_t seed)
{
    struct flow_program *program = flow_program_create(text);
    struct run_counts counts = {0};
    bool shown = false;
    for (int run = 0; !program->error && !shown && run < RUNS_WHILE_SHRINKING; run++)
        shown = interpret(program, seed + run, &counts);
    flow_program_destroy(program);
    return shown;
}

/* Drops each statement without which there is still a fault.  Blocks stay, as a slot's call must
   start one.  */
static void shrink(char *text, uint64_t seed)
{
    for (size_t before = 0; before != strlen(text);) {
        before = strlen(text);
        for (size_t start = 0; text[start];) {
            size_t length = strcspn(text + start, "\n") + 1;
            char *shorter = strdup(text);
            strcpy(shorter + start, text + start + length);
            bool is_statement = text[start] == ' ' && !has_prefix(text + start, " block");
            if (is_statement && shows_fault(shorter, seed))
                strcpy(text, shorter);
            else
                start += length;
            free(shorter);
        }
    }
}

static void report_fault(char *text, uint64_t seed, const char *fault)
{
    fprintf(stderr, "seed %" PRIu64 ": %s\n", seed, fault);
    shrink(text, seed);
    fputs(text, stderr);
    fail();
}

/* Most programs must put some object on the stack, or the runs would prove little.  */
static struct run_counts run_programs(enum program_style style)
{
    struct seeds seeds = chosen_seeds(PROGRAMS_OF_EACH_STYLE);
    struct run_counts counts = {0};
    uint64_t promoting = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        char *text = random_program(seed * 4 + style, style);
        struct flow_program *program = flow_program_create(text);
        if (program->error)
            fail_msg("seed %" PRIu64 ": %s\n%s", seed, program->error, text);
        uint64_t before = counts.in_slots + counts.in_arenas + counts.in_callers_arenas;
        const char *fault = interpret(program, seed, &counts);
        if (fault)
            report_fault(text, seed, fault);
        promoting += counts.in_slots + counts.in_arenas + counts.in_callers_arenas > before;
        flow_program_destroy(program);
        free(text);
    }
    print_message("%" PRIu64 " of %" PRIu64 " programs put objects on the stack\n", promoting,
                  seeds.end - seeds.first);
    assert_true(promoting * 3 > (seeds.end - seeds.first) * 2);
    assert_true(counts.in_slots > 0 && counts.in_arenas > 0 && counts.in_callers_arenas > 0);
    assert_true(counts.arenas_emptied_in_loops > 0 && counts.removed_barriers > 0);
    assert_true(counts.devirtualised_calls > 0 && counts.deferred_calls > 0);
    assert_true(counts.sunk_objects_moved > 0 && counts.staged_arrays_moved > 0);
    return counts;
}

static void with_default_limits(void **state)
{
    (void)state;
    run_programs(STYLE_PLAIN);
}

static void with_one_limit_low(void **state)
{
    (void)state;
    run_programs(STYLE_ONE_LIMIT_LOW);
}

static void with_every_limit_low(void **state)
{
    (void)state;
    run_programs(STYLE_ALL_LIMITS_LOW);
}

static void with_summaries_sent_as_text(void **state)
{
    (void)state;
    assert_true(run_programs(STYLE_PACKAGES).imported_clone_calls > 0);
}

/* The first call of the first function gets a slot that it was rightly refused.  */
static void assert_wrong_slot_shows(const char *statements, const char *expected)
{
    char text[400];
    snprintf(text, sizeof text,
             "function f\n block 0\n out = parameter 0\n block 1\n"
             " call @runtime.newobject gives 0 p size 8\n%s block 2\n edge 0 1\n edge 1 1\n"
             " edge 1 1\n edge 1 1\n edge 1 2\nend\n",
             statements);
    struct flow_program *program = flow_program_create(text);
    struct run_counts counts = {0};
    assert_null(interpret(program, 0, &counts));
    struct verdict *verdict =
        allocation_at(analysis_of_symbol(*program->symbols.items), 0)->verdicts;
    assert_int_not_equal(verdict->placement, PLACEMENT_SLOT);
    verdict->placement = PLACEMENT_SLOT;
    const char *fault = interpret(program, 0, &counts);
    assert_non_null(fault);
    assert_non_null(strstr(fault, expected));
    flow_program_destroy(program);
}

static void the_interpreter_notices_a_wrong_plan(void **state)
{
    (void)state;
    assert_wrong_slot_shows(" return 0 p\n", "after its lifetime");
    assert_wrong_slot_shows(" use previous\n previous = copy p\n", "after its lifetime");
    assert_wrong_slot_shows(" hold p\n", "after its lifetime");
    assert_wrong_slot_shows(" escape p goroutine\n", "has escaped");
    assert_wrong_slot_shows(" store out p\n", "has escaped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interpreter_notices_a_wrong_plan),
        cmocka_unit_test(with_default_limits),
        cmocka_unit_test(with_one_limit_low),
        cmocka_unit_test(with_every_limit_low),
        cmocka_unit_test(with_summaries_sent_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
