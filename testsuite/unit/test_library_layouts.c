/* Sizes computed from the installed standard library's export data, against those that a program
   built by $GCCGO finds in the real descriptors.  */

#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "passes/export_data.h"
#include "passes/import_files.h"

enum { FEWEST_TYPES = 150, LINE_BYTES = 4096 };

/* Prints the path of libgo.a, then what library_layouts.go prints.  */
#define COMMAND                                                                                    \
    "compiler=\"${GCCGO:-gccgo-12} %s\"; $compiler -print-file-name=libgo.a; program=$(mktemp);"   \
    "$compiler -o \"$program\" testsuite/unit/library_layouts.go && \"$program\"; rm \"$program\""

static char *read_line(FILE *output, char *line)
{
    return fgets(line, LINE_BYTES, output) ? strtok(line, "\n") : NULL;
}

static void add_library(struct pool *pool, struct export_data *data, const char *path)
{
    static const char *const names[] = {".go_export", NULL};
    import_section_vector sections = {0};
    int descriptor = open(path, O_RDONLY);
    assert_true(descriptor >= 0);
    import_file_read(pool, descriptor, path, names, &sections);
    close(descriptor);
    VECTOR_EACH (section, sections) {
        export_data_add(data, section->contents, section->length);
    }
    VECTOR_FREE(sections);
}

static void compare_sizes(struct export_data *data, FILE *output)
{
    char line[LINE_BYTES];
    int compared = 0;
    while (read_line(output, line)) {
        const char *symbol = strtok(line, " ");
        struct type_layout layout;
        if (!export_data_layout(data, symbol, &layout))
            fail_msg("%s is not known", symbol);
        if (layout.size != strtoull(strtok(NULL, " "), NULL, 10))
            fail_msg("%s has the wrong size", symbol);
        compared++;
    }
    assert_true(compared >= FEWEST_TYPES);
}

static void compare_with_compiler(const char *flags)
{
    struct pool *pool = pool_create();
    FILE *output = popen(pool_format(pool, COMMAND, flags), "r");
    char library[LINE_BYTES];
    char target[LINE_BYTES];
    assert_non_null(read_line(output, library));
    assert_non_null(read_line(output, target));
    char *alignment = NULL;
    uint32_t word_size = (uint32_t)strtoul(target, &alignment, 10);
    struct export_data *data =
        export_data_create(word_size, (uint32_t)strtoul(alignment, NULL, 10));
    add_library(pool, data, library);
    compare_sizes(data, output);
    assert_int_equal(pclose(output), 0);
    export_data_destroy(data);
    pool_destroy(pool);
}

static void test_native(void **state)
{
    (void)state;
    compare_with_compiler("");
}

static void test_32_bits(void **state)
{
    (void)state;
    if (system("${GCCGO:-gccgo-12} -m32 -print-file-name=libgo.a | grep -q /32/") != 0)
        skip();
    compare_with_compiler("-m32");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_native),
                                       cmocka_unit_test(test_32_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
