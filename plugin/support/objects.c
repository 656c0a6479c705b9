/* new.  It is the commonest twin, so its two usual paths save no registers.  */

#include "plugin/support/support.h"

static OUT_OF_LINE void *new_object_carefully(const struct go_type *type, struct arena *arena)
{
    void *object = arena_take_zeroed(arena, type->size, type);
    return object ? object : heap_object(type);
}

void *new_object(const struct go_type *type, struct arena *arena)
{
    if (!arena)
        return heap_object(type);
    uintptr_t size = type->size;
    return is_ready(arena, size) ? zero(bump(arena, size), size)
                                 : new_object_carefully(type, arena);
}
