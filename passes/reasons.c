/* The names of reasons.  */

#include "passes/reasons.h"

#include <string.h>

static const struct {
    const char *code, *text;
} reasons[] = {
#define X(name, code, text) {code, text},
    EACH_REASON(X)
#undef X
};

const char *reason_code(enum reason reason)
{
    return reasons[reason].code;
}

const char *reason_text(enum reason reason)
{
    return reasons[reason].text;
}

bool reason_from_code(const char *code, enum reason *reason)
{
    for (int index = 0; index < REASON_COUNT; index++) {
        if (strcmp(reasons[index].code, code) == 0) {
            *reason = (enum reason)index;
            return true;
        }
    }
    return false;
}
