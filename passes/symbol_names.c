/* gccgo's symbol encoding: dots separate the parts, and within a part an underscore introduces the
   code of each character that is not an ASCII letter or digit.  */

#include "passes/symbol_names.h"

#include <stdio.h>
#include <string.h>

/* No byte takes more room than `_xNN`.  */
enum { LONGEST_CODE_PER_BYTE = 4, FIRST_LONG_CHARACTER = 0x10000 };

static const char short_coded[] = "_./*,{}[]()\" ;";
static const char short_codes[] = "_0123456789abc";

/* Gives the number of bytes in the UTF-8 character at TEXT, or 0 if there is none.  */
static size_t read_character(const unsigned char *text, size_t available, uint32_t *character)
{
    *character = text[0];
    if (text[0] < 0x80)
        return 1;
    size_t length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    if (text[0] < 0xc2 || text[0] > 0xf4 || length > available)
        return 0;
    *character &= 0x7fU >> length;
    for (size_t index = 1; index < length; index++) {
        if ((text[index] & 0xc0) != 0x80)
            return 0;
        *character = *character << 6 | (text[index] & 0x3fU);
    }
    return length;
}

static bool stands_for_itself(char byte, bool is_first)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9' && !is_first);
}

static int write_code(char *output, size_t room, uint32_t character)
{
    if (character >= FIRST_LONG_CHARACTER)
        return snprintf(output, room, "_U%08x", character);
    if (character >= 0x80)
        return snprintf(output, room, "_u%04x", character);
    const char *special = memchr(short_coded, (int)character, sizeof short_coded - 1);
    if (special)
        return snprintf(output, room, "_%c", short_codes[special - short_coded]);
    return snprintf(output, room, "_x%02x", character);
}

const char *symbol_name(struct pool *pool, const char *scope, const char *name, size_t length)
{
    size_t room = (scope ? strlen(scope) + 1 : 0) + length * LONGEST_CODE_PER_BYTE + 1;
    char *symbol = POOL_NEW(pool, char, room);
    char *output = symbol;
    if (scope) {
        output = stpcpy(output, scope);
        *output++ = '.';
    }
    for (size_t index = 0; index < length;) {
        if (stands_for_itself(name[index], index == 0)) {
            *output++ = name[index++];
            continue;
        }
        uint32_t character = 0;
        size_t taken =
            read_character((const unsigned char *)name + index, length - index, &character);
        if (taken == 0)
            return NULL;
        output += write_code(output, room - (size_t)(output - symbol), character);
        index += taken;
    }
    return length > 0 ? symbol : NULL;
}
