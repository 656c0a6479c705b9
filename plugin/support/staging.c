/* Slices that grow on the stack, and are moved before they leave it.  */

#include "plugin/support/append.h"

/* In a staging arena each array has one of these before it.  */
struct staged_array {
    const struct go_type *type;
    uint32_t size, capacity;
} __attribute__((aligned(8)));

struct go_slice stage(const struct go_type *type, void *old, intptr_t old_length,
                      intptr_t old_capacity, intptr_t length, struct arena *staging,
                      struct arena *arena) SHARED("stage");
/* POINTER must be the only pointer into STAGING that is in use.  With SCRUB, any other shows.  */
void *move_array(char *pointer, struct arena *staging, uintptr_t scrub, struct arena *arena)
    SHARED("move_array");

struct go_slice stage(const struct go_type *type, void *old, intptr_t old_length,
                      intptr_t old_capacity, intptr_t length, struct arena *staging,
                      struct arena *arena)
{
    struct staged_array *record = (struct staged_array *)staging->next;
    uintptr_t size = grown_size(type, old_capacity, length);
    if (size == 0 || !has_room(staging, sizeof *record + size))
        return grow(type, old, old_length, old_capacity, length, arena);
    staging->next += sizeof *record + size;
    poll();
    char *array = (char *)(record + 1);
    *record = (struct staged_array){type, size, fill_array(array, size, type, old, old_length)};
    return (struct go_slice){array, length, record->capacity};
}

void *move_array(char *pointer, struct arena *staging, uintptr_t scrub, struct arena *arena)
{
    char *end = staging->next;
    for (char *next = staging->start; next != end;) {
        const struct staged_array *record = (const struct staged_array *)next;
        char *array = next + sizeof *record;
        next = array + record->size;
        if (pointer >= array && pointer < next) {
            /* Growth from nothing to a capacity that growth once gave has that same capacity.  */
            char *moved =
                grow(record->type, array, record->capacity, 0, record->capacity, arena).data;
            pointer = moved + (pointer - array);
            break;
        }
    }
    if (scrub && end)
        __builtin_memset(staging->start, 0xf5, end - staging->start);
    staging->next = staging->start;
    return pointer;
}
