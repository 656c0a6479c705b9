/* Reading export data from the front of a stretch of text that need not be terminated.  A function
   that says whether it could take something takes nothing when it could not.  */

#ifndef ESCAPE_EXPORT_TEXT_H
#define ESCAPE_EXPORT_TEXT_H

#include "passes/containers.h"

struct export_text {
    const char *start, *end;
};

size_t export_text_length(struct export_text text);
bool export_text_contains(struct export_text text, const char *literal);

bool export_take(struct export_text *text, const char *literal);
bool export_take_number(struct export_text *text, uint32_t base, uint64_t *number);
bool export_take_bytes(struct export_text *text, uint64_t count, struct export_text *taken);
/* Takes DELIMITER too, but leaves it out of TAKEN.  */
bool export_take_until(struct export_text *text, char delimiter, struct export_text *taken);
/* `<type N>`, where a negative N is a predeclared type.  */
bool export_take_type(struct export_text *text, int32_t *reference);
/* One LINE, and the inline body that it may announce.  LINE holds neither the announcement nor the
   newline.  */
bool export_take_declaration(struct export_text *text, struct export_text *line);

#endif
