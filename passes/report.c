/* Builds a report, and holds the small tools that its writers share.  */

#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/source_files.h"

#include <stdlib.h>
#include <string.h>

static int compare_numbers(uint32_t left, uint32_t right)
{
    return (left > right) - (left < right);
}

static int compare_sites(const void *left_item, const void *right_item)
{
    const struct report_site *left = left_item;
    const struct report_site *right = right_item;
    int order = compare_positions(left->at, right->at);
    order = order ? order : compare_numbers(left->id, right->id);
    /* One call's verdicts are an array.  */
    return order ? order : (left->verdict > right->verdict) - (left->verdict < right->verdict);
}

static int compare_parameters(const void *left_item, const void *right_item)
{
    const struct report_parameter *left = left_item;
    const struct report_parameter *right = right_item;
    int order = compare_positions(left->at, right->at);
    order = order ? order : compare_numbers(left->function, right->function);
    order = order ? order : strcmp(left->name, right->name);
    order = order ? order : compare_numbers(left->leak, right->leak);
    return order || !left->result ? order : strcmp(left->result, right->result);
}

static int compare_functions(const void *left_item, const void *right_item)
{
    const struct report_function *left = left_item;
    const struct report_function *right = right_item;
    int order = compare_positions(left->at, right->at);
    return order ? order : compare_numbers(left->function, right->function);
}

#define SORT(vector, compare)                                                                      \
    ((vector).count > 0 ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare)   \
                        : (void)0)

struct report *report_create(const struct analysis *analysis, const struct census *census)
{
    struct pool *pool = pool_create();
    struct report *report = POOL_NEW(pool, struct report, 1);
    report->analysis = analysis;
    report->census = census;
    report->pool = pool;
    report->sources = source_files_read(census->files, census->file_count);
    report->package = decode_symbol(pool, analysis->unit->prefix);
    for (uint32_t function = 0; function < analysis->unit->bodies.count; function++) {
        if (analysis->functions[function].body->imported)
            continue;
        report_add_sites(report, function);
        report_add_parameters(report, function);
        if (analysis->functions[function].coarse &&
            function_name(pool, symbol_of(report, function)))
            VECTOR_PUSH(
                report->coarse_functions,
                (struct report_function){
                    position_at(report, analysis->functions[function].body->position), function});
    }
    SORT(report->sites, compare_sites);
    SORT(report->heap_calls, compare_sites);
    SORT(report->parameters, compare_parameters);
    SORT(report->coarse_functions, compare_functions);
    return report;
}

void report_destroy(struct report *report)
{
    VECTOR_FREE(report->sites);
    VECTOR_FREE(report->heap_calls);
    VECTOR_FREE(report->parameters);
    VECTOR_FREE(report->coarse_functions);
    source_files_destroy(report->sources);
    pool_destroy(report->pool);
}

/* The length of the UTF-8 character at TEXT, or 0 if it is cut short, overlong or out of range.  */
static size_t character_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return 1;
    unsigned lowest = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    unsigned highest = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    if (text[0] < 0xc2 || text[0] > 0xf4 || text[1] < lowest || text[1] > highest)
        return 0;
    size_t length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    for (size_t index = 2; index < length; index++)
        if ((text[index] & 0xc0) != 0x80)
            return 0;
    return length;
}

const char *valid_text(struct pool *pool, const char *text)
{
    static const char replacement[] = "\xef\xbf\xbd";
    const unsigned char *rest = (const unsigned char *)text;
    while (*rest && character_length(rest) > 0)
        rest += character_length(rest);
    if (!*rest)
        return text;
    char *valid = POOL_NEW(pool, char, strlen(text) * strlen(replacement) + 1);
    for (char *output = valid; *text;) {
        size_t length = character_length((const unsigned char *)text);
        output = length > 0 ? mempcpy(output, text, length) : stpcpy(output, replacement);
        text += length > 0 ? length : 1;
    }
    return valid;
}
