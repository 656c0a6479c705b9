/* Prints what the plugin believes of functions that were compiled without it.

   The argument is a file with export data.  Each line of the input describes a call: the symbol,
   the numbers of arguments and of results, and then pairs of an argument and a word in it.  The
   result word of each number stands for all the words of that result.  */

#include "passes/callees.h"
#include "passes/flow_text.h"
#include "passes/import_files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint32_t next_number(void)
{
    const char *word = strtok(NULL, " \n");
    return word ? (uint32_t)strtoul(word, NULL, 10) : NONE;
}

static struct flow_call read_call(struct flow_unit *unit, char *line)
{
    struct flow_call call = {.signature.words = NONE};
    call.arguments = POOL_NEW(unit->pool, struct flow_binding, strlen(line));
    call.callee = flow_intern(unit, strtok(line, " "));
    call.signature.arguments = next_number();
    call.result_count = next_number();
    call.results = POOL_NEW(unit->pool, struct flow_binding, call.result_count);
    for (uint32_t number = 0; number < call.result_count; number++)
        call.results[number] = (struct flow_binding){.slot = number, .hint = number};
    for (uint32_t argument = next_number(); argument != NONE; argument = next_number())
        call.arguments[call.argument_count++].slot = FLOW_SLOT(argument, next_number());
    return call;
}

int main(int argument_count, char **arguments)
{
    int descriptor = argument_count == 2 ? open(arguments[1], O_RDONLY) : -1;
    if (descriptor < 0) {
        fputs("usage: print_readings READABLE-LIBRARY <CALLS\n", stderr);
        return EXIT_FAILURE;
    }
    struct flow_unit *unit = flow_unit_create(sizeof(void *));
    struct export_data *data = export_data_create(sizeof(void *), _Alignof(int64_t));
    static const char *const names[] = {".go_export", NULL};
    import_section_vector sections = {0};
    import_file_read(unit->pool, descriptor, arguments[1], names, &sections);
    close(descriptor);
    VECTOR_EACH (section, sections)
        export_data_add(data, section->contents, section->length);

    struct callees *callees = callees_create(unit, NULL, data);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
        struct flow_call call = read_call(unit, line);
        enum reason refusal = REASON_NONE;
        const struct flow_function *reading =
            callees_summary(callees, call.callee, &call, &refusal);
        if (reading)
            flow_print_function(stdout, unit, reading);
    }
    free(line);
    callees_destroy(callees);
    VECTOR_FREE(sections);
    export_data_destroy(data);
    flow_unit_destroy(unit);
    return EXIT_SUCCESS;
}
