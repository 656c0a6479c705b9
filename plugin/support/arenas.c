/* The start and the end of an arena.  */

#include "plugin/support/support.h"

enum {
    /* A goroutine's first stack segment, as Debian builds libgo.  */
    SEGMENT_BYTES = sizeof(void *) << 19,
    /* An arena over this size takes at most a quarter of the spare room.  */
    RIGID_BYTES = 1024,
    ELASTIC_SHIFT = 2,
};

/* Leaves ARENA empty, and gives how much of the stack it may have.  It and DEMAND may be null.  */
uintptr_t size_arena(struct arena *arena, uintptr_t *demand, uintptr_t largest)
    SHARED("size_arena");
void clear_arena(struct arena *arena) SHARED("clear_arena");

/* What is left of this segment of a split stack.  */
static uintptr_t room_on_stack(void)
{
    uintptr_t room = 0;
#if defined(__x86_64__)
    __asm__ volatile("mov %%rsp, %0; sub %%fs:0x70, %0" : "=r"(room));
#elif defined(__i386__)
    __asm__ volatile("mov %%esp, %0; sub %%gs:0x30, %0" : "=r"(room));
#endif
    return room;
}

static uintptr_t smaller(uintptr_t left, uintptr_t right)
{
    return left < right ? left : right;
}

/* An alloca that missed the segment would go to memory that the collector never scans.  So it is
   done only in the top eighth of a goroutine's first segment, which also bounds all the arenas of
   a recursion.  Far more room than that means a foreign thread, whose limit says nothing.  */
uintptr_t size_arena(struct arena *arena, uintptr_t *demand, uintptr_t largest)
{
    if (arena)
        *arena = (struct arena){NULL, NULL, demand, NULL};
    uintptr_t spare = room_on_stack() - SEGMENT_BYTES / 8 * 7;
    if (spare >= SEGMENT_BYTES / 2)
        return 0;
    if (demand)
        largest = smaller(largest, __atomic_load_n(demand, __ATOMIC_RELAXED));
    if (largest <= RIGID_BYTES)
        return largest;
    uintptr_t share =
        smaller(spare >> ELASTIC_SHIFT, __atomic_load_n(&elastic_limit, __ATOMIC_RELAXED));
    return smaller(largest, share) & ~(uintptr_t)7;
}

/* Or its objects would be scanned again, as part of the next frame that lies here.  */
void clear_arena(struct arena *arena)
{
    __builtin_memset(arena->start, 0, arena->next - arena->start);
}
