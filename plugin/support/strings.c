/* Concatenation, and conversions between strings and bytes.  */

#include "plugin/support/strings.h"

struct go_string heap_concatenate(void *buffer, const struct go_string *parts, intptr_t count)
    RUNTIME("concatstrings");
struct go_string heap_string(void *buffer, const uint8_t *bytes, intptr_t length)
    RUNTIME("slicebytetostring");
struct go_slice heap_bytes(void *buffer, struct go_string text) RUNTIME("stringtoslicebyte");

struct go_string concatenate(void *buffer, const struct go_string *parts, intptr_t count,
                             struct arena *arena) SHARED("concatstrings");
struct go_string string_of_bytes(void *buffer, const uint8_t *bytes, intptr_t length,
                                 struct arena *arena) SHARED("slicebytetostring");
struct go_slice bytes_of_string(void *buffer, struct go_string text, struct arena *arena)
    SHARED("stringtoslicebyte");

struct go_string concatenate(void *buffer, const struct go_string *parts, intptr_t count,
                             struct arena *arena)
{
    uintptr_t length = 0;
    for (intptr_t part = 0; part < count && length <= LARGEST_OBJECT; part++)
        length += parts[part].length;
    uint8_t *text = fits_buffer(buffer, length) ? NULL : arena_take(arena, length, NULL);
    if (!text)
        return heap_concatenate(buffer, parts, count);
    uint8_t *next = text;
    for (intptr_t part = 0; part < count; part++) {
        __builtin_memcpy(next, parts[part].data, parts[part].length);
        next += parts[part].length;
    }
    return (struct go_string){text, (intptr_t)length};
}

struct go_string string_of_bytes(void *buffer, const uint8_t *bytes, intptr_t length,
                                 struct arena *arena)
{
    /* The runtime has a table of the strings of one byte.  */
    uint8_t *text =
        length == 1 || fits_buffer(buffer, length) ? NULL : arena_take(arena, length, NULL);
    if (!text)
        return heap_string(buffer, bytes, length);
    return (struct go_string){__builtin_memcpy(text, bytes, length), length};
}

struct go_slice bytes_of_string(void *buffer, struct go_string text, struct arena *arena)
{
    uintptr_t size = fits_buffer(buffer, text.length) ? 0 : size_class(text.length);
    uint8_t *bytes = arena_take(arena, size, NULL);
    if (!bytes)
        return heap_bytes(buffer, text);
    __builtin_memcpy(bytes, text.data, text.length);
    __builtin_memset(bytes + text.length, 0, size - text.length);
    return (struct go_slice){bytes, text.length, (intptr_t)size};
}
