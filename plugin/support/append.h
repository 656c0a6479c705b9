/* The growth of a slice.  Its capacity is exactly the runtime's: programs can see it, and it
   decides whether two appends share an array.  */

#ifndef ESCAPE_SUPPORT_APPEND_H
#define ESCAPE_SUPPORT_APPEND_H

#include "plugin/support/support.h"

static inline intptr_t next_capacity(intptr_t old_capacity, intptr_t length)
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

/* The size of the new array, or 0 if that is for the runtime to deal with.  */
static inline uintptr_t grown_size(const struct go_type *type, intptr_t old_capacity,
                                   intptr_t length)
{
    if (length < old_capacity || array_size(length, type->size) == 0)
        return 0;
    return size_class(array_size(next_capacity(old_capacity, length), type->size));
}

/* Fills a new array of SIZE bytes, and gives its capacity.  */
static inline intptr_t fill_array(char *array, uintptr_t size, const struct go_type *type,
                                  const void *old, intptr_t old_length)
{
    uintptr_t used = old_length * type->size;
    uintptr_t whole_words = used & ~(uintptr_t)7;
    zero(array + whole_words, size - whole_words);
    if (used != 0)
        __builtin_memcpy(array, old, used);
    return (uint32_t)size / (uint32_t)type->size;
}

#endif
