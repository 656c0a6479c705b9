/* A verb is the first character after a percent sign that is no flag, width or operand's index.  */

#include "passes/formats.h"

#include <string.h>

bool format_may_wrap(const char *text, size_t length)
{
    bool awaits_verb = false;
    for (size_t index = 0; index < length; index++) {
        if (awaits_verb && text[index] == 'w')
            return true;
        awaits_verb =
            text[index] == '%' || (awaits_verb && strchr("+-# 0123456789.*[]", text[index]));
    }
    return false;
}
