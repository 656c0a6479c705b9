/* Gives each object a place, within the budgets of its frame.

   A fixed frame is paid for by every activation, however deep the recursion, so it may grow only a
   little.  Anything more is taken at run time, and only while the stack has plenty of room.  */

#include "passes/analysis.h"

#include "passes/clones.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

enum {
    /* Fixed growth, for a function that cannot be active twice on a stack, and for one that can. */
    FIXED_BUDGET = 1024,
    REENTRANT_BUDGET = 128,
    ARENA_HEADER_BYTES = 16,
    /* For an arena whose demand has no bound.  */
    OPEN_ARENA_BYTES = 64 * 1024,
    /* Enough for the arrays of a slice that doubles up to half of this.  */
    STAGING_BYTES = 4352,
    /* Larger arenas are elastic.  */
    RIGID_ARENA_BYTES = 1024,
    /* The same in a function that may park.  Its arenas are zeroed, or the pointers of dead frames
       would keep their objects alive meanwhile.  */
    PARKED_ARENA_BYTES = 1024,
    SMALLEST_ARENA_BYTES = 32,
    UNBOUNDED = 1 << 30,
};

struct placer {
    const struct analysis *analysis;
    struct function_analysis *function;
    const struct control_flow *flow;
    uint32_t fixed_left, total_left;
};

static uint32_t smaller(uint32_t left, uint32_t right)
{
    return left < right ? left : right;
}

static uint32_t round_up(uint64_t bytes)
{
    return bytes >= UNBOUNDED ? UNBOUNDED : (uint32_t)(bytes + 7) & ~7U;
}

/* What a call takes from an arena that is emptied at the header LOOP, or never.  */
static uint32_t demand_of(const struct placer *self, const struct allocation *allocation,
                          uint32_t group, uint32_t loop)
{
    const struct flow_call *call = call_of(self->function, allocation);
    if (self->flow->loop[call->block] != loop || self->flow->in_unnamed_loop[call->block])
        return UNBOUNDED;
    if (call->site.size_is_known)
        return round_up(call->site.size);
    uint32_t bytes = callee_entry(self->analysis, allocation).bytes[group];
    return bytes != 0 ? bytes : UNBOUNDED;
}

static void take_fixed(struct placer *self, uint32_t bytes)
{
    self->fixed_left -= bytes;
    self->total_left -= bytes;
    self->function->fixed_growth += bytes;
}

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

static void place_slots(struct placer *self)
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

static bool can_change(const struct placer *self, uint32_t allocation)
{
    enum reason refusal = REASON_NONE;
    return may_rewrite(self->analysis, self->function,
                       &self->function->allocations.items[allocation], &refusal);
}

static void mark_sunk(struct verdict *verdict)
{
    if (verdict->placement == PLACEMENT_HEAP)
        verdict->placement = PLACEMENT_SUNK;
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
            (sunk.holder != NONE && new_index[sunk.holder] == NONE))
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

static uint32_t find_arena(const struct function_analysis *function, uint32_t loop)
{
    for (uint32_t index = 0; index < function->arenas.count; index++)
        if (function->arenas.items[index].loop == loop && !function->arenas.items[index].staging)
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
    if (find_arena(function, loop) == NONE && function->arenas.count + 1 >= ARENA_LIMIT)
        loop = NONE;
    if (find_arena(function, loop) == NONE)
        VECTOR_PUSH(function->arenas,
                    (struct arena_plan){.loop = loop,
                                        .emptied_at_call = NONE,
                                        .setup_block = loop == NONE ? block : loop});
    verdict->placement = PLACEMENT_ARENA;
    verdict->arena = find_arena(function, loop);
    struct arena_plan *arena = &function->arenas.items[verdict->arena];
    arena->bytes = round_up((uint64_t)arena->bytes + demand_of(self, allocation, group, loop));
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
    arena->zeroed = lasts || parks;
    uint32_t wanted = arena->bytes;
    if (wanted == UNBOUNDED || arena->staging)
        wanted = smaller(wanted, parks ? PARKED_ARENA_BYTES : OPEN_ARENA_BYTES);
    arena->checked =
        self->analysis->settings->can_check_room && wanted + ARENA_HEADER_BYTES > self->fixed_left;
    uint32_t room = (arena->checked ? self->total_left : self->fixed_left) / shares & ~15U;
    uint32_t granted = smaller(wanted, room > ARENA_HEADER_BYTES ? room - ARENA_HEADER_BYTES : 0);
    arena->bytes = granted >= smaller(wanted, SMALLEST_ARENA_BYTES) ? granted : 0;
    if (arena->bytes == 0)
        return;
    if (arena->checked) {
        arena->elastic = arena->bytes > RIGID_ARENA_BYTES;
        self->total_left -= arena->bytes + ARENA_HEADER_BYTES;
        self->fixed_left = smaller(self->fixed_left, self->total_left);
    } else {
        take_fixed(self, arena->bytes + ARENA_HEADER_BYTES);
    }
}

static void send_to_heap(struct verdict *verdict, enum reason reason)
{
    if (is_local(verdict)) {
        verdict->lifetime = LIFETIME_HEAP;
        verdict->reason = reason;
    }
    verdict->placement = PLACEMENT_HEAP;
}

static void place_arenas(struct placer *self)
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

/* Passes the hidden arenas on, and adds up what one call of the clone can take from each.  */
static void place_for_caller(struct placer *self, struct allocation *allocation, uint32_t *demand)
{
    EACH_GROUP (group, callee_entry(self->analysis, allocation).groups) {
        struct verdict *verdict = &allocation->verdicts[group];
        if (verdict->lifetime != LIFETIME_CALLER ||
            !(self->function->entry.groups >> verdict->group & 1))
            continue;
        verdict->placement = PLACEMENT_CALLER_ARENA;
        demand[verdict->group] =
            round_up((uint64_t)demand[verdict->group] + demand_of(self, allocation, group, NONE));
    }
}

static void refuse(struct allocation *allocation, enum reason reason)
{
    EACH_GROUP (group, allocation->summary->entry.groups) {
        send_to_heap(&allocation->verdicts[group], reason);
        allocation->verdicts[group].lifetime = LIFETIME_HEAP;
    }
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

static void place_function(const struct analysis *analysis, struct function_analysis *function)
{
    const struct settings *settings = analysis->settings;
    uint32_t budget = function->summary->reenters ? REENTRANT_BUDGET : FIXED_BUDGET;
    struct placer self = {analysis, function, function->control_flow,
                          smaller(budget, settings->frame_limit), settings->frame_limit};
    uint32_t demand[GROUP_LIMIT] = {0};
    index_vector boxes = {0};
    VECTOR_EACH (allocation, function->allocations) {
        enum reason refusal = REASON_NONE;
        if (!may_rewrite(analysis, function, allocation, &refusal)) {
            refuse(allocation, refusal);
            continue;
        }
        if (call_of(function, allocation)->site.scalar_box)
            VECTOR_PUSH(boxes, (uint32_t)(allocation - function->allocations.items));
        const struct function_analysis *callee = analysis_of(analysis, allocation->callee);
        allocation->always_redirected = callee && callee->body->replaceable && callee->entry.groups;
        place_for_caller(&self, allocation, demand);
    }
    /* Until now these were unbounded, which is what a recursive call must see.  */
    for (uint32_t group = 0; group < GROUP_LIMIT; group++)
        function->entry.bytes[group] = demand[group] == UNBOUNDED ? 0 : demand[group];
    place_slots(&self);
    place_sunk_objects(&self);
    place_polls(&self);
    place_arenas(&self);
    VECTOR_EACH (box, boxes)
        if (function->allocations.items[*box].verdicts->placement == PLACEMENT_HEAP)
            function->allocations.items[*box].verdicts->placement = PLACEMENT_STATIC;
    VECTOR_FREE(boxes);
    if (settings->check)
        check_slots(function);
    else
        remove_barriers(function);
    function->keep_out_of_line = function->fixed_growth > REENTRANT_BUDGET;
}

void plan(struct analysis *analysis)
{
    choose_clones(analysis);
    for (uint32_t place = 0; place < analysis->unit->bodies.count; place++) {
        struct function_analysis *function = &analysis->functions[analysis->order[place]];
        if (function->allocations.count > 0)
            place_function(analysis, function);
    }
}
