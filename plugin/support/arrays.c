/* make, for slices.  */

#include "plugin/support/support.h"

void *heap_array(const struct go_type *type, intptr_t length, intptr_t capacity)
    RUNTIME("makeslice");
void *heap_array_64(const struct go_type *type, int64_t length, int64_t capacity)
    RUNTIME("makeslice64");

void *make_array(const struct go_type *type, intptr_t length, intptr_t capacity,
                 struct arena *arena) SHARED("makeslice");
void *make_array_64(const struct go_type *type, int64_t length, int64_t capacity,
                    struct arena *arena) SHARED("makeslice64");

void *make_array(const struct go_type *type, intptr_t length, intptr_t capacity,
                 struct arena *arena)
{
    void *array = length >= 0 && length <= capacity
                      ? arena_take_zeroed(arena, array_size(capacity, type->size), type)
                      : NULL;
    return array ? array : heap_array(type, length, capacity);
}

void *make_array_64(const struct go_type *type, int64_t length, int64_t capacity,
                    struct arena *arena)
{
    if (length < 0 || length > capacity || capacity > LARGEST_OBJECT)
        return heap_array_64(type, length, capacity);
    return make_array(type, (intptr_t)length, (intptr_t)capacity, arena);
}
