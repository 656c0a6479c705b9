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
    uint8_t *text = length <= 1 ? NULL : take_text(buffer, length, arena);
    if (!text)
        return heap_string(buffer, bytes, length);
    return (struct go_string){__builtin_memmove(text, bytes, length), length};
}

struct go_slice bytes_of_string(void *buffer, struct go_string text, struct arena *arena)
{
    if (fits_buffer(buffer, text.length)) {
        __builtin_memmove(__builtin_memset(buffer, 0, BUFFER_ELEMENTS), text.data, text.length);
        return (struct go_slice){buffer, text.length, BUFFER_ELEMENTS};
    }
    uintptr_t size = size_class(text.length);
    uint8_t *bytes = arena_take(arena, size, NULL);
    if (!bytes)
        return heap_bytes(buffer, text);
    __builtin_memcpy(bytes, text.data, text.length);
    __builtin_memset(bytes + text.length, 0, size - text.length);
    return (struct go_slice){bytes, text.length, (intptr_t)size};
}
