/* Check mode.  An object that would have been on the stack is made on the heap and noted in a ring
   that keeps it from being freed.  When its lifetime ends, each of its words is overwritten with a
   mark and its place in the ring.  Every access first looks for that mark.  */

#include "plugin/support/support.h"

enum {
    /* The newest objects are watched, up to these limits.  */
    WATCHED_OBJECTS = 1 << 17,
    WATCHED_BYTES = 32 << 20,
    /* The allocator packs smaller pointer-free objects into shared words.  */
    SMALLEST_UNPACKED = 16,
};

/* As a pointer, or as half of one, this is never in the heap, so the collector passes it over.  */
static const uint32_t POISON_MARK = 0xfffff5ca;

struct watched {
    /* Objects are numbered from 1.  PREVIOUS is the one before it in its arena, or 0.  */
    uintptr_t number, previous;
    uintptr_t size;
    const char *site;
    bool has_pointers, dead;
};

struct root_list {
    struct root_list *next;
    intptr_t count;
    void *start;
    uintptr_t size, pointer_bytes;
    const uint8_t *pointer_mask;
};

void *allocate(uintptr_t size, const struct go_type *type, bool zero) RUNTIME("mallocgc");
void clear_pointers(void *start, uintptr_t size) RUNTIME("memclrHasPointers");
void store_with_barrier(void *address, uintptr_t value) RUNTIME("gcWriteBarrier");
void register_roots(struct root_list *roots) RUNTIME("registerGCRoots");
void print_string(struct go_string text) RUNTIME("printstring");
_Noreturn void throw_fatal(struct go_string text) RUNTIME("throw");

void check_site(const char *site) SHARED("check_site");
void check_begin(struct checked_arena *arena) SHARED("check_begin");
void check_end(struct checked_arena *arena) SHARED("check_end");
void check_access(const char *address) SHARED("check_access");

static struct watched ring[WATCHED_OBJECTS];
static uint64_t *objects[WATCHED_OBJECTS];
static uintptr_t newest, oldest = 1, total_bytes;
static uintptr_t lowest_dead = UINTPTR_MAX, highest_dead;
static bool locked;
static __thread const char *current_site __attribute__((tls_model("initial-exec")));

/* Before the runtime starts, as the list of roots must not change during a collection.  */
__attribute__((constructor)) static void start_checker(void)
{
    bind_runtime();
    static uint8_t mask[WATCHED_OBJECTS / 8];
    static struct root_list roots;
    __builtin_memset(mask, 0xff, sizeof mask);
    roots = (struct root_list){NULL, 1, objects, sizeof objects, sizeof objects, mask};
    register_roots(&roots);
}

/* Nothing that runs under the lock can switch goroutines.  */
static void lock(void)
{
    while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE))
        continue;
}

static void unlock(void)
{
    __atomic_clear(&locked, __ATOMIC_RELEASE);
}

static void set_object(uintptr_t place, uint64_t *object)
{
    if (barriers_enabled)
        store_with_barrier(&objects[place], (uintptr_t)object);
    else
        objects[place] = object;
}

static void forget_oldest(void)
{
    uintptr_t place = oldest++ % WATCHED_OBJECTS;
    /* Its memory may next be handed out without being cleared.  */
    if (ring[place].dead)
        __builtin_memset(objects[place], 0, ring[place].size);
    total_bytes -= ring[place].size;
    ring[place] = (struct watched){0};
    set_object(place, NULL);
}

static void *track(struct checked_arena *arena, uintptr_t size, const struct go_type *type,
                   void *existing)
{
    /* It fills up, and closes, as a real arena does.  */
    if (barriers_enabled && type && type->pointer_bytes != 0 && arena->used > SMALL_USE_BYTES)
        arena->used = OPEN_ARENA_BYTES;
    if (size == 0 || size > OPEN_ARENA_BYTES - arena->used)
        return existing;
    arena->used += size;
    struct watched watched = {.previous = arena->newest, .site = current_site};
    watched.has_pointers = existing || (type && type->pointer_bytes != 0);
    watched.size = existing ? size & ~(uintptr_t)7 : round_to_words(size);
    if (!watched.has_pointers && watched.size < SMALLEST_UNPACKED)
        watched.size = SMALLEST_UNPACKED;
    void *object =
        existing ? existing : allocate(watched.size, watched.has_pointers ? type : NULL, true);
    lock();
    watched.number = arena->newest = ++newest;
    total_bytes += watched.size;
    while (newest - oldest >= WATCHED_OBJECTS || total_bytes > WATCHED_BYTES)
        forget_oldest();
    ring[newest % WATCHED_OBJECTS] = watched;
    set_object(newest % WATCHED_OBJECTS, object);
    unlock();
    return object;
}

static void poison(uintptr_t place)
{
    uint64_t *object = objects[place];
    uintptr_t size = ring[place].size;
    /* A collection in progress must hear of the pointers that are overwritten.  */
    if (ring[place].has_pointers)
        clear_pointers(object, size);
    for (uintptr_t word = 0; word < size / sizeof *object; word++)
        object[word] = (uint64_t)POISON_MARK << 32 | place;
    ring[place].dead = true;
    if ((uintptr_t)object < lowest_dead)
        lowest_dead = (uintptr_t)object;
    if ((uintptr_t)object + size > highest_dead)
        highest_dead = (uintptr_t)object + size;
}

void check_site(const char *site)
{
    current_site = site;
}

void check_begin(struct checked_arena *arena)
{
    char *mark = (char *)CHECKED_ARENA_MARK;
    *arena = (struct checked_arena){{mark, mark, NULL, NULL}, track, 0, 0};
}

void check_end(struct checked_arena *arena)
{
    if (arena->newest == 0)
        return;
    lock();
    for (uintptr_t number = arena->newest;
         number != 0 && ring[number % WATCHED_OBJECTS].number == number;
         number = ring[number % WATCHED_OBJECTS].previous)
        poison(number % WATCHED_OBJECTS);
    unlock();
    arena->newest = arena->used = 0;
}

static struct go_string go_string(const char *text)
{
    return (struct go_string){(const uint8_t *)text, (intptr_t)__builtin_strlen(text)};
}

void check_access(const char *address)
{
    if ((uintptr_t)address < lowest_dead || (uintptr_t)address >= highest_dead)
        return;
    uint64_t word = *(const uint64_t *)(address - (uintptr_t)address % sizeof word);
    uint32_t place = (uint32_t)word;
    /* Live data can look like the mark, but not lie within a dead object.  */
    if (word >> 32 != POISON_MARK || place >= WATCHED_OBJECTS || !ring[place].dead ||
        (uintptr_t)address - (uintptr_t)objects[place] >= ring[place].size)
        return;
    print_string(
        go_string("escape: use of an object after its lifetime ended; it was allocated at "));
    print_string(go_string(ring[place].site ? ring[place].site : "an unknown site"));
    print_string(go_string("\n"));
    throw_fatal(go_string("escape check failed"));
}
