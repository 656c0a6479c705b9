/* Arenas: which objects share one, where it is set up, and how large it is.  */

#include "passes/placer.h"

enum {
    /* What an arena starts with if its demand has no bound.  A loop's may have no second chance. */
    FIRST_BYTES = 1024,
    FIRST_LOOP_BYTES = 2048,
    /* For objects that pile up although most of them are dead.  */
    PILE_BYTES = 1024,
    /* The most for an open arena in a recursion, whose deeper frames need room too.  */
    RECURSIVE_ARENA_BYTES = 8192,
    /* Enough for the arrays of a slice that doubles up to half of this.  */
    STAGING_BYTES = 4352,

    /* The most for an open or staging arena in a function that may park.  Its arenas are zeroed, or
       the pointers of dead frames would keep their objects alive meanwhile.  */
    PARKED_ARENA_BYTES = 1024,
    /* A function that runs this much code may well see a collection, and can afford zeroing.
     */
    HEAVY_WEIGHT = 5000,

    SMALLEST_ARENA_BYTES = 32,
};

static uint32_t find_arena(const struct function_analysis *function, uint32_t loop, bool for_pile)
{
    for (uint32_t index = 0; index < function->arenas.count; index++)
        if (function->arenas.items[index].loop == loop &&
            function->arenas.items[index].for_pile == for_pile &&
            !function->arenas.items[index].staging)
            return index;
    return NONE;
}

static void set_up_before(const struct placer *self, struct arena_plan *arena, uint32_t block)
{
    if (self->flow->rank[block] == NONE || self->flow->rank[arena->setup_block] == NONE)
        arena->setup_block = 0;
    else
        arena->setup_block = common_dominator(self->flow, arena->setup_block, block);
    while (arena->setup_block != 0 && (self->flow->loop[arena->setup_block] != NONE ||
                                       self->flow->in_unnamed_loop[arena->setup_block]))
        arena->setup_block = self->flow->dominator[arena->setup_block];
}

/* One bump pointer cannot serve two lifetimes, so each has an arena.  A longer one is always safe.
 */
static void join_arena(struct placer *self, struct allocation *allocation, uint32_t group)
{
    struct function_analysis *function = self->function;
    struct verdict *verdict = &allocation->verdicts[group];
    uint32_t block = call_of(function, allocation)->block;
    uint32_t loop = verdict->lifetime == LIFETIME_LOOP ? verdict->loop : NONE;
    if (find_arena(function, loop, verdict->piles_up) == NONE &&
        function->arenas.count + 1 >= ARENA_LIMIT)
        loop = NONE;
    if (find_arena(function, loop, verdict->piles_up) == NONE)
        VECTOR_PUSH(function->arenas,
                    (struct arena_plan){.loop = loop,
                                        .for_pile = verdict->piles_up,
                                        .emptied_at_call = NONE,
                                        .setup_block = loop == NONE ? block : loop});
    verdict->placement = PLACEMENT_ARENA;
    verdict->arena = find_arena(function, loop, verdict->piles_up);
    struct arena_plan *arena = &function->arenas.items[verdict->arena];
    arena->bytes = round_up((uint64_t)arena->bytes + demand_of(self, allocation, group, loop));
    arena->holds_pointers |= verdict->holds_pointers;
    set_up_before(self, arena, block);
}

static void add_staging_arena(struct placer *self, struct staged_slice *staged)
{
    struct function_analysis *function = self->function;
    struct arena_plan arena = {
        .loop = NONE, .emptied_at_call = NONE, .bytes = STAGING_BYTES, .staging = true};
    for (uint32_t index = 0; index < staged->allocation_count; index++) {
        uint32_t block =
            call_of(function, &function->allocations.items[staged->allocations[index]])->block;
        arena.setup_block = index == 0 ? block : arena.setup_block;
        set_up_before(self, &arena, block);
        arena.bytes = can_change(self, staged->allocations[index]) ? arena.bytes : 0;
    }
    for (uint32_t index = 0; index < staged->move_count; index++)
        set_up_before(self, &arena, staged->moves[index].block);
    staged->arena = function->arenas.count;
    VECTOR_PUSH(function->arenas, arena);
}

static void keep_staged_slices(struct function_analysis *function)
{
    uint32_t kept = 0;
    VECTOR_EACH (staged, function->staged_slices) {
        if (function->arenas.items[staged->arena].bytes == 0)
            continue;
        for (uint32_t index = 0; index < staged->allocation_count; index++)
            mark_sunk(function->allocations.items[staged->allocations[index]].verdicts);
        function->staged_slices.items[kept++] = *staged;
    }
    function->staged_slices.count = kept;
}

/* SHARES arenas, this one included, have yet to be served.  One that gets nothing has no bytes.  */
static void size_arena(struct placer *self, struct arena_plan *arena, uint32_t shares)
{
    bool lasts = self->function->body->lasts;
    bool parks = self->function->summary->parks && !lasts;

    uint32_t wanted = arena->bytes;
    if (arena->for_pile)
        wanted = PILE_BYTES;
    bool open = wanted == UNBOUNDED;
    if (open || arena->staging)
        wanted = smaller(wanted, parks                          ? PARKED_ARENA_BYTES
                                 : self->function->is_recursive ? RECURSIVE_ARENA_BYTES
                                                                : OPEN_ARENA_BYTES);
    arena->checked =
        self->analysis->settings->can_check_room && wanted + ARENA_HEADER_BYTES > self->fixed_left;
    uint32_t room = (arena->checked ? self->total_left : self->fixed_left) / shares & ~15U;
    uint32_t granted = smaller(wanted, room > ARENA_HEADER_BYTES ? room - ARENA_HEADER_BYTES : 0);
    arena->bytes = granted >= smaller(wanted, SMALLEST_ARENA_BYTES) ? granted : 0;
    if (arena->bytes == 0)
        return;
    arena->zeroed = lasts || parks || (self->function->weight >= HEAVY_WEIGHT && !arena->staging);
    if (arena->checked) {
        if (open && arena->bytes > FIRST_BYTES)
            arena->first_bytes = lasts                 ? arena->bytes
                                 : arena->loop == NONE ? FIRST_BYTES
                                                       : FIRST_LOOP_BYTES;
        /* Others write to their headers even when they have no room.  */
        arena->header_in_buffer =
            self->function->summary->reenters && arena->loop == NONE && !arena->staging;
        arena->cleared = arena->first_bytes != 0 && arena->holds_pointers;
        self->total_left -= arena->bytes + ARENA_HEADER_BYTES;
        self->fixed_left = smaller(self->fixed_left, self->total_left);
    } else {
        take_fixed(self, arena->bytes + ARENA_HEADER_BYTES);
    }
}

void place_arenas(struct placer *self)
{
    struct function_analysis *function = self->function;
    VECTOR_EACH (allocation, function->allocations)
        EACH_GROUP (group, callee_entry(self->analysis, allocation).groups)
            if (is_local(&allocation->verdicts[group]) &&
                allocation->verdicts[group].placement == PLACEMENT_HEAP)
                join_arena(self, allocation, group);
    VECTOR_EACH (staged, function->staged_slices)
        add_staging_arena(self, staged);
    for (uint32_t index = 0; index < function->arenas.count; index++)
        size_arena(self, &function->arenas.items[index], function->arenas.count - index);
    keep_staged_slices(function);
    VECTOR_EACH (allocation, function->allocations) {
        const struct flow_site *site = &call_of(function, allocation)->site;
        EACH_GROUP (group, allocation->summary->entry.groups) {
            struct verdict *verdict = &allocation->verdicts[group];
            if (verdict->placement == PLACEMENT_ARENA &&
                function->arenas.items[verdict->arena].bytes <
                    (site->size_is_known ? site->size : 1))
                send_to_heap(verdict, REASON_FRAME_BUDGET);
        }
    }
}
