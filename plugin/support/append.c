/* The growth of a slice.  Its capacity is exactly the runtime's: programs can see it, and it
   decides whether two appends share an array.  */

#include "plugin/support/support.h"

struct go_slice heap_grow(const struct go_type *type, void *old, intptr_t old_length,
                          intptr_t old_capacity, intptr_t length) RUNTIME("growslice");
struct go_slice grow(const struct go_type *type, void *old, intptr_t old_length,
                     intptr_t old_capacity, intptr_t length, struct arena *arena)
    SHARED("growslice");

static intptr_t next_capacity(intptr_t old_capacity, intptr_t length)
{
    /* Go 1.18, which came with GCC 12, eased the step from doubling to growth by a quarter.  */
    const intptr_t threshold = TARGET_GCC_MAJOR >= 12 ? 256 : 1024;
    const intptr_t easing = TARGET_GCC_MAJOR >= 12 ? 3 * threshold : 0;
    if (length > 2 * old_capacity)
        return length;
    if (old_capacity < threshold)
        return 2 * old_capacity;
    intptr_t capacity = old_capacity;
    while (capacity < length)
        capacity += (capacity + easing) / 4;
    return capacity;
}

struct go_slice grow(const struct go_type *type, void *old, intptr_t old_length,
                     intptr_t old_capacity, intptr_t length, struct arena *arena)
{
    uintptr_t needed = length >= old_capacity ? array_size(length, type->size) : 0;
    if (has_room(arena, needed) || (is_checked(arena) && needed != 0)) {
        uintptr_t size = size_class(array_size(next_capacity(old_capacity, length), type->size));
        char *array = arena_take(arena, size, type);
        if (array) {
            uintptr_t used = old_length * type->size;
            __builtin_memcpy(array, old, used);
            __builtin_memset(array + used, 0, size - used);
            return (struct go_slice){array, length, (uint32_t)size / (uint32_t)type->size};
        }
    }
    return heap_grow(type, old, old_length, old_capacity, length);
}
