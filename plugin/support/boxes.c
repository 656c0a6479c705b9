/* Boxes of bools and integers.  Nothing writes through an interface's data word, so the small
   values can all share read-only boxes.  */

#include "plugin/support/support.h"

#define FOUR(first) (first), (first) + 1, (first) + 2, (first) + 3
#define SIXTEEN(first) FOUR(first), FOUR((first) + 4), FOUR((first) + 8), FOUR((first) + 12)
#define SIXTY_FOUR(first)                                                                          \
    SIXTEEN(first), SIXTEEN((first) + 16), SIXTEEN((first) + 32), SIXTEEN((first) + 48)

static const uint64_t small_values[] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128),
                                        SIXTY_FOUR(192)};

/* VALUE is zero-extended from the type's size.  */
const void *make_box(const struct go_type *type, uint64_t value, struct arena *arena) SHARED("box");

const void *make_box(const struct go_type *type, uint64_t value, struct arena *arena)
{
    if (value < sizeof small_values / sizeof *small_values) {
        poll();
        const char *box = (const char *)&small_values[value];
        return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? box + sizeof value - type->size : box;
    }
    void *box = arena_take(arena, type->size, type);
    if (!box)
        box = heap_object(type);
    if (type->size == sizeof(uint16_t))
        *(uint16_t *)box = (uint16_t)value;
    else if (type->size == sizeof(uint32_t))
        *(uint32_t *)box = (uint32_t)value;
    else
        *(uint64_t *)box = value;
    return box;
}
