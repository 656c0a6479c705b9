/* The string of one rune.  */

#include "plugin/support/strings.h"

struct go_string heap_rune_string(void *buffer, int64_t rune) RUNTIME("intstring");

struct go_string string_of_rune(void *buffer, int64_t rune, struct arena *arena)
    SHARED("intstring");

struct go_string string_of_rune(void *buffer, int64_t rune, struct arena *arena)
{
    if (buffer || rune < 0 || rune > 0x7f)
        return heap_rune_string(buffer ? buffer : arena_take(arena, LONGEST_RUNE, NULL), rune);
    poll();
    /* The runtime has a table of the strings of one byte.  */
    uint8_t byte = (uint8_t)rune;
    return heap_string(NULL, &byte, 1);
}
