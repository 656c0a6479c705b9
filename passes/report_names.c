/* Two dots in a symbol start a suffix that the compiler has added.  */

#include "passes/report_names.h"

#include <stdlib.h>
#include <string.h>

static const char short_coded[] = "_./*,{}[]()\" ;";
static const char short_codes[] = "_0123456789abc";

static char *put_character(char *output, unsigned long character)
{
    static const unsigned char first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *output++ = (char)(first_bits[following] | character >> 6 * following);
    while (following-- > 0)
        *output++ = (char)(0x80 | (character >> 6 * following & 0x3f));
    return output;
}

const char *decode_symbol(struct pool *pool, const char *symbol)
{
    char *text = POOL_NEW(pool, char, strlen(symbol) + 1);
    for (char *output = text; *symbol;) {
        char code = symbol[0] == '_' ? symbol[1] : '\0';
        size_t digits = code == 'x' ? 2 : code == 'u' ? 4 : code == 'U' ? 8 : 0;
        if (digits > 0 && strspn(symbol + 2, "0123456789abcdef") >= digits) {
            output = put_character(output, strtoul(pool_string(pool, symbol + 2, digits), 0, 16));
            symbol += 2 + digits;
        } else if (code && strchr(short_codes, code)) {
            *output++ = short_coded[strchr(short_codes, code) - short_codes];
            symbol += 2;
        } else {
            *output++ = *symbol++;
        }
    }
    return text;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The symbol with its suffixes spelt as gc would, and still encoded.  */
static const char *respell(struct pool *pool, const char *symbol)
{
    /* This suffix is encoded, as if it were part of the method's name.  */
    if (strstr(symbol, "_0_0stub"))
        return NULL;
    /* A private symbol has a qualifier after its name.  */
    char *name = pool_string(pool, symbol, strcspn(symbol, "@"));
    for (char *dots = strstr(name, ".."); dots; dots = strstr(dots, "..")) {
        const char *suffix = dots + 2;
        if (strcmp(suffix, "import") == 0 || strcmp(suffix, "init") == 0)
            return pool_format(pool, "%.*s.init", (int)(dots - name), name);
        if (strcmp(suffix, "r") == 0)
            *dots = '\0';
        else if (starts_with(suffix, "func") || starts_with(suffix, "init"))
            memmove(dots, dots + 1, strlen(dots));
        else
            return NULL;
    }
    return name;
}

const char *function_name(struct pool *pool, const char *symbol)
{
    const char *name = respell(pool, symbol);
    /* The runtime's few C functions are not encoded.  */
    return name && strchr(name, '.') ? decode_symbol(pool, name) : name;
}

const char *short_function_name(struct pool *pool, const char *symbol)
{
    /* The package's part of this symbol may have a dot of its own.  */
    if (strstr(symbol, "..import"))
        return "init";
    const char *name = respell(pool, symbol);
    return name && strchr(name, '.') ? decode_symbol(pool, strchr(name, '.') + 1) : name;
}

bool is_recovering_body(const char *symbol)
{
    const char *suffix = strstr(symbol, "..r");
    return suffix && (suffix[3] == '\0' || suffix[3] == '@');
}
