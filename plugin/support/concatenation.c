/* Concatenation.  */

#include "plugin/support/strings.h"

struct go_string heap_concatenate(void *buffer, const struct go_string *parts, intptr_t count)
    RUNTIME("concatstrings");

struct go_string concatenate(void *buffer, const struct go_string *parts, intptr_t count,
                             struct arena *arena) SHARED("concatstrings");

struct go_string concatenate(void *buffer, const struct go_string *parts, intptr_t count,
                             struct arena *arena)
{
    uintptr_t length = 0;
    for (intptr_t part = 0; part < count && length <= LARGEST_OBJECT; part++)
        length += parts[part].length;
    uint8_t *text = length == 0 ? NULL : take_text(buffer, length, arena);
    if (!text)
        return heap_concatenate(buffer, parts, count);
    uint8_t *next = text;
    for (intptr_t part = 0; part < count; part++) {
        __builtin_memmove(next, parts[part].data, parts[part].length);
        next += parts[part].length;
    }
    return (struct go_string){text, (intptr_t)length};
}
