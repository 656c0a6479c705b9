/* Asks more than that a dead object is never read: no pointer in use may even lead to one.  */

#include "testsuite/unit/memory.h"

#include "testsuite/unit/random.h"

static void blame(struct memory *memory, const struct memory_object *object, const char *problem)
{
    if (!memory->fault)
        memory->fault = pool_format(memory->pool, "the object made by call %u of %s %s",
                                    object->call, object->function, problem);
}

struct memory_object *memory_allocate(struct memory *memory, struct region *region)
{
    struct memory_object *object = POOL_NEW(memory->pool, struct memory_object, 1);
    object->serial = memory->objects_made++;
    object->region = region;
    object->born = region ? region->times_emptied : 0;
    return object;
}

void memory_empty(struct memory *memory, struct region *region)
{
    region->times_emptied++;
    memory->epoch++;
}

struct memory_object *memory_move(struct memory *memory, struct memory_object *object,
                                  struct region *region)
{
    memory_use(memory, (struct value){.object = object});
    struct memory_object *moved = POOL_NEW(memory->pool, struct memory_object, 1);
    *moved = *object;
    moved->region = region;
    moved->born = region ? region->times_emptied : 0;
    moved->frame = NULL;
    memory_empty(memory, object->region);
    return moved;
}

void memory_use(struct memory *memory, struct value value)
{
    struct memory_object *object = value.object;
    if (!object || object->shared || object->verified == memory->epoch)
        return;
    object->verified = memory->epoch;
    if (object->region && object->region->times_emptied != object->born)
        blame(memory, object, "is in use after its lifetime");
    for (size_t word = 0; word < OBJECT_WORDS; word++)
        memory_use(memory, object->words[word]);
}

void memory_share(struct memory *memory, struct value value)
{
    struct memory_object *object = value.object;
    if (object ? object->shared : !value.symbol)
        return;
    VECTOR_PUSH(memory->shared, value);
    if (!object)
        return;
    object->shared = true;
    if (object->region)
        blame(memory, object, "is on the stack and has escaped");
    for (size_t word = 0; word < OBJECT_WORDS; word++)
        memory_share(memory, object->words[word]);
}

struct value memory_any_shared(struct memory *memory)
{
    if (memory->shared.count == 0)
        memory_share(memory, (struct value){.object = memory_allocate(memory, NULL)});
    return memory->shared.items[random_below(&memory->random, memory->shared.count)];
}

struct value *memory_word(struct value address)
{
    bool inside = address.object && address.offset >= 0 && address.offset < OBJECT_BYTES &&
                  address.offset % WORD_BYTES == 0;
    return inside ? &address.object->words[address.offset / WORD_BYTES] : NULL;
}

struct value memory_load(struct memory *memory, struct value address)
{
    struct value *word = memory_word(address);
    if (!word)
        return (struct value){0};
    /* Another goroutine has just written there.  */
    if (address.object->shared && one_in(&memory->random, 4))
        *word = memory_any_shared(memory);
    return *word;
}

void memory_store(struct memory *memory, struct value address, struct value value)
{
    struct value *word = memory_word(address);
    if (!word)
        return;
    *word = value;
    if (address.object->shared)
        memory_share(memory, value);
}

struct value memory_displace(struct memory *memory, struct value value, struct flow_offset by)
{
    value.offset += by.offset;
    if (by.stride == 0)
        return value;
    int64_t step = by.stride % WORD_BYTES == 0 ? by.stride : by.stride * WORD_BYTES;
    int64_t choices = step < OBJECT_BYTES ? OBJECT_BYTES / step : 1;
    value.offset = value.offset % step + step * random_below(&memory->random, (uint32_t)choices);
    return value;
}
