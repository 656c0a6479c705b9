/* The tokens of export data.  Nothing here reads outside the text that it is given.  */

#include "passes/export_text.h"

#include <string.h>

size_t export_text_length(struct export_text text)
{
    return (size_t)(text.end - text.start);
}

bool export_text_contains(struct export_text text, const char *literal)
{
    return memmem(text.start, export_text_length(text), literal, strlen(literal)) != NULL;
}

bool export_take(struct export_text *text, const char *literal)
{
    const char *next = text->start;
    for (; *literal; literal++, next++)
        if (next == text->end || *next != *literal)
            return false;
    text->start = next;
    return true;
}

static uint32_t digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (uint32_t)(digit - '0');
    return digit >= 'a' && digit <= 'f' ? (uint32_t)(digit - 'a') + 10 : NONE;
}

bool export_take_number(struct export_text *text, uint32_t base, uint64_t *number)
{
    const char *next = text->start;
    uint64_t value = 0;
    for (; next != text->end && digit_value(*next) < base; next++)
        if (__builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit_value(*next), &value))
            return false;
    if (next == text->start)
        return false;
    text->start = next;
    *number = value;
    return true;
}

bool export_take_bytes(struct export_text *text, uint64_t count, struct export_text *taken)
{
    if (count > export_text_length(*text))
        return false;
    *taken = (struct export_text){text->start, text->start + count};
    text->start = taken->end;
    return true;
}

bool export_take_until(struct export_text *text, char delimiter, struct export_text *taken)
{
    const char *found = memchr(text->start, delimiter, export_text_length(*text));
    if (!found)
        return false;
    *taken = (struct export_text){text->start, found};
    text->start = found + 1;
    return true;
}

bool export_take_type(struct export_text *text, int32_t *reference)
{
    struct export_text rest = *text;
    if (!export_take(&rest, "<type "))
        return false;
    bool predeclared = export_take(&rest, "-");
    uint64_t number = 0;
    if (!export_take_number(&rest, 10, &number) || number > INT32_MAX || !export_take(&rest, ">"))
        return false;
    *reference = predeclared ? -(int32_t)number : (int32_t)number;
    *text = rest;
    return true;
}

/* Cuts ` <inl:N>` off the end of LINE and gives N, or 0.  */
static uint64_t cut_body_length(struct export_text *line)
{
    struct export_text last_word = {memrchr(line->start, ' ', export_text_length(*line)),
                                    line->end};
    const char *cut = last_word.start;
    uint64_t length = 0;
    if (!cut || !export_take(&last_word, " <inl:") ||
        !export_take_number(&last_word, 10, &length) || !export_take(&last_word, ">") ||
        export_text_length(last_word) != 0)
        return 0;
    line->end = cut;
    return length;
}

bool export_take_declaration(struct export_text *text, struct export_text *line)
{
    struct export_text rest = *text;
    struct export_text body;
    if (!export_take_until(&rest, '\n', line) ||
        !export_take_bytes(&rest, cut_body_length(line), &body))
        return false;
    *text = rest;
    return true;
}
