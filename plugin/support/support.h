/* The code that rewritten programs call.  Each file is compiled to assembly when the plugin is
   built, and pasted as a comdat group into the objects that need it, so nothing extra is linked.

   Each twin of a runtime function takes the same arguments and then an arena, which may be null. It
   gives the same result, and leaves to the original whatever does not fit or must panic.

   This directory is covered by the GCC Runtime Library Exception, version 3.1: programs that hold
   its code may be distributed under any terms.  */

#ifndef ESCAPE_SUPPORT_H
#define ESCAPE_SUPPORT_H

#include "plugin/support/interface.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SHARED(name) __asm__(SUPPORT_SYMBOL(name)) __attribute__((visibility("hidden"), weak))
#define OUT_OF_LINE __attribute__((noinline))
#define RUNTIME(name) __asm__("runtime." name)

struct go_type {
    uintptr_t size, pointer_bytes;
    uint32_t hash;
    uint8_t flags, alignment, field_alignment, kind;
    const void *equal, *pointer_mask, *name, *uncommon, *pointer_type;
};

struct go_string {
    const uint8_t *data;
    intptr_t length;
};

struct go_slice {
    void *data;
    intptr_t length, capacity;
};

struct arena {
    char *next, *end;
    /* Null, or the size that its function will ask for next time.  The collector reads every word
       of a stack, used or not, so an arena starts small and grows by what did not fit.  */
    uintptr_t *demand;

    char *start;
};

/* In a check build an arena has no buffer: its objects are on the heap, where they can be poisoned.
   Code built without checking can be handed one, and so finds the checker through it.  */
struct checked_arena {
    struct arena empty;
    /* Makes an object, or with EXISTING takes one on.  */
    void *(*track)(struct checked_arena *arena, uintptr_t size, const struct go_type *type,
                   void *existing);
    uintptr_t newest, used;
};

_Static_assert(sizeof(struct arena) == ARENA_WORDS * sizeof(void *) &&
                   sizeof(struct arena) <= ARENA_HEADER_BYTES &&
                   sizeof(struct checked_arena) == CHECKED_ARENA_WORDS * sizeof(void *),
               "the plugin lays these out by their words");

/* No arena is larger, so sizes below this cannot overflow.  */
enum { LARGEST_OBJECT = 1 << 20 };

/* Every store is slow while the collector marks, and it cannot finish until all have stopped.  */
enum { POLL_INTERVAL = 128, MARKING_POLL_INTERVAL = 4 };

extern __thread int32_t poll_countdown SHARED("countdown")
    __attribute__((tls_model("initial-exec")));
void poll_now(void) SHARED("poll");
/* The most that a large arena may take.  */
extern uintptr_t elastic_limit SHARED("elastic_limit");
/* Set while the collector marks.  */
extern volatile uint32_t barriers_enabled RUNTIME("writeBarrier");

void *heap_object(const struct go_type *type) RUNTIME("newobject");
void copy_typed(const struct go_type *type, void *to, const void *from) RUNTIME("typedmemmove");

/* For a check build.  */
void bind_runtime(void) SHARED("bind_runtime");

/* Twins that other twins use.  */
void *new_object(const struct go_type *type, struct arena *arena) SHARED("newobject");
struct go_slice grow(const struct go_type *type, void *old, intptr_t old_length,
                     intptr_t old_capacity, intptr_t length, struct arena *arena)
    SHARED("growslice");

static inline void poll(void)
{
    if (__builtin_expect(--poll_countdown < 0, 0))
        poll_now();
}

static inline bool is_checked(const struct arena *arena)
{
    return arena && (uintptr_t)arena->next == CHECKED_ARENA_MARK;
}

static inline bool has_room(const struct arena *arena, uintptr_t size)
{
    /* Size zero is left to the runtime, which gives all such objects one address.  */
    return arena && size - 1 < (uintptr_t)(arena->end - arena->next);
}

static inline uintptr_t round_to_words(uintptr_t size)
{
    return (size + 7) & ~(uintptr_t)7;
}

/* Whether SIZE bytes can be had with nothing else to see to.  */
static inline bool is_ready(const struct arena *arena, uintptr_t size)
{
    return has_room(arena, size) && !barriers_enabled && --poll_countdown >= 0;
}

static inline void *bump(struct arena *arena, uintptr_t size)
{
    char *object = arena->next;
    arena->next += round_to_words(size);
    return object;
}

/* Stale words in a new object could be copied to the heap, where the collector would trust them. */
static inline void *zero(void *object, uintptr_t size)
{
    if (size > 64)
        return __builtin_memset(object, 0, size);
    for (uintptr_t word = 0; word * 8 < size; word++)
        ((uint64_t *)object)[word] = 0;
    return object;
}

/* Each gives SIZE bytes, or null.  TYPE is null for bytes.  The caller of the first must fill them.
 */
void *arena_take(struct arena *arena, uintptr_t size, const struct go_type *type) SHARED("take");
void *arena_take_zeroed(struct arena *arena, uintptr_t size, const struct go_type *type)
    SHARED("take_zeroed");

/* The size of COUNT elements, or 0 if no arena could hold them.  */
static inline uintptr_t array_size(uintptr_t count, uintptr_t element_size)
{
    uintptr_t size = 0;
    return __builtin_mul_overflow(count, element_size, &size) || size > LARGEST_OBJECT ? 0 : size;
}

extern const uint8_t class_by_8_bytes[] RUNTIME("size__to__class8");
extern const uint8_t class_by_128_bytes[] RUNTIME("size__to__class128");
extern const uint16_t class_sizes[] RUNTIME("class__to__size");

/* What the runtime's allocator would round SIZE up to, which programs can see as a capacity.  Gives
   0 for sizes that have no class.  */
static inline uintptr_t size_class(uintptr_t size)
{
    if (size <= 1024 - 8)
        return class_sizes[class_by_8_bytes[(size + 7) / 8]];
    return size < 32768 ? class_sizes[class_by_128_bytes[(size + 127 - 1024) / 128]] : 0;
}

#endif
