/* Notes and layouts read from export data.  The expected sizes are those in gccgo's descriptors. */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "passes/export_data.h"
#include "passes/symbol_names.h"

static struct pool *pool;
static struct export_data *wide, *narrow;

static int set_up(void **state)
{
    (void)state;
    pool = pool_create();
    wide = export_data_create(8, 8);
    narrow = export_data_create(4, 4);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    export_data_destroy(wide);
    export_data_destroy(narrow);
    pool_destroy(pool);
    return 0;
}

/* TYPES, which ends with NULL, are numbered from 1.  */
static const char *package_text(const char *heading, const char *const *types,
                                const char *declarations)
{
    const char *sizes = "";
    const char *definitions = "";
    unsigned long count = 0;
    for (; types[count]; count++) {
        const char *definition = pool_format(pool, "type %lu %s\n", count + 1, types[count]);
        sizes = pool_format(pool, "%s %lu", sizes, (unsigned long)strlen(definition));
        definitions = pool_format(pool, "%s%s", definitions, definition);
    }
    return pool_format(pool, "v3;\n%s\ntypes %lu 1%s\n%s%schecksum 00\n", heading, count + 1, sizes,
                       definitions, declarations);
}

#define TYPES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define HEADING "package p\npkgpath p"

static void add(const char *text)
{
    export_data_add(wide, text, strlen(text));
    export_data_add(narrow, text, strlen(text));
}

/* `SIZE`, `SIZE*` if there are pointers, or `unknown`.  */
static const char *layout_text(struct export_data *data, const char *symbol)
{
    struct type_layout layout;
    if (!export_data_layout(data, symbol, &layout))
        return "unknown";
    return pool_format(pool, "%llu%s", (unsigned long long)layout.size,
                       layout.has_pointers ? "*" : "");
}

/* Each parameter as BITS/DEPTH with `o` for opaque and `f` for func, after `&` for a receiver that
   is passed by address; then the number of results.  */
static const char *notes_text(const char *symbol)
{
    const struct function_notes *notes = export_data_notes(wide, symbol);
    if (!notes)
        return "unknown";
    const char *text = notes->receiver_by_address ? "&" : "";
    for (uint32_t index = 0; index < notes->parameter_count; index++) {
        struct parameter_note note = notes->parameters[index];
        text = pool_format(pool, "%s%x/%d%s%s ", text, note.bits, note.pointer_depth,
                           note.reaches_opaque ? "o" : "", note.is_func ? "f" : "");
    }
    return pool_format(pool, "%s-> %u", text, notes->result_count);
}

static void test_layouts(void **state)
{
    (void)state;
    static const struct {
        const char *definition, *wide, *narrow;
    } cases[] = {
        {"struct { }", "0", "0"},
        {"struct { A <type -20>; B <type -4>; }", "16", "12"},
        {"struct { A <type -20>; B <type -17>; }", "12", "12"},
        {"struct { A <type -20>; B <type -18>; }", "24", "20"},
        {"struct { A <type -11>; B <type -15>; }", "16", "8"},
        {"struct { A <type -4>; E <type 3>; }", "16", "12"},
        {"struct { A <type -4>; .p.a_ <type 3>; }", "16", "12"},
        {"struct { A <type -4>; E <type 3>; .p._ <type 3>; }", "16", "12"},
        {"struct { A <type -4>; .p._ <type 3>; }", "unknown", "unknown"},
        {"struct { .p._ <type 4>; A <type -20>; }", "8", "4"},
        {"struct { A <type 3>; B <type 4>; }", "0", "0"},
        {"struct { A <type -2> \"x; }\\\"\\\\\"; ? <type 5>; }", "24*", "12*"},
        {"struct { A <type -19>; B <type -22>; }", "32*", "16*"},
        {"[3 ] <type 5>", "48*", "24*"},
        {"[3000000000 ] <type -20>", "3000000000", "unknown"},
        {"[4611686018427387904 ] <type -4>", "unknown", "unknown"},
        {"[] <type 1>", "24*", "12*"},
        {"*<type 1>", "8*", "4*"},
        {"*any", "8*", "4*"},
        {"map [<type -16>] <type 1>", "8*", "4*"},
        {"chan <- <type 1>", "8*", "4*"},
        {"(? <type 1>) <type 1>", "8*", "4*"},
        {"interface { M (); }", "16*", "8*"},
        {"struct { Self <type 1>; }", "unknown", "unknown"},
        {"struct { A <type 99>; }", "unknown", "unknown"},
        {"struct { A <type -14>; }", "unknown", "unknown"},
        {"struct { A <type -4>", "unknown", "unknown"},
    };
    for (unsigned long index = 0; index < sizeof cases / sizeof *cases; index++) {
        add(package_text(pool_format(pool, "package p\npkgpath p%lu", index),
                         TYPES("\"T\" <type 2>", cases[index].definition, "struct { }",
                               "[0 ] <type 6>", "\"Alias\" = <type -16>", "*<type -4>"),
                         ""));
        const char *symbol = pool_format(pool, "p%lu.T..d", index);
        assert_string_equal(layout_text(wide, symbol), cases[index].wide);
        assert_string_equal(layout_text(narrow, symbol), cases[index].narrow);
    }
    assert_string_equal(layout_text(wide, "p0.Alias..d"), "unknown");
    assert_string_equal(layout_text(wide, "p0.T..g"), "unknown");
    assert_string_equal(layout_text(wide, "p0.T..p"), "8*");
    assert_string_equal(layout_text(narrow, "unsafe.Pointer..d"), "4*");
}

static const char *sample(void)
{
    return package_text(
        "package p\npkgpath a.b/p\nimport q x/q \"x/q\"\nindirectimport r x/r",
        TYPES("\"T\" <type 2>\n"
              " func (t <esc:0x22> <type 3>) Get () ($ret0 <type -16>) <inl:25>\n"
              " func (t <type 3>) No ()\n"
              " func /*nointerface*/ (t <esc:0x1> <type 1>) .size () <type -11>\n"
              " func /*asm c_method */ (t <type 3>) Outside ()",
              "struct { .a.b/p.name <type -16>; }", "*<type 1>", "[] <type -16>", "()",
              "\"x/r.Handle\" <type 7>\n func (h <esc:0x9> <type 6>) Use ()",
              "struct { P <type 3>; }", "\".x/r.list\" <type 9>", "struct { Next <type 10>; }",
              "*<type 8>", "\"Größe\" <type -4>\n func (? <type 11>) Ärger ()", "\"F\" <type 5>"),
        "const C = \"func Constant ()\"\n"
        "func Depths (a <esc:0x1> <type -16>, b <type 4>, c <type 10>, d <type -11>)\n"
        "func Inline () ($ret0 <type -11>) <inl:26>\nfunc Fake ()\nchecksum 000\n"
        "func Call (f <esc:0x1> <type 12>, rest <esc:0x9> ...<type 5>) (? <type -11>, e <type "
        "-19>)\n"
        "func Join (parts <esc:0x1> ...<type -16>) <type -16>\n"
        "func /*asm c_write */ Write (p <esc:0x1> <type 3>)\n"
        "func <p2>.my_helper (p <esc:0x12> <type 99>) <type 3>\n"
        "var V <type 1>\n");
}

static void test_functions(void **state)
{
    (void)state;
    add(sample());
    assert_string_equal(notes_text("a_0b_1p.Depths"), "1/0 0/1 0/3 0/0 -> 0");
    assert_string_equal(notes_text("a_0b_1p.Call"), "1/3of 9/3o -> 2");
    assert_string_equal(notes_text("a_0b_1p.Join"), "1/1 -> 1");
    assert_string_equal(notes_text("x_1r.my__helper"), "12/3o -> 1");
    assert_string_equal(notes_text("a_0b_1p.V"), "unknown");
    assert_string_equal(notes_text(""), "unknown");
}

static void test_methods(void **state)
{
    (void)state;
    add(sample());
    assert_string_equal(notes_text("a_0b_1p.T.Get"), "22/1 -> 1");
    assert_string_equal(notes_text("a_0b_1p.T.size"), "&1/1 -> 1");
    assert_string_equal(notes_text("a_0b_1p.Gr_u00f6_u00dfe._u00c4rger"), "&0/0 -> 0");
    assert_string_equal(notes_text("x_1r.Handle.Use"), "9/1 -> 0");
    assert_string_equal(layout_text(wide, "x_1r.list..d"), "8*");
}

static void test_inline_bodies_declare_nothing(void **state)
{
    (void)state;
    add(sample());
    assert_string_equal(notes_text("a_0b_1p.Inline"), "-> 1");
    assert_string_equal(notes_text("a_0b_1p.Fake"), "unknown");
    assert_string_equal(notes_text("a_0b_1p.T.No"), "unknown");
    assert_string_equal(notes_text("a_0b_1p.Constant"), "unknown");
}

static void test_assembler_names(void **state)
{
    (void)state;
    add(sample());
    assert_string_equal(notes_text("c_method"), "0/1 -> 0");
    assert_string_equal(notes_text("c_write"), "1/1 -> 0");
    assert_string_equal(notes_text("a_0b_1p.Write"), "unknown");
    add(sample());
    assert_string_equal(notes_text("c_write"), "1/1 -> 0");
    add(package_text(HEADING, TYPES("*<type -16>"), "func /*asm c_write */ W (p <type 1>)\n"));
    assert_string_equal(notes_text("c_write"), "unknown");
}

static void test_original_beats_copy(void **state)
{
    (void)state;
    add(sample());
    assert_string_equal(notes_text("x_1r.Handle.Use"), "9/1 -> 0");
    add(package_text("package r\npkgpath x/r",
                     TYPES("\"Handle\" <type -2>\n func (h <type 1>) Use ()"),
                     "func .my_helper ()\n"));
    add(sample());
    assert_string_equal(notes_text("x_1r.Handle.Use"), "&0/0 -> 0");
    assert_string_equal(notes_text("x_1r.my__helper"), "-> 0");
    assert_string_equal(layout_text(wide, "x_1r.Handle..d"), "2");
}

static void test_joined_packages(void **state)
{
    (void)state;
    static const char text[] = "v3;\npackage a\nprefix go\nfunc F ()\nchecksum 00\n\0\0"
                               "v3;\npackage b\npkgpath b\nfunc G ()\nfunc Cut ()";
    export_data_add(wide, text, sizeof text - 1);
    assert_string_equal(notes_text("go_0a.F"), "-> 0");
    assert_string_equal(notes_text("b.G"), "-> 0");
    assert_string_equal(notes_text("b.Cut"), "unknown");
}

static void test_symbol_names(void **state)
{
    (void)state;
    static const char name[] = "9a-b_𝐀 9";
    assert_string_equal(symbol_name(pool, "s", name, strlen(name)), "s._x39a_x2db___U0001d400_b9");
    assert_null(symbol_name(pool, NULL, "\xe2\x82", 2));
    assert_null(symbol_name(pool, NULL, "", 0));
}

static void test_deep_nesting(void **state)
{
    (void)state;
    enum { DEPTH = 200000, TYPE_BYTES = 32 };
    char *sizes = POOL_NEW(pool, char, (size_t)DEPTH * 3 + 1);
    char *definitions = POOL_NEW(pool, char, (size_t)DEPTH *TYPE_BYTES + 1);
    for (unsigned long index = 0; index < DEPTH; index++) {
        stpcpy(sizes + index * 3, " 32");
        stpcpy(definitions + index * TYPE_BYTES,
               index + 1 < DEPTH
                   ? pool_format(pool, "type %06lu [1 ] <type %07lu>\n", index + 1, index + 2)
                   : pool_format(pool, "type %06lu [7 ] <type -000002>\n", index + 1));
    }
    add(pool_format(pool,
                    "v3;\n" HEADING "\ntypes %d 1%s 25\n%stype %d \"T\" <type 1>\n"
                    "func F (t <type 1>)\nchecksum 00\n",
                    DEPTH + 2, sizes, definitions, DEPTH + 1));
    assert_string_equal(layout_text(wide, "p.T..d"), "14");
    assert_string_equal(notes_text("p.F"), "0/0 -> 0");
}

static size_t next_random(uint64_t *seed, size_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

/* The copy has no byte to spare, so that the sanitizer sees any read past its end.  */
static char *mutate(const char *original, size_t *length, uint64_t *seed)
{
    if (next_random(seed, 4) == 0)
        *length = 1 + next_random(seed, *length);
    char *text = memcpy(malloc(*length), original, *length);
    for (size_t changes = 1 + next_random(seed, 4); changes > 0; changes--) {
        size_t place = next_random(seed, *length);
        size_t source = next_random(seed, *length);
        size_t room = *length - (place > source ? place : source);
        if (text[place] >= '0' && text[place] <= '9')
            text[place] = (char)('0' + next_random(seed, 10));
        else if (next_random(seed, 2) == 0)
            text[place] = (char)next_random(seed, 256);
        else
            memmove(text + place, text + source, next_random(seed, room < 16 ? room : 16));
    }
    return text;
}

static size_t count_answers(struct export_data *data)
{
    static const char *const symbols[] = {"a_0b_1p.Depths", "a_0b_1p.Call",    "a_0b_1p.T.Get",
                                          "a_0b_1p.T.size", "x_1r.Handle.Use", "c_method",
                                          "a_0b_1p.T..d",   "x_1r.list..d",    "x_1r.my__helper"};
    size_t answers = 0;
    for (size_t index = 0; index < sizeof symbols / sizeof *symbols; index++) {
        struct type_layout layout;
        const struct function_notes *notes = export_data_notes(data, symbols[index]);
        for (uint32_t parameter = 0; notes && parameter < notes->parameter_count; parameter++)
            assert_true(notes->parameters[parameter].pointer_depth <= 3);
        answers += notes || export_data_layout(data, symbols[index], &layout);
    }
    return answers;
}

static void test_mutations(void **state)
{
    (void)state;
    enum { ROUNDS = 10000 };
    const char *original = sample();
    uint64_t seed = 1;
    size_t rounds_with_answers = 0;
    for (int round = 0; round < ROUNDS; round++) {
        size_t length = strlen(original);
        char *text = mutate(original, &length, &seed);
        struct export_data *data = export_data_create(8, 8);
        export_data_add(data, text, length);
        rounds_with_answers += count_answers(data) > 0;
        export_data_destroy(data);
        free(text);
    }
    assert_in_range(rounds_with_answers, ROUNDS / 4, ROUNDS - 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_layouts),         TEST(test_functions),
        TEST(test_methods),         TEST(test_inline_bodies_declare_nothing),
        TEST(test_assembler_names), TEST(test_original_beats_copy),
        TEST(test_joined_packages), TEST(test_symbol_names),
        TEST(test_deep_nesting),    TEST(test_mutations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
