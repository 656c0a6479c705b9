/* The plugin's arguments: what each sets, and what the user is told of a bad one.  */

#include "passes/settings.h"
#include "testsuite/unit/unit_test.h"

#include <stdio.h>

static struct settings with(const char *key, const char *value)
{
    struct settings settings = default_settings();
    assert_null(settings_apply(&settings, key, value));
    return settings;
}

static void defaults_report_nothing_and_promote_everywhere(void **state)
{
    (void)state;
    struct settings settings = default_settings();
    assert_false(settings.message_level || settings.dump || settings.json_directory);
    assert_false(settings.check || settings.report_only);
    assert_int_equal(settings.bisect_low, 0);
    assert_int_equal(settings.bisect_high, UINT32_MAX);
}

static void each_argument_sets_its_field(void **state)
{
    (void)state;
    assert_int_equal(with("m", NULL).message_level, 1);
    assert_int_equal(with("m", "1").message_level, 1);
    assert_int_equal(with("m", "2").message_level, 2);
    assert_int_equal(with("dump", NULL).dump, DUMP_VERDICTS);
    assert_int_equal(with("dump", "details").dump, DUMP_DETAILS);
    assert_int_equal(with("dump", "graph").dump, DUMP_GRAPH);
    assert_string_equal(with("json", "a földer").json_directory, "a földer");
    assert_true(with("check", NULL).check);
    assert_true(with("report-only", NULL).report_only);
    assert_int_equal(with("frame-limit", "0").frame_limit, 0);
    assert_int_equal(with("frame-limit", "1048576").frame_limit, 1048576);
    assert_int_equal(with("clone-growth", "100").clone_growth, 100);
    assert_int_equal(with("bisect", "0000001f-FFFFFFFE").bisect_low, 0x1f);
    assert_int_equal(with("bisect", "0000001f-FFFFFFFE").bisect_high, 0xfffffffe);
    with("stamp", "anything");
}

static void assert_refused(const char *problem, const char *key, const char *value)
{
    struct settings settings = default_settings();
    char *message = settings_apply(&settings, key, value);
    if (!message)
        fail_msg("%s=%s was accepted", key, value ? value : "(nothing)");
    char opening[100];
    snprintf(opening, sizeof opening, "%s argument '%s%s%s'", problem, key, value ? "=" : "",
             value ? value : "");
    assert_non_null(strstr(message, opening));
    char *help = settings_help();
    assert_non_null(strstr(help, "frame-limit=BYTES"));
    assert_non_null(strstr(message, help));
    free(help);
    free(message);
}

static void a_bad_argument_is_named_beside_the_valid_ones(void **state)
{
    (void)state;
    assert_refused("unknown", "frame_limit", "8");
    assert_refused("unknown", "%s%n", NULL);
    assert_refused("unknown", "", NULL);
    static const char *const malformed[][2] = {
        {"m", "3"},
        {"m", ""},
        {"dump", "everything"},
        {"json", NULL},
        {"json", ""},
        {"check", "0"},
        {"report-only", "no"},
        {"frame-limit", NULL},
        {"frame-limit", ""},
        {"frame-limit", "-1"},
        {"frame-limit", " 8"},
        {"frame-limit", "4k"},
        {"frame-limit", "ff"},
        {"frame-limit", "1048577"},
        {"frame-limit", "18446744073709551616"},
        {"clone-growth", "101"},
        {"bisect", NULL},
        {"bisect", "10"},
        {"bisect", "10-"},
        {"bisect", "-10"},
        {"bisect", "20-10"},
        {"bisect", "0-100000000"},
        {"bisect", "1-2-3"},
        {"stamp", NULL},
    };
    for (size_t index = 0; index < sizeof malformed / sizeof *malformed; index++)
        assert_refused("malformed", malformed[index][0], malformed[index][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_report_nothing_and_promote_everywhere),
        cmocka_unit_test(each_argument_sets_its_field),
        cmocka_unit_test(a_bad_argument_is_named_beside_the_valid_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
