/* What the user and the target ask of the analysis.  */

#ifndef ESCAPE_SETTINGS_H
#define ESCAPE_SETTINGS_H

#include "passes/containers.h"
#include "passes/limits.h"

enum dump_level { DUMP_NONE, DUMP_VERDICTS, DUMP_DETAILS, DUMP_GRAPH };

struct settings {
    struct limits limits;
    /* 0, or the level of `m`.  */
    int message_level;
    enum dump_level dump;
    const char *json_directory;
    bool check, report_only;
    uint32_t frame_limit;
    /* The share of the unit's statements that may be cloned, in percent.  */
    uint32_t clone_growth;
    uint32_t bisect_low, bisect_high;

    /* Set by the plugin.  */
    /* Some report will show flows.  */
    bool explaining;
    /* Generated code can find how much room is left on the stack.  */
    bool can_check_room;
};

struct settings default_settings(void);

/* VALUE may be null.  Gives null, or a message for the user that is the caller's to free.  */
char *settings_apply(struct settings *settings, const char *key, const char *value);

/* The arguments, a line for each.  The caller frees it.  */
char *settings_help(void);

#endif
