/* Maps whose header and first buckets are in an arena.  The runtime grows them as it does any map.
 */

#include "plugin/support/support.h"

struct go_map_type {
    struct go_type common;
    const struct go_type *key, *element, *bucket;
};

struct go_map {
    intptr_t count;
    uint8_t flags, log_buckets;
    uint16_t overflow_count;
    uint32_t seed;
    void *buckets, *old_buckets;
    uintptr_t evacuated;
    void *extra;
};

enum {
    BUCKET_ENTRIES = 8,
    /* From sixteen buckets on, the runtime expects spare ones after the array.  */
    LARGEST_LOG_BUCKETS = 3,
};

uint32_t random_seed(void) RUNTIME("fastrand");
struct go_map *heap_small_map(void) RUNTIME("makemap__small");
struct go_map *heap_map(const struct go_map_type *type, intptr_t hint, struct go_map *header)
    RUNTIME("makemap");
void *assign(const struct go_map_type *type, struct go_map *map, const void *key)
    RUNTIME("mapassign");

/* The original has no descriptor; TYPE is that of the map's uses, or null if none was found.  */
struct go_map *make_small_map(const struct go_map_type *type, struct arena *arena)
    SHARED("makemap__small");
struct go_map *make_map(const struct go_map_type *type, intptr_t hint, struct go_map *header,
                        struct arena *arena) SHARED("makemap");
struct go_map *make_map_64(const struct go_map_type *type, int64_t hint, struct go_map *header,
                           struct arena *arena) SHARED("makemap64");
struct go_map *construct_map(const struct go_map_type *type, uintptr_t count, uintptr_t entry_size,
                             uintptr_t value_offset, const char *entries, struct arena *arena)
    SHARED("construct_map");

static struct go_map *adopt(struct arena *arena, struct go_map *map)
{
    struct checked_arena *checked = (struct checked_arena *)arena;
    return is_checked(arena) ? checked->track(checked, sizeof *map, NULL, map) : map;
}

static struct go_map *take_header(struct arena *arena)
{
    return is_checked(arena) ? NULL : arena_take_zeroed(arena, sizeof(struct go_map), NULL);
}

struct go_map *make_small_map(const struct go_map_type *type, struct arena *arena)
{
    if (type)
        return make_map(type, 0, NULL, arena);
    struct go_map *map = take_header(arena);
    if (!map)
        return adopt(arena, heap_small_map());
    map->seed = random_seed();
    return map;
}

struct go_map *make_map(const struct go_map_type *type, intptr_t hint, struct go_map *header,
                        struct arena *arena)
{
    struct go_map *map = header ? NULL : take_header(arena);
    if (!map)
        return header ? heap_map(type, hint, header) : adopt(arena, heap_map(type, hint, NULL));
    /* The runtime fills buckets to six and a half entries on average.  */
    uint8_t log_buckets = 0;
    while (log_buckets <= LARGEST_LOG_BUCKETS && hint > BUCKET_ENTRIES &&
           hint > (13 << log_buckets) / 2)
        log_buckets++;
    if (log_buckets <= LARGEST_LOG_BUCKETS)
        map->buckets = arena_take_zeroed(arena, type->bucket->size << log_buckets, NULL);
    if (!map->buckets)
        return heap_map(type, hint, map);
    map->log_buckets = log_buckets;
    map->seed = random_seed();
    return map;
}

struct go_map *make_map_64(const struct go_map_type *type, int64_t hint, struct go_map *header,
                           struct arena *arena)
{
    return make_map(type, (intptr_t)hint == hint ? (intptr_t)hint : 0, header, arena);
}

struct go_map *construct_map(const struct go_map_type *type, uintptr_t count, uintptr_t entry_size,
                             uintptr_t value_offset, const char *entries, struct arena *arena)
{
    struct go_map *map = make_map(type, (intptr_t)count, NULL, arena);
    for (; count > 0; count--, entries += entry_size)
        copy_typed(type->element, assign(type, map, entries), entries + value_offset);
    return map;
}
