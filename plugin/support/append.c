/* append.  */

#include "plugin/support/append.h"

struct go_slice heap_grow(const struct go_type *type, void *old, intptr_t old_length,
                          intptr_t old_capacity, intptr_t length) RUNTIME("growslice");

struct go_slice grow(const struct go_type *type, void *old, intptr_t old_length,
                     intptr_t old_capacity, intptr_t length, struct arena *arena)
{
    uintptr_t size = arena ? grown_size(type, old_capacity, length) : 0;
    char *array = arena_take(arena, size, type);
    if (!array)
        return heap_grow(type, old, old_length, old_capacity, length);
    return (struct go_slice){array, length, fill_array(array, size, type, old, old_length)};
}
