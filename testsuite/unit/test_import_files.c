/* Sections read from files that binutils makes in a temporary folder.  */

#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "passes/import_files.h"

static const char *const names[] = {".go_export", ".go_escape", NULL};
static char folder[] = "/tmp/escape imports ü.XXXXXX";
static struct pool *pool;

static const char make_files[] =
    "set -e; mkdir inner\n"
    "echo '.section .go_export; .ascii \"one\"; .section .go_escape; .ascii \"summary\"' >one.s\n"
    "echo '.section .go_export; .ascii \"two\"; .section .other; .ascii \"no\"' >two.s\n"
    "as -o one.o one.s; as -o inner/object_with_a_long_name.o two.s\n"
    "ld -shared -o libone.so one.o; printf odd >odd; : >empty; printf 'v3;\\nbare' >bare.gox\n"
    "ar rc libboth.a one.o odd inner/*.o; ar rcT libthin.a one.o odd inner/*.o\n"
    "ar rcT inner/libnested.a libboth.a; head -c -20 libboth.a >libcut.a\n"
    "head -c 100 one.o >cut.o\n";

static int set_up(void **state)
{
    (void)state;
    pool = pool_create();
    return !mkdtemp(folder) || chdir(folder) != 0 || system(make_files) != 0;
}

static int tear_down(void **state)
{
    (void)state;
    int status = chdir("/") != 0 || system(pool_format(pool, "rm -r '%s'", folder)) != 0;
    pool_destroy(pool);
    return status;
}

/* Frees SECTIONS.  */
static const char *listing(import_section_vector *sections)
{
    const char *text = "";
    VECTOR_EACH (section, *sections) {
        assert_int_equal(section->contents[section->length], 0);
        text = pool_format(pool, "%s%s=%s ", text, section->name, section->contents);
    }
    VECTOR_FREE(*sections);
    return text;
}

static const char *sections_of(const char *path)
{
    import_section_vector sections = {0};
    int descriptor = open(path, O_RDONLY);
    assert_true(descriptor >= 0);
    off_t position = lseek(descriptor, 3, SEEK_SET);
    import_file_read(pool, descriptor, path, names, &sections);
    assert_int_equal(lseek(descriptor, 0, SEEK_CUR), position);
    close(descriptor);
    return listing(&sections);
}

#define ONE ".go_export=one .go_escape=summary "
#define TWO ".go_export=two "

static void test_objects(void **state)
{
    (void)state;
    assert_string_equal(sections_of("one.o"), ONE);
    assert_string_equal(sections_of("libone.so"), ONE);
    assert_string_equal(sections_of("bare.gox"), ".go_export=v3;\nbare ");
}

static void test_archives(void **state)
{
    (void)state;
    assert_string_equal(sections_of("libboth.a"), ONE TWO);
    assert_string_equal(sections_of("libthin.a"), ONE TWO);
    assert_string_equal(sections_of("inner/libnested.a"), ONE TWO);
}

static void test_other_files(void **state)
{
    (void)state;
    assert_string_equal(sections_of("libcut.a"), ONE);
    assert_string_equal(sections_of("cut.o"), "");
    assert_string_equal(sections_of("empty"), "");
    assert_string_equal(sections_of("one.s"), "");
    assert_string_equal(sections_of("inner"), "");
}

static void test_open_files(void **state)
{
    (void)state;
    int descriptors[] = {0, 0, 0, 0, 0, 0, 0};
    assert_int_equal(pipe(descriptors), 0);
    descriptors[2] = open("libthin.a", O_RDONLY);
    descriptors[3] = open("inner/object_with_a_long_name.o", O_RDONLY);
    descriptors[4] = open("libone.so", O_RDWR);
    descriptors[5] = open("one.o", O_RDONLY);
    descriptors[6] = open("one.o", O_RDONLY);
    import_section_vector sections = {0};
    import_files_read_open(pool, names, &sections);
    assert_int_equal(sections.count, 3);
    assert_string_equal(strrchr(sections.items[1].path, '/'), "/one.o");
    assert_string_equal(listing(&sections), TWO ONE);
    for (size_t index = 0; index < sizeof descriptors / sizeof *descriptors; index++)
        close(descriptors[index]);
}

/* Damages only the archive's own headers and names, which lie ahead of the first object.  What is
   inside an object is libiberty's to check, and the front end has had it do so.  */
static size_t count_readable_mutations(const char *path, size_t rounds)
{
    static const char replacements[] = "0123456789/ \n`:-\xff";
    char original[4096];
    int descriptor = open(path, O_RDWR);
    ssize_t length = read(descriptor, original, sizeof original);
    assert_true(length > 0);
    const char *object = memmem(original, (size_t)length, "\177ELF", 4);
    size_t limit = object ? (size_t)(object - original) : (size_t)length;
    unsigned seed = 1;
    size_t readable = 0;
    for (size_t round = 0; round < rounds; round++) {
        for (int change = 0; change < 3; change++) {
            const char *byte = &replacements[(size_t)rand_r(&seed) % sizeof replacements];
            assert_int_equal(pwrite(descriptor, byte, 1, rand_r(&seed) % (off_t)limit), 1);
        }
        readable += *sections_of(path) != '\0';
        assert_int_equal(pwrite(descriptor, original, limit, 0), limit);
    }
    close(descriptor);
    return readable;
}

static void test_mutations(void **state)
{
    (void)state;
    enum { ROUNDS = 2000 };
    assert_in_range(count_readable_mutations("libboth.a", ROUNDS), 1, ROUNDS - 1);
    assert_in_range(count_readable_mutations("libthin.a", ROUNDS), 1, ROUNDS - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_objects),     cmocka_unit_test(test_archives),
        cmocka_unit_test(test_other_files), cmocka_unit_test(test_open_files),
        cmocka_unit_test(test_mutations),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
