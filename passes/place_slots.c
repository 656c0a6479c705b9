/* Slots, and the polls and write barriers that go with them.  */

#include "passes/placer.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

struct candidate {
    struct allocation *allocation;
    uint32_t depth, bytes;
};

/* The deepest in loops first, and then the smallest.  */
static int compare_candidates(const void *left_item, const void *right_item)
{
    const struct candidate *left = left_item;
    const struct candidate *right = right_item;
    if (left->depth != right->depth)
        return left->depth > right->depth ? -1 : 1;
    if (left->bytes != right->bytes)
        return left->bytes < right->bytes ? -1 : 1;
    return left->allocation->call < right->allocation->call ? -1 : 1;
}

static void place_local_objects(struct placer *self)
{
    VECTOR(struct candidate) candidates = {0};
    VECTOR_EACH (allocation, self->function->allocations) {
        const struct flow_call *call = call_of(self->function, allocation);
        if (call->site.fits_slot && is_local(allocation->verdicts) &&
            allocation->verdicts->one_at_a_time)
            VECTOR_PUSH(candidates, (struct candidate){allocation, self->flow->depth[call->block],
                                                       round_up(call->site.size)});
    }
    if (candidates.count > 0)
        qsort(candidates.items, candidates.count, sizeof *candidates.items, compare_candidates);
    VECTOR_EACH (candidate, candidates) {
        if (candidate->bytes <= self->fixed_left) {
            take_fixed(self, candidate->bytes);
            candidate->allocation->verdicts->placement = PLACEMENT_SLOT;
            candidate->allocation->has_slot = true;
        }
    }
    VECTOR_FREE(candidates);
}

/* Tells whether the closure has room for it.  */
static bool join_closure(struct placer *self, struct sunk_object *sunk, uint32_t bytes)
{
    struct allocation *closure = &self->function->allocations.items[sunk->captor];
    uint64_t size = call_of(self->function, closure)->site.size;
    sunk->captor_offset = round_up(size + closure->joined_bytes);
    if (!can_change(self, sunk->captor) ||
        sunk->captor_offset + bytes > JOINT_WORD_LIMIT * self->analysis->unit->word_size)
        return false;
    closure->joined_bytes = sunk->captor_offset + bytes - size;
    self->function->allocations.items[sunk->allocation].verdicts->lifetime = LIFETIME_HEAP;
    return true;
}

static void place_sunk_objects(struct placer *self)
{
    struct function_analysis *function = self->function;
    uint32_t new_index[SINK_LIMIT];
    uint32_t kept = 0;
    for (uint32_t index = 0; index < function->sunk_objects.count; index++) {
        struct sunk_object sunk = function->sunk_objects.items[index];
        struct allocation *allocation = &function->allocations.items[sunk.allocation];
        uint32_t bytes = round_up(call_of(function, allocation)->site.size);
        new_index[index] = NONE;
        if (!can_change(self, sunk.allocation) ||
            bytes > smaller(self->fixed_left, REENTRANT_BUDGET) ||
            (sunk.holder != NONE && new_index[sunk.holder] == NONE) ||
            (sunk.captor != NONE && !join_closure(self, &sunk, bytes)))
            continue;
        take_fixed(self, bytes);
        allocation->has_slot = true;
        mark_sunk(allocation->verdicts);
        sunk.holder = sunk.holder == NONE ? NONE : new_index[sunk.holder];
        new_index[index] = kept;
        function->sunk_objects.items[kept++] = sunk;
    }
    function->sunk_objects.count = kept;
}

/* Allocation is where the collector gets to stop a goroutine.  Any caller may be spinning, so a
   slot polls, unless one that runs before it on every path of the same loop does.  */
static void place_polls(struct placer *self)
{
    /* For each loop by its header, and last for the rest of the function: its latest poll, plus
     * one.  */
    uint32_t blocks = self->function->body->blocks.count;
    uint32_t *latest = XCNEWVEC(uint32_t, blocks + 1);
    VECTOR_EACH (allocation, self->function->allocations) {
        if (!allocation->has_slot)
            continue;
        uint32_t block = call_of(self->function, allocation)->block;
        uint32_t *poll = &latest[smaller(self->flow->loop[block], blocks)];
        allocation->polls = *poll == 0 || self->flow->in_unnamed_loop[block] ||
                            !dominates(self->flow, *poll - 1, block);
        if (allocation->polls)
            *poll = block + 1;
    }
    free(latest);
}

/* A store needs no barrier only if it certainly goes to this goroutine's stack, which is scanned
   as a whole.  An arena's object may be on the heap after all.  */
static void remove_barriers(struct function_analysis *function)
{
    bool *has_slot = XCNEWVEC(bool, function->body->calls.count);
    VECTOR_EACH (allocation, function->allocations)
        has_slot[allocation->call] = allocation->verdicts->placement == PLACEMENT_SLOT;
    VECTOR_EACH (store, function->local_stores)
        if (has_slot[store->call])
            VECTOR_PUSH(function->removed_barriers, store->barrier);
    free(has_slot);
}

/* A check ends a slot's object at the moment that the slot would be used again.  */
static void check_slots(struct function_analysis *function)
{
    VECTOR_EACH (allocation, function->allocations) {
        struct verdict *verdict = allocation->verdicts;
        if (!allocation->has_slot)
            continue;
        bool by_loop = verdict->lifetime == LIFETIME_LOOP && !verdict->dead_at_call;
        allocation->slot_arena = function->arenas.count;
        VECTOR_PUSH(
            function->arenas,
            (struct arena_plan){.loop = by_loop ? verdict->loop : NONE,
                                .emptied_at_call = by_loop ? NONE : allocation->call,
                                .bytes = round_up(call_of(function, allocation)->site.size)});
    }
}

void place_slots(struct placer *self)
{
    place_local_objects(self);
    place_sunk_objects(self);
    place_polls(self);
}

void finish_slots(struct placer *self)
{
    if (self->analysis->settings->check)
        check_slots(self->function);
    else
        remove_barriers(self->function);
}
