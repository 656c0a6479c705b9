/* The lexer, the loose parser and the spelling of expressions.  */

#include "passes/source_expressions.h"
#include "passes/source_text.h"
#include "testsuite/unit/unit_test.h"

#include <string.h>

struct parsed {
    struct pool *pool;
    struct token_list list;
};

static struct parsed parse(const char *text)
{
    struct parsed parsed = {.pool = pool_create()};
    parsed.list = source_tokenize(parsed.pool, "a.go", text);
    source_parse(parsed.pool, parsed.list.tokens.items);
    return parsed;
}

static void release(struct parsed parsed)
{
    token_list_free(&parsed.list);
    pool_destroy(parsed.pool);
}

static const struct token *find(struct parsed parsed, const char *text)
{
    VECTOR_EACH (token, parsed.list.tokens)
        if (token_is(token, text))
            return token;
    fail_msg("no token %s", text);
    return NULL;
}

static void expressions_are_spelt_as_gc_spells_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a+b*-c", "a + b * -c"},
        {"f( a,\n\tb, // note\n)", "f(a, b)"},
        {"&pkg.T{a: {1}}", "&pkg.T{...}"},
        {"[]struct{a int}{}", "[]struct { a int }{}"},
        {"make(map[string]func(int) error,n)", "make(map[string]func(int) error, n)"},
        {"make(chan<- []*T)", "make(chan<- []*T)"},
        {"g(func(a int) (b int) { return })[1:]", "g(func literal)[1:]"},
        {"[]byte(`a\r\n\"\\`)", "([]byte)(\"a\\n\\\"\\\\\")"},
        {"v.(*T).f - 1e+3 - 0x1e+3", "v.(*T).f - 1e+3 - 0x1e + 3"},
        {"<-c", "<-c"},
        {"'\\''|'\"'", "'\\'' | '\"'"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        struct pool *pool = pool_create();
        struct parsed parsed = parse(pool_format(pool, "func F() { x = %s }", cases[index][0]));
        assert_string_equal(source_text(pool, find(parsed, "=")->owner->last_child),
                            cases[index][1]);
        release(parsed);
        pool_destroy(pool);
    }
}

static void a_block_is_not_a_literal(void **state)
{
    (void)state;
    struct parsed parsed = parse("func F() { if v := (T{}); v == w { for range []U{} { } } }");
    assert_int_equal(source_head(find(parsed, "T"))->kind, SYNTAX_COMPOSITE);
    assert_int_equal(source_head(find(parsed, "w"))->kind, SYNTAX_NAME);
    assert_int_equal(source_head(find(parsed, "U"))->kind, SYNTAX_COMPOSITE);
    release(parsed);
}

static void signatures_have_names_only_where_they_give_them(void **state)
{
    (void)state;
    struct parsed named = parse("func (r *T) M(a int) (b, c []int) {}");
    assert_true(token_is(source_receiver(find(named, "func")), "r"));
    assert_true(token_is(source_result(find(named, "func"), 1), "c"));
    release(named);
    struct parsed unnamed = parse("func (T) M(a int) (pkg.B, C) {}");
    assert_null(source_receiver(find(unnamed, "func")));
    assert_null(source_result(find(unnamed, "func"), 0));
    release(unnamed);
}

static void positions_follow_line_directives(void **state)
{
    (void)state;
    struct parsed parsed = parse("a `\n` /*\n*/\tb\n //line no:9\nc\n//line x.y:7:3\r\n\xc3\xa9 d");
    assert_int_equal(find(parsed, "b")->at.line, 3);
    assert_int_equal(find(parsed, "b")->at.column, 4);
    assert_int_equal(find(parsed, "c")->at.line, 5);
    assert_string_equal(find(parsed, "d")->at.file, "x.y");
    assert_int_equal(find(parsed, "d")->at.line, 7);
    assert_int_equal(find(parsed, "d")->at.column, 4);
    release(parsed);
}

static void use_every_token(const char *text)
{
    struct parsed parsed = parse(text);
    struct source_files none = {0};
    struct operand_clues clues = {.count = 1, .from_end = NONE, .variable = "a"};
    VECTOR_EACH (token, parsed.list.tokens) {
        const struct syntax *found[] = {
            source_head(token), source_concatenation(token),
            source_boxed_operand(&none, token, &clues, token->at, false)};
        for (size_t index = 0; index < sizeof found / sizeof(struct syntax *); index++)
            if (found[index])
                assert_null(strchr(source_text(parsed.pool, found[index]), '\n'));
        source_receiver(token);
        source_result(token, 0);
    }
    release(parsed);
}

/* A file can change between the compiler's reading and ours.  */
static void any_text_is_accepted(void **state)
{
    (void)state;
    static const char *const pieces[] = {
        "(", ")",  "[", "]",  "{",     "}",       "a",    " ",    "\n",   ",",  ".",  "=",
        "+", "<-", "*", "\"", "func ", "struct ", "if ",  "var ", "map ", "/*", "//", "`",
        ":", ";",  "1", "\\", "&",     "return ", "\xff", "'",    "new",  "..."};
    enum { PIECES = sizeof pieces / sizeof *pieces, LENGTH = 24, DEPTH = 1000 };
    char text[DEPTH * sizeof "func(){" + 1];
    for (uint64_t seed = 0; seed < 5000; seed++) {
        char *end = text;
        for (uint64_t place = 0; place < LENGTH; place++)
            end = stpcpy(end, pieces[flow_hash(seed, place) % PIECES]);
        use_every_token(text);
    }
    static const char *const nested[] = {"(", "{", "f(", "T{", "&", "func(){", "func() "};
    for (size_t index = 0; index < sizeof nested / sizeof *nested; index++) {
        char *end = text;
        for (int depth = 0; depth < DEPTH; depth++)
            end = stpcpy(end, nested[index]);
        use_every_token(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_are_spelt_as_gc_spells_them),
        cmocka_unit_test(a_block_is_not_a_literal),
        cmocka_unit_test(signatures_have_names_only_where_they_give_them),
        cmocka_unit_test(positions_follow_line_directives),
        cmocka_unit_test(any_text_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
