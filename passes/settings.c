/* Reads the plugin's arguments.  */

#include "passes/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

enum {
    DEFAULT_FRAME_LIMIT = 256 * 1024,
    /* Arenas are taken while the stack has far more room than this.  */
    LARGEST_FRAME_LIMIT = 1024 * 1024,
    DEFAULT_CLONE_GROWTH = 3,
};

struct settings default_settings(void)
{
    return (struct settings){
        .limits = DEFAULT_LIMITS,
        .frame_limit = DEFAULT_FRAME_LIMIT,
        .clone_growth = DEFAULT_CLONE_GROWTH,
        .bisect_high = UINT32_MAX,
    };
}

/* Reads a number that ends at TERMINATOR, and gives the text after that, or null.  */
static const char *read_number(const char *text, int base, char terminator, uint32_t largest,
                               uint32_t *number)
{
    if (!text || !isxdigit((unsigned char)*text))
        return NULL;
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, base);
    if (*end != terminator || value > largest)
        return NULL;
    *number = (uint32_t)value;
    return end + 1;
}

static bool read_messages(struct settings *settings, const char *value)
{
    settings->message_level = !value || strcmp(value, "1") == 0 ? 1 : 2;
    return settings->message_level == 1 || strcmp(value, "2") == 0;
}

static bool read_dump(struct settings *settings, const char *value)
{
    settings->dump = !value                          ? DUMP_VERDICTS
                     : strcmp(value, "details") == 0 ? DUMP_DETAILS
                     : strcmp(value, "graph") == 0   ? DUMP_GRAPH
                                                     : DUMP_NONE;
    return settings->dump != DUMP_NONE;
}

static bool read_json(struct settings *settings, const char *value)
{
    settings->json_directory = value;
    return value && *value;
}

static bool read_check(struct settings *settings, const char *value)
{
    settings->check = true;
    return !value;
}

static bool read_report_only(struct settings *settings, const char *value)
{
    settings->report_only = true;
    return !value;
}

static bool read_frame_limit(struct settings *settings, const char *value)
{
    return read_number(value, 10, '\0', LARGEST_FRAME_LIMIT, &settings->frame_limit);
}

static bool read_clone_growth(struct settings *settings, const char *value)
{
    return read_number(value, 10, '\0', 100, &settings->clone_growth);
}

static bool read_bisect(struct settings *settings, const char *value)
{
    const char *high = read_number(value, 16, '-', UINT32_MAX, &settings->bisect_low);
    return read_number(high, 16, '\0', UINT32_MAX, &settings->bisect_high) &&
           settings->bisect_low <= settings->bisect_high;
}

static bool read_stamp(struct settings *settings, const char *value)
{
    (void)settings;
    return value;
}

static const struct argument {
    const char *key, *forms, *meaning;
    bool (*read)(struct settings *settings, const char *value);
} arguments[] = {
    {"m", "m, m=2", "print verdicts as gc's -m does; with their flows", read_messages},
    {"dump", "dump, dump=details, dump=graph", "write the pass's dump file", read_dump},
    {"json", "json=DIR", "write a record for each site into DIR", read_json},
    {"check", "check", "make any use of an object after its lifetime fatal", read_check},
    {"report-only", "report-only", "analyse, and change nothing", read_report_only},
    {"frame-limit", "frame-limit=BYTES", "the most that a frame may grow, up to 1048576",
     read_frame_limit},
    {"clone-growth", "clone-growth=PERCENT", "the share of the code that may be cloned, up to 100",
     read_clone_growth},
    {"bisect", "bisect=LOW-HIGH", "promote only sites whose hexadecimal id is in the range",
     read_bisect},
    {"stamp", "stamp=TEXT", "ignored; makes a build cache see a change", read_stamp},
};

char *settings_help(void)
{
    char *help = xstrdup("");
    for (size_t index = 0; index < ARRAY_SIZE(arguments); index++) {
        char *longer =
            xasprintf("%s\n    %-32s%s", help, arguments[index].forms, arguments[index].meaning);
        free(help);
        help = longer;
    }
    return help;
}

char *settings_apply(struct settings *settings, const char *key, const char *value)
{
    const char *problem = "unknown";
    for (size_t index = 0; index < ARRAY_SIZE(arguments); index++) {
        if (strcmp(arguments[index].key, key) != 0)
            continue;
        if (arguments[index].read(settings, value))
            return NULL;
        problem = "malformed";
    }
    char *help = settings_help();
    char *message = xasprintf("%s argument '%s%s%s'; the valid ones are:%s", problem, key,
                              value ? "=" : "", value ? value : "", help);
    free(help);
    return message;
}
