/* Conversions between strings and runes.  */

#include "plugin/support/strings.h"

enum { REPLACEMENT_RUNE = 0xfffd };

struct decoded {
    int32_t rune;
    intptr_t next;
};

struct decoded decode_rune(struct go_string text, intptr_t at) RUNTIME("decoderune");
struct go_string heap_encoding(void *buffer, struct go_slice runes) RUNTIME("slicerunetostring");
struct go_slice heap_runes(void *buffer, struct go_string text) RUNTIME("stringtoslicerune");

struct go_string string_of_runes(void *buffer, struct go_slice runes, struct arena *arena)
    SHARED("slicerunetostring");
struct go_slice runes_of_string(void *buffer, struct go_string text, struct arena *arena)
    SHARED("stringtoslicerune");

/* Gives the length, and with BYTES writes them.  */
static uintptr_t encode(struct go_slice runes, uint8_t *bytes)
{
    static const uint8_t leaders[] = {0, 0xc0, 0xe0, 0xf0};
    uintptr_t length = 0;
    for (intptr_t index = 0; index < runes.length; index++) {
        uint32_t rune = ((const uint32_t *)runes.data)[index];
        if (rune > 0x10ffff || (rune >= 0xd800 && rune <= 0xdfff))
            rune = REPLACEMENT_RUNE;
        int followers = (rune > 0x7f) + (rune > 0x7ff) + (rune > 0xffff);
        for (int byte = followers; bytes && byte >= 0; byte--, rune >>= 6)
            bytes[length + byte] = byte == 0 ? leaders[followers] | rune : 0x80 | (rune & 0x3f);
        length += followers + 1;
    }
    return length;
}

struct go_string string_of_runes(void *buffer, struct go_slice runes, struct arena *arena)
{
    uintptr_t length = has_room(arena, runes.length) || is_checked(arena) ? encode(runes, NULL) : 0;
    uint8_t *text =
        fits_buffer(buffer, length + LONGEST_RUNE - 1) ? NULL : arena_take(arena, length, NULL);
    if (!text)
        return heap_encoding(buffer, runes);
    return (struct go_string){text, (intptr_t)encode(runes, text)};
}

/* Gives the count, and with RUNES writes them.  */
static uintptr_t decode(struct go_string text, int32_t *runes)
{
    uintptr_t count = 0;
    for (intptr_t at = 0; at < text.length; count++) {
        struct decoded decoded = {text.data[at], at + 1};
        if (decoded.rune > 0x7f)
            decoded = decode_rune(text, at);
        if (runes)
            runes[count] = decoded.rune;
        at = decoded.next;
    }
    return count;
}

struct go_slice runes_of_string(void *buffer, struct go_string text, struct arena *arena)
{
    uintptr_t count = has_room(arena, text.length) || is_checked(arena) ? decode(text, NULL) : 0;
    uintptr_t size =
        fits_buffer(buffer, count) ? 0 : size_class(array_size(count, sizeof(int32_t)));
    int32_t *runes = arena_take_zeroed(arena, size, NULL);
    if (!runes)
        return heap_runes(buffer, text);
    return (struct go_slice){runes, (intptr_t)decode(text, runes),
                             (intptr_t)(size / sizeof *runes)};
}
