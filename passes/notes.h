/* The summary of a function that was compiled without the plugin, from its esc: notes.  */

#ifndef ESCAPE_NOTES_H
#define ESCAPE_NOTES_H

#include "passes/export_data.h"
#include "passes/flow.h"

/* The bits of a note.  */
enum {
    NOTE_VERDICT_MASK = 7,
    NOTE_DOES_NOT_ESCAPE = 1,
    NOTE_REACHES_RESULT = 2,
    NOTE_CONTENT_ESCAPES = 8,
    NOTE_FIRST_RESULT_BIT = 4,
    NOTE_BITS_PER_RESULT = 3,
};

/* CALL is any call of the function: it shows where the pointers are.  */
const struct flow_function *translate_notes(struct flow_unit *unit, struct flow_symbol *symbol,
                                            const struct function_notes *notes,
                                            const struct flow_call *call);

#endif
