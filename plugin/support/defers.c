/* The record of a defer statement in a loop.  */

#include "plugin/support/support.h"

enum { RECORD_WORDS = 8 };

void heap_defer(bool *frame, uintptr_t code, void *argument) RUNTIME("deferproc");
void stack_defer(void *record, bool *frame, uintptr_t code, void *argument)
    RUNTIME("deferprocStack");
void defer(bool *frame, uintptr_t code, void *argument, struct arena *arena) SHARED("deferproc");

void defer(bool *frame, uintptr_t code, void *argument, struct arena *arena)
{
    /* The runtime links such a record without barriers, so it cannot be on the heap for a check. */
    void *record =
        is_checked(arena) ? NULL : arena_take_zeroed(arena, RECORD_WORDS * sizeof(void *), NULL);
    if (record)
        stack_defer(record, frame, code, argument);
    else
        heap_defer(frame, code, argument);
}
