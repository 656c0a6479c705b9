/* Taking memory from an arena.  */

#include "plugin/support/support.h"

enum { GROWTH_STEP = 8 };

/* Dead objects in an arena keep what they point to alive.  One that lasts into a collection with
   many objects takes no more, which bounds that garbage by about one cycle's allocation.  */
static void close_if_collecting(struct arena *arena, const struct go_type *type)
{
    if (barriers_enabled && arena->demand && type && type->pointer_bytes != 0 &&
        arena->next - arena->start > SMALL_USE_BYTES)
        arena->next = arena->end;
}

/* A large object saves one allocation for much stack, which every collection must read.  So it
   enlarges the arena only step by step, and a function that is seldom called keeps a small one.
   An update that is lost to another thread only delays the growth.  */
static void note_overflow(const struct arena *arena, uintptr_t size)
{
    if (!arena->demand || size - 1 >= OPEN_ARENA_BYTES / 2)
        return;
    uintptr_t demand = __atomic_load_n(arena->demand, __ATOMIC_RELAXED);
    uintptr_t wanted = demand + 2 * round_to_words(size);
    uintptr_t step = GROWTH_STEP * (uintptr_t)(arena->end - arena->start);
    if (size > SMALL_USE_BYTES && wanted > step)
        wanted = step;
    if (demand < OPEN_ARENA_BYTES && wanted > demand)
        __atomic_store_n(arena->demand, wanted, __ATOMIC_RELAXED);
}

static OUT_OF_LINE void *take_carefully(struct arena *arena, uintptr_t size,
                                        const struct go_type *type)
{
    if (barriers_enabled && poll_countdown > MARKING_POLL_INTERVAL)
        poll_countdown = 0;
    poll();
    close_if_collecting(arena, type);
    if (has_room(arena, size))
        return bump(arena, size);
    note_overflow(arena, size);
    struct checked_arena *checked = (struct checked_arena *)arena;
    return is_checked(arena) ? checked->track(checked, size, type, NULL) : NULL;
}

void *arena_take(struct arena *arena, uintptr_t size, const struct go_type *type)
{
    if (!arena)
        return NULL;
    return is_ready(arena, size) ? bump(arena, size) : take_carefully(arena, size, type);
}

void *arena_take_zeroed(struct arena *arena, uintptr_t size, const struct go_type *type)
{
    void *object = arena_take(arena, size, type);
    return object ? zero(object, size) : NULL;
}
