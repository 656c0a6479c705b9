/* Does to a running frame what plugin/rewrite*.cc makes the code do.  */

#include "testsuite/unit/frame.h"

#include <string.h>

void frame_fault(struct frame *frame, const char *problem)
{
    struct memory *memory = &frame->machine->memory;
    if (!memory->fault)
        memory->fault =
            pool_format(memory->pool, "%s: %s", frame->plan->body->symbol->name, problem);
}

static struct region *arena_at(struct frame *frame, uint32_t index)
{
    if (!frame->regions[index].is_set_up)
        frame_fault(frame, "an arena is used before it is set up");
    return &frame->regions[index];
}

/* Null for the heap.  */
static struct region *region_of(struct frame *frame, const struct verdict *verdict)
{
    if (verdict->placement == PLACEMENT_CALLER_ARENA)
        return frame->transfer->arenas[verdict->group];
    return verdict->placement == PLACEMENT_ARENA ? arena_at(frame, verdict->arena) : NULL;
}

static struct region *reuse_slot(struct frame *frame, const struct allocation *allocation)
{
    const struct function_analysis *plan = frame->plan;
    bool checking = frame->analysis->settings->check;
    struct region *slot = checking ? arena_at(frame, allocation->slot_arena)
                                   : &frame->regions[plan->arenas.count + allocation->call];
    if (!checking || plan->arenas.items[allocation->slot_arena].emptied_at_call == allocation->call)
        memory_empty(&frame->machine->memory, slot);
    return slot;
}

/* Where a call's objects start out.  */
static struct region *region_for(struct frame *frame, const struct allocation *allocation,
                                 const struct verdict *verdict)
{
    if (allocation->has_slot || verdict->placement == PLACEMENT_SLOT)
        return reuse_slot(frame, allocation);
    VECTOR_EACH (staged, frame->plan->staged_slices)
        for (uint32_t index = 0; index < staged->allocation_count; index++)
            if (&frame->plan->allocations.items[staged->allocations[index]] == allocation)
                return arena_at(frame, staged->arena);
    return region_of(frame, verdict);
}

/* A call that passes an arena goes straight to the clone of the target that the plan names.  */
void frame_pass_arenas(struct frame *frame, const struct allocation *allocation, const char *target,
                       struct transfer *transfer)
{
    uint32_t groups = callee_entry(frame->analysis, allocation).groups;
    bool redirected = false;
    EACH_GROUP (group, groups) {
        transfer->arenas[group] = region_for(frame, allocation, &allocation->verdicts[group]);
        redirected |= transfer->arenas[group] != NULL;
    }
    if (!redirected || !target)
        return;
    const struct program_symbol *callee =
        string_table_get(frame->machine->program->symbols_by_name, target);
    if (callee && callee->symbol->table)
        return;
    if (strcmp(target, allocation->callee->name) != 0)
        frame_fault(frame, "a call is sent to the clone of a function that is not its target");
    else if (callee && analysis_of_symbol(callee)->entry.groups != groups)
        frame_fault(frame, "a call and its callee's clone disagree on their arenas");
    frame->machine->counts->devirtualised_calls += !transfer->call->callee;
    frame->machine->counts->imported_clone_calls +=
        callee && callee->package->analysis != frame->analysis;
}

struct value frame_allocate(struct frame *frame, const struct transfer *transfer)
{
    struct memory_object *object = memory_allocate(&frame->machine->memory, transfer->arenas[0]);
    object->function = frame->plan->body->symbol->name;
    object->call = (uint32_t)(transfer->call - frame->plan->body->calls.items);
    object->inert = transfer->call->site.inert;
    object->box = transfer->call->site.box;
    const struct allocation *allocation = allocation_at(frame->plan, object->call);
    enum placement placement = object->region ? allocation->verdicts->placement : PLACEMENT_HEAP;
    if (object->region && allocation->has_slot) {
        object->frame = frame->regions;
        frame->latest[object->call] = object;
    }
    frame->machine->counts->in_slots += placement == PLACEMENT_SLOT;
    frame->machine->counts->in_arenas += placement == PLACEMENT_ARENA;
    frame->machine->counts->in_callers_arenas += placement == PLACEMENT_CALLER_ARENA;
    return (struct value){.object = object};
}

void frame_store_barrier(struct frame *frame, uint32_t barrier, struct value address)
{
    if (!address.object || !barrier_is_removed(frame->plan, barrier))
        return;
    frame->machine->counts->removed_barriers++;
    if (address.object->frame != frame->regions)
        frame_fault(frame, "a store without a barrier goes outside the frame");
}

static void redirect(struct value *pointer, const struct memory_object *from,
                     struct memory_object *to)
{
    if (pointer && pointer->object == from)
        pointer->object = to;
}

/* The slot is given up at once, so that a pointer that was not redirected shows.  */
static void move_sunk_object(struct frame *frame, const struct sunk_object *sunk)
{
    const struct allocation *allocation = &frame->plan->allocations.items[sunk->allocation];
    struct memory_object *origin = frame->latest[allocation->call];
    if (!origin || frame->variables[sunk->variables[0]].object != origin)
        return;
    struct memory_object *moved =
        memory_move(&frame->machine->memory, origin, region_of(frame, allocation->verdicts));
    if (sunk->holder != NONE) {
        struct value field =
            frame->variables[frame->plan->sunk_objects.items[sunk->holder].variables[0]];
        field.offset += sunk->holder_offset;
        redirect(memory_word(field), origin, moved);
    }
    for (uint32_t index = 0; index < sunk->variable_count; index++)
        redirect(&frame->variables[sunk->variables[index]], origin, moved);
    frame->machine->counts->sunk_objects_moved++;
}

static void move_staged_array(struct frame *frame, const struct staged_slice *staged,
                              uint32_t variable)
{
    struct value *pointer = &frame->variables[variable];
    struct region *staging = arena_at(frame, staged->arena);
    if (!pointer->object || pointer->object->region != staging)
        return;
    const struct allocation *first = &frame->plan->allocations.items[staged->allocations[0]];
    pointer->object =
        memory_move(&frame->machine->memory, pointer->object, region_of(frame, first->verdicts));
    frame->machine->counts->staged_arrays_moved++;
}

static void tend_arenas(struct frame *frame, uint32_t block)
{
    for (uint32_t index = 0; index < frame->plan->arenas.count; index++) {
        const struct arena_plan *arena = &frame->plan->arenas.items[index];
        struct region *region = &frame->regions[index];
        if (arena->bytes != 0 && arena->setup_block == block) {
            if (region->is_set_up)
                frame_fault(frame, "an arena is set up twice");
            region->is_set_up = true;
        }
        if (arena->bytes != 0 && arena->loop == block) {
            memory_empty(&frame->machine->memory, region);
            frame->machine->counts->arenas_emptied_in_loops++;
        }
    }
}

void frame_enter_block(struct frame *frame, uint32_t block)
{
    const struct function_analysis *plan = frame->plan;
    tend_arenas(frame, block);
    VECTOR_EACH (staged, plan->staged_slices)
        for (uint32_t index = 0; index < staged->move_count; index++)
            if (staged->moves[index].block == block)
                move_staged_array(frame, staged, staged->moves[index].variable);
    /* What a holder holds moves before it does.  */
    for (uint32_t sunk = plan->sunk_objects.count; sunk-- > 0;)
        for (uint32_t index = 0; index < plan->sunk_objects.items[sunk].block_count; index++)
            if (plan->sunk_objects.items[sunk].blocks[index] == block)
                move_sunk_object(frame, &plan->sunk_objects.items[sunk]);
}
