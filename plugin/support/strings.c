/* Conversions between strings and bytes.  */

#include "plugin/support/strings.h"

struct go_slice heap_bytes(void *buffer, struct go_string text) RUNTIME("stringtoslicebyte");

struct go_string string_of_bytes(void *buffer, const uint8_t *bytes, intptr_t length,
                                 struct arena *arena) SHARED("slicebytetostring");
struct go_slice bytes_of_string(void *buffer, struct go_string text, struct arena *arena)
    SHARED("stringtoslicebyte");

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
