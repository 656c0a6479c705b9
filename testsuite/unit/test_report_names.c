/* Names and text as reports show them.  */

#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/symbol_names.h"
#include "testsuite/unit/unit_test.h"

#include <string.h>

static void decoding_undoes_encoding(void **state)
{
    (void)state;
    static const char *const paths[] = {"main", "a.b/c_d-e", "9größe", "世界/𝔘"};
    struct pool *pool = pool_create();
    for (size_t index = 0; index < sizeof paths / sizeof *paths; index++)
        assert_string_equal(
            decode_symbol(pool, symbol_name(pool, NULL, paths[index], strlen(paths[index]))),
            paths[index]);
    pool_destroy(pool);
}

static void functions_are_named_as_in_go(void **state)
{
    (void)state;
    struct pool *pool = pool_create();
    assert_string_equal(function_name(pool, "a_1b.T.M..func1@a_1b"), "a/b.T.M.func1");
    assert_string_equal(function_name(pool, "p.F..r"), "p.F");
    assert_string_equal(function_name(pool, "p..import"), "p.init");
    assert_string_equal(short_function_name(pool, "a_0b.T.m__n"), "T.m_n");
    assert_null(function_name(pool, "p.go..thunk0"));
    assert_null(function_name(pool, "p.T..eq"));
    assert_null(function_name(pool, "p.T.M_0_0stub2"));
    assert_null(function_name(pool, "p.T.M..stub"));
    pool_destroy(pool);
}

static void stray_bytes_are_replaced(void **state)
{
    (void)state;
    struct pool *pool = pool_create();
    assert_string_equal(valid_text(pool, "é世𝔘"), "é世𝔘");
    assert_string_equal(valid_text(pool, "é\xe4\xb8"), "é\ufffd\ufffd");
    /* Overlong, a surrogate, and past the last character.  */
    assert_string_equal(valid_text(pool, "\xc0\x80"), "\ufffd\ufffd");
    assert_string_equal(valid_text(pool, "\xed\xa0\x80"), "\ufffd\ufffd\ufffd");
    assert_string_equal(valid_text(pool, "\xf4\x90\x80\x80"), "\ufffd\ufffd\ufffd\ufffd");
    pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decoding_undoes_encoding),
        cmocka_unit_test(functions_are_named_as_in_go),
        cmocka_unit_test(stray_bytes_are_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
