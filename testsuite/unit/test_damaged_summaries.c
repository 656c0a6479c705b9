/* Summary sections and flow IR that have been damaged.  What does not parse is ignored, and what
   does is analysed, with the sanitizers watching.  ESCAPE_SCALE and ESCAPE_SEED lengthen the run.
 */

#include "testsuite/unit/flow_program.h"
#include "testsuite/unit/random.h"
#include "testsuite/unit/random_program.h"
#include "testsuite/unit/unit_test.h"

enum { PROGRAMS = 100, DAMAGED_COPIES = 12, SPARE_BYTES = 4096 };

static const char library[] = "package lib\n"
                              "function lib.reads\n block 0\n value = parameter 0\nend\n";
static const char importer[] = "function f\n block 0\n"
                               " call @runtime.newobject gives 0 value size 8\n"
                               " call @lib.reads with 0 value\nend\n";

/* In memory of exactly its size, so that a read past the end shows.  */
struct bytes {
    char *data;
    size_t length;
};

static struct bytes bytes_copy(const char *data, size_t length)
{
    return (struct bytes){memcpy(malloc(length), data, length), length};
}

/* The section of the last package in TEXT if FROM_END is 1, and so on.  */
static struct bytes section_of(const char *text, uint32_t from_end)
{
    struct flow_program *program = flow_program_create(text);
    assert_null(program->error);
    struct summary_section section =
        program->packages.items[program->packages.count - from_end]->section;
    struct bytes copy = bytes_copy(section.text, section.length);
    flow_program_destroy(program);
    return copy;
}

/* The importer's object stays on the stack only if the library's summary was believed.  */
static const char *assert_import(const char *data, size_t length, bool believed)
{
    struct bytes section = bytes_copy(data, length);
    struct flow_program *program = flow_program_importing(importer, section.data, section.length);
    const struct flow_package *package = *program->packages.items;
    assert_int_equal(allocation_at(package->analysis->functions, 0)->verdicts->placement,
                     believed ? PLACEMENT_SLOT : PLACEMENT_HEAP);
    assert_int_equal(package->imports->packages.count > 0 &&
                         package->imports->packages.items[0]->used,
                     believed);
    const char *problem = package->import_problem;
    flow_program_destroy(program);
    free(section.data);
    return problem;
}

static void a_section_that_is_cut_or_changed_anywhere_is_ignored(void **state)
{
    (void)state;
    struct bytes section = section_of(library, 1);
    assert_null(assert_import(section.data, section.length, true));
    for (size_t length = 1; length < section.length; length++)
        assert_non_null(assert_import(section.data, length, false));
    for (size_t index = 0; index < section.length; index++) {
        section.data[index] ^= 0x40;
        assert_non_null(assert_import(section.data, section.length, false));
        section.data[index] ^= 0x40;
    }
    assert_string_equal(assert_import(section.data, section.length - 1, false), "it is truncated");
    section.data[strlen(SUMMARY_MAGIC " ")]++;
    assert_string_equal(assert_import(section.data, section.length, false),
                        "it is of another version");
    free(section.data);
}

static void a_section_of_the_first_version_is_used(void **state)
{
    (void)state;
    struct bytes section = section_of(library, 1);
    section.data[strlen(SUMMARY_MAGIC " ")] = '1';
    assert_null(assert_import(section.data, section.length, true));
    free(section.data);
}

static void a_linked_section_has_a_block_for_each_object(void **state)
{
    (void)state;
    struct bytes wanted = section_of(library, 1);
    char both[SPARE_BYTES];
    int length = snprintf(both, sizeof both, "%.*s%.*s", (int)wanted.length, wanted.data,
                          (int)wanted.length, wanted.data);
    assert_null(assert_import(both, length, true));
    assert_string_equal(assert_import(both, length - 1, true), "it is truncated");
    free(wanted.data);
}

static void splice(struct bytes *text, size_t start, size_t end, const char *with, size_t length)
{
    struct bytes result = {NULL, text->length - (end - start) + length};
    result.data = malloc(result.length);
    memcpy(mempcpy(mempcpy(result.data, text->data, start), with, length), text->data + end,
           text->length - end);
    free(text->data);
    *text = result;
}

/* A random word or line, without the separator that ends it.  */
static void pick_piece(uint64_t *random, const struct bytes *text, const char *separators,
                       size_t *start, size_t *end)
{
    *start = *end = random_below(random, text->length + 1);
    while (*start > 0 && !strchr(separators, text->data[*start - 1]))
        --*start;
    while (*end < text->length && !strchr(separators, text->data[*end]))
        ++*end;
}

/* Most changes keep to the grammar, as only text that parses gets as far as the analysis.  */
static void damage_once(uint64_t *random, struct bytes *text)
{
    static const char *const words[] = {"nil",
                                        "unknown",
                                        "closure",
                                        "0",
                                        "3",
                                        "-1",
                                        "65534.15",
                                        "1073741823",
                                        "1073741824w",
                                        "v2+1073741824",
                                        "v3-1073741824w%7",
                                        "v2%1073741824",
                                        "f0",
                                        "t0",
                                        "@f0",
                                        "end",
                                        ""};
    static const char *const lines[] = {
        " move v2 v3",
        " v2 = new group 3",
        " v3 = new local inert",
        " v2 = symbol f0..f",
        " call @f0 with 0 v2 gives 0 v2 size 8",
        " call v2",
        " call nil gives 0 v3 gives 0 v3",
        " hold v2",
        " barrier v2",
        " store nil v2",
        " v2 = load nil",
        " v2 = copy v2+1",
        " v2 = parameter 0",
        " block 0",
        "end",
        "function f0",
        "package other",
        "end\nfunction runtime.newobject arena 1 1073741823 overrides",
        ""};
    uint32_t kind = random_below(random, 8);
    const char *separators = kind < 3 ? " \n" : "\n";
    size_t start = 0;
    size_t end = 0;
    pick_piece(random, text, separators, &start, &end);
    if (kind == 0 || kind == 3 || kind == 4) {
        size_t other_start = 0;
        size_t other_end = 0;
        pick_piece(random, text, separators, &other_start, &other_end);
        splice(text, start, end, text->data + other_start, other_end - other_start);
    } else if (kind == 7) {
        char byte = (char)random_below(random, 256);
        splice(text, start + (end - start) / 2, end, &byte, 1);
    } else {
        const char *piece = kind < 3 ? words[random_below(random, sizeof words / sizeof *words)]
                                     : lines[random_below(random, sizeof lines / sizeof *lines)];
        splice(text, start, end, piece, strlen(piece));
    }
}

static struct bytes damaged(uint64_t *random, const char *data, size_t length)
{
    struct bytes text = bytes_copy(data, length);
    for (uint32_t left = 1 + random_below(random, 3); left > 0; left--)
        damage_once(random, &text);
    return text;
}

/* Puts a heading with the right length and digest before a block.  */
static void seal(struct bytes *block)
{
    char digest[SUMMARY_DIGEST_LENGTH + 1];
    summary_digest(block->data, block->length, digest);
    char heading[SPARE_BYTES];
    int length = snprintf(heading, sizeof heading, SUMMARY_MAGIC " %d %zu %s\n", SUMMARY_VERSION,
                          block->length, digest);
    splice(block, 0, 0, heading, length);
}

/* Tells whether any of the section was used.  */
static bool import_damaged(uint64_t *random, const char *last_package, struct bytes section)
{
    bool sealed = !one_in(random, 6);
    size_t heading = sealed ? strcspn(section.data, "\n") + 1 : 0;
    struct bytes copy = damaged(random, section.data + heading, section.length - heading);
    if (sealed)
        seal(&copy);
    struct flow_program *program = flow_program_importing(last_package, copy.data, copy.length);
    assert_null(program->error);
    const struct flow_package *package = *program->packages.items;
    assert_true(!sealed || !package->import_problem);
    bool used = false;
    VECTOR_EACH (imported, package->imports->packages)
        used |= (*imported)->used;
    flow_program_destroy(program);
    free(copy.data);
    return used;
}

static void damage_behind_a_valid_digest_is_harmless(void **state)
{
    (void)state;
    struct seeds seeds = chosen_seeds(PROGRAMS);
    uint64_t used = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        uint64_t random = random_state(seed);
        char *text = random_program(seed, STYLE_PACKAGES);
        struct bytes section = section_of(text, 2);
        for (int copy = 0; copy < DAMAGED_COPIES; copy++)
            used += import_damaged(&random, strstr(text, "package main\n"), section);
        free(section.data);
        free(text);
    }
    assert_true(used * 3 > (seeds.end - seeds.first) * DAMAGED_COPIES);
}

static void any_body_that_parses_can_be_planned(void **state)
{
    (void)state;
    struct seeds seeds = chosen_seeds(PROGRAMS);
    uint64_t planned = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        uint64_t random = random_state(seed);
        char *text = random_program(seed, STYLE_PLAIN);
        for (int count = 0; count < DAMAGED_COPIES; count++) {
            struct bytes copy = damaged(&random, text, strlen(text));
            splice(&copy, copy.length, copy.length, "", 1);
            struct flow_program *program = flow_program_create(copy.data);
            planned += !program->error;
            flow_program_destroy(program);
            free(copy.data);
        }
        free(text);
    }
    assert_true(planned * 10 > (seeds.end - seeds.first) * DAMAGED_COPIES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_section_that_is_cut_or_changed_anywhere_is_ignored),
        cmocka_unit_test(a_section_of_the_first_version_is_used),
        cmocka_unit_test(a_linked_section_has_a_block_for_each_object),
        cmocka_unit_test(damage_behind_a_valid_digest_is_harmless),
        cmocka_unit_test(any_body_that_parses_can_be_planned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
