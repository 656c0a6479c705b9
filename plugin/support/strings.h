/* The front end passes a small buffer with a conversion whose result it knows to be local.  */

#ifndef ESCAPE_SUPPORT_STRINGS_H
#define ESCAPE_SUPPORT_STRINGS_H

#include "plugin/support/support.h"

enum { BUFFER_ELEMENTS = 32, LONGEST_RUNE = 4 };

struct go_string heap_string(void *buffer, const uint8_t *bytes, intptr_t length)
    RUNTIME("slicebytetostring");

/* A slice in that buffer has another capacity, so whatever fits it must go there.  */
static inline bool fits_buffer(const void *buffer, uintptr_t elements)
{
    return buffer && elements <= BUFFER_ELEMENTS;
}

/* Room for the bytes of a string, or null.  */
static inline uint8_t *take_text(void *buffer, uintptr_t length, struct arena *arena)
{
    return fits_buffer(buffer, length) ? buffer : arena_take(arena, length, NULL);
}

#endif
