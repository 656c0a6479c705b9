/* Does to a plan what plugin/rewrite*.cc does.  The runtime's functions are written here from what
   they really do, and not from their models; any other function without a body keeps its arguments
   for good.  */

#include "testsuite/unit/interpreter.h"

#include "testsuite/unit/memory.h"
#include "testsuite/unit/random.h"

#include <string.h>

enum { RUNS_OF_EACH_FUNCTION = 3, STEPS_OF_A_RUN = 600, STEPS_OF_A_CALL = 200, DEPTH_LIMIT = 6 };
enum { SLOT_LIMIT = 8 };

struct machine {
    const struct flow_program *program;
    struct memory memory;
    struct run_counts *counts;
    int steps_left, depth;
};

struct slots {
    struct {
        uint32_t slot;
        struct value value;
    } items[SLOT_LIMIT];
    uint32_t count;
};

/* What passes between a caller and a callee.  */
struct transfer {
    struct slots arguments, results;
    struct region *arenas[GROUP_LIMIT];
    const struct flow_call *call;
};

struct deferred {
    struct value record, code, argument;
};

struct frame {
    struct machine *machine;
    const struct analysis *analysis;
    const struct function_analysis *plan;
    struct transfer *transfer;
    struct value *variables;
    /* One for each arena of the plan, and then one for each call.  */
    struct region *regions;
    VECTOR(struct deferred) deferred;
};

static void fault(struct frame *frame, const char *problem)
{
    struct memory *memory = &frame->machine->memory;
    if (!memory->fault)
        memory->fault =
            pool_format(memory->pool, "%s: %s", frame->plan->body->symbol->name, problem);
}

static void put(struct slots *slots, uint32_t slot, struct value value)
{
    uint32_t index = 0;
    while (index < slots->count && slots->items[index].slot != slot)
        index++;
    if (index == SLOT_LIMIT)
        abort();
    slots->count += index == slots->count;
    slots->items[index].slot = slot;
    slots->items[index].value = value;
}

static struct value get(const struct slots *slots, uint32_t slot, struct value absent)
{
    for (uint32_t index = 0; index < slots->count; index++)
        if (slots->items[index].slot == slot)
            return slots->items[index].value;
    return absent;
}

static void share_all(struct memory *memory, const struct slots *slots)
{
    for (uint32_t index = 0; index < slots->count; index++)
        memory_share(memory, slots->items[index].value);
}

static struct value argument_at(struct machine *machine, const struct transfer *transfer,
                                uint32_t slot)
{
    return get(&transfer->arguments, slot, memory_any_shared(&machine->memory));
}

static struct value evaluate(struct frame *frame, struct flow_operand operand)
{
    struct memory *memory = &frame->machine->memory;
    if (operand.variable == FLOW_UNKNOWN)
        return memory_any_shared(memory);
    memory_use(memory, frame->variables[operand.variable]);
    return memory_displace(memory, frame->variables[operand.variable], operand.at);
}

static struct value load(struct machine *machine, struct value address)
{
    if (!address.symbol)
        return memory_load(&machine->memory, address);
    const struct program_symbol *found =
        string_table_get(machine->program->symbols_by_name, address.symbol);
    const struct flow_table *table = found ? found->symbol->table : NULL;
    for (uint32_t index = 0; table && index < table->count; index++) {
        const struct flow_table_entry *entry = &table->entries[index];
        if (entry->at.offset == address.offset)
            return entry->value ? (struct value){.symbol = entry->value->name}
                                : memory_any_shared(&machine->memory);
    }
    return table && !table->all_words ? memory_any_shared(&machine->memory) : (struct value){0};
}

static struct value allocate(struct frame *frame, const struct transfer *transfer)
{
    struct memory_object *object = memory_allocate(&frame->machine->memory, transfer->arenas[0]);
    object->function = frame->plan->body->symbol->name;
    object->call = (uint32_t)(transfer->call - frame->plan->body->calls.items);
    object->inert = transfer->call->site.inert;
    const struct allocation *allocation = allocation_at(frame->plan, object->call);
    enum placement placement = object->region ? allocation->verdicts->placement : PLACEMENT_HEAP;
    object->frame = placement == PLACEMENT_SLOT ? frame->regions : NULL;
    frame->machine->counts->in_slots += placement == PLACEMENT_SLOT;
    frame->machine->counts->in_arenas += placement == PLACEMENT_ARENA;
    frame->machine->counts->in_callers_arenas += placement == PLACEMENT_CALLER_ARENA;
    return (struct value){.object = object};
}

static void copy_elements(struct machine *machine, const struct flow_site *site, struct value to,
                          struct value from)
{
    for (uint32_t offset = 0; offset < OBJECT_BYTES; offset += WORD_BYTES) {
        if (site->element_size == 0 || offset % site->element_size < site->element_pointer_bytes)
            memory_store(&machine->memory, to, load(machine, from));
        to.offset += WORD_BYTES;
        from.offset += WORD_BYTES;
    }
}

static void call_runtime(struct frame *frame, const char *name, struct transfer *transfer)
{
    struct machine *machine = frame->machine;
    struct value second = argument_at(machine, transfer, FLOW_SLOT(1, 0));
    struct value third = argument_at(machine, transfer, FLOW_SLOT(2, 0));
    if (strcmp(name, "runtime.newobject") == 0 || strcmp(name, "runtime.makeslice") == 0) {
        put(&transfer->results, 0, allocate(frame, transfer));
    } else if (strcmp(name, "runtime.growslice") == 0) {
        struct value array = allocate(frame, transfer);
        copy_elements(machine, &transfer->call->site, array, second);
        put(&transfer->results, 0, array);
    } else if (strcmp(name, "runtime.typedmemmove") == 0) {
        copy_elements(machine, &transfer->call->site, second, third);
    } else if (strcmp(name, "runtime.deferproc") == 0) {
        VECTOR_PUSH(frame->deferred, (struct deferred){allocate(frame, transfer), second, third});
    } else {
        share_all(&machine->memory, &transfer->arguments);
        for (uint32_t index = 0; index < transfer->call->result_count; index++)
            put(&transfer->results, transfer->call->results[index].slot,
                memory_any_shared(&machine->memory));
    }
}

static void run_function(struct machine *machine, const struct program_symbol *symbol,
                         struct transfer *transfer);

/* Go's types keep a program from calling data, so here such a call does nothing.  */
static void call_code(struct frame *frame, const char *name, struct transfer *transfer)
{
    const struct program_symbol *callee =
        name ? string_table_get(frame->machine->program->symbols_by_name, name) : NULL;
    if (callee && callee->symbol->body)
        run_function(frame->machine, callee, transfer);
    else if (name && !callee)
        call_runtime(frame, name, transfer);
}

static struct region *region_for(struct frame *frame, const struct allocation *allocation,
                                 const struct verdict *verdict)
{
    const struct function_analysis *plan = frame->plan;
    if (verdict->placement == PLACEMENT_CALLER_ARENA)
        return frame->transfer->arenas[verdict->group];
    if (verdict->placement == PLACEMENT_SLOT && !frame->analysis->settings->check) {
        struct region *slot = &frame->regions[plan->arenas.count + allocation->call];
        memory_empty(&frame->machine->memory, slot);
        return slot;
    }
    if (verdict->placement != PLACEMENT_SLOT && verdict->placement != PLACEMENT_ARENA)
        return NULL;
    struct region *arena = &frame->regions[verdict->arena];
    if (!arena->is_set_up)
        fault(frame, "an arena is used before it is set up");
    if (plan->arenas.items[verdict->arena].emptied_at_call == allocation->call)
        memory_empty(&frame->machine->memory, arena);
    return arena;
}

/* A call that passes an arena goes straight to the clone of the target that the plan names.  */
static void pass_arenas(struct frame *frame, const struct allocation *allocation,
                        const char *target, struct transfer *transfer)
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
        fault(frame, "a call is sent to the clone of a function that is not its target");
    else if (callee && analysis_of_symbol(callee)->entry.groups != groups)
        fault(frame, "a call and its callee's clone disagree on their arenas");
    frame->machine->counts->devirtualised_calls += !transfer->call->callee;
    frame->machine->counts->imported_clone_calls +=
        callee && callee->package->analysis != frame->analysis;
}

static void run_call(struct frame *frame, uint32_t index)
{
    const struct flow_call *call = &frame->plan->body->calls.items[index];
    struct transfer transfer = {.call = call};
    const char *target = call->callee ? call->callee->name : evaluate(frame, call->code).symbol;
    const struct allocation *allocation = allocation_at(frame->plan, index);
    if (allocation)
        pass_arenas(frame, allocation, target, &transfer);
    for (uint32_t each = 0; each < call->argument_count; each++)
        put(&transfer.arguments, call->arguments[each].slot,
            evaluate(frame, call->arguments[each].value));
    call_code(frame, target, &transfer);
    for (uint32_t each = 0; each < call->result_count; each++)
        frame->variables[call->results[each].value.variable] =
            get(&transfer.results, call->results[each].slot, (struct value){0});
}

static void run_barrier(struct frame *frame, uint32_t barrier, struct value address)
{
    if (!address.object || !barrier_is_removed(frame->plan, barrier))
        return;
    frame->machine->counts->removed_barriers++;
    if (address.object->frame != frame->regions)
        fault(frame, "a store without a barrier goes outside the frame");
}

static struct value new_variable(struct frame *frame, const struct flow_object *declared)
{
    struct memory_object *object = memory_allocate(&frame->machine->memory, NULL);
    object->frame = declared->local ? frame->regions : NULL;
    object->inert = declared->inert;
    return (struct value){.object = object};
}

static void run_operation(struct frame *frame, const struct flow_operation *operation)
{
    struct machine *machine = frame->machine;
    struct value *target = &frame->variables[operation->target];
    struct value source = evaluate(frame, operation->source);
    struct value address = evaluate(frame, operation->address);
    switch (operation->opcode) {
    case FLOW_PARAMETER:
        *target = argument_at(machine, frame->transfer, operation->index);
        break;
    case FLOW_NEW:
        *target = new_variable(frame, &frame->plan->body->objects.items[operation->index]);
        break;
    case FLOW_SYMBOL:
        *target =
            (struct value){.symbol = frame->analysis->unit->symbols.items[operation->index]->name};
        break;
    case FLOW_COPY:
        *target = source;
        break;
    case FLOW_LOAD:
        *target = load(machine, address);
        break;
    case FLOW_STORE:
        memory_store(&machine->memory, address, source);
        break;
    case FLOW_FORMAT:
    case FLOW_ESCAPE:
        if (operation->opcode == FLOW_ESCAPE || !source.object || !source.object->inert)
            memory_share(&machine->memory, source);
        break;
    case FLOW_HOLD:
        VECTOR_PUSH(frame->deferred, (struct deferred){.argument = source});
        break;
    case FLOW_RETURN:
        put(&frame->transfer->results, operation->index, source);
        break;
    case FLOW_CALL:
        run_call(frame, operation->index);
        break;
    case FLOW_BARRIER:
        run_barrier(frame, operation->index, address);
        break;
    case FLOW_MOVE:
        copy_elements(machine, &(struct flow_site){0}, address, source);
        break;
    case FLOW_USE:
        break;
    }
}

static void enter_block(struct frame *frame, uint32_t block)
{
    for (uint32_t index = 0; index < frame->plan->arenas.count; index++) {
        const struct arena_plan *arena = &frame->plan->arenas.items[index];
        struct region *region = &frame->regions[index];
        if (arena->bytes != 0 && arena->setup_block == block) {
            if (region->is_set_up)
                fault(frame, "an arena is set up twice");
            region->is_set_up = true;
        }
        if (arena->bytes != 0 && arena->loop == block) {
            memory_empty(&frame->machine->memory, region);
            frame->machine->counts->arenas_emptied_in_loops++;
        }
    }
}

/* Gives NONE after a block that has no successor.  */
static uint32_t pick_successor(struct frame *frame, uint32_t block)
{
    uint32_t picked = NONE;
    uint32_t seen = 0;
    VECTOR_EACH (edge, frame->plan->body->edges)
        if (edge->from == block && one_in(&frame->machine->memory.random, ++seen))
            picked = edge->to;
    return picked;
}

/* To run out of steps is to panic, and the caller recovers.  */
static void run_blocks(struct frame *frame)
{
    const struct flow_function *body = frame->plan->body;
    int steps_left = STEPS_OF_A_CALL;
    for (uint32_t block = 0; block != NONE && steps_left-- > 0;
         block = pick_successor(frame, block)) {
        enter_block(frame, block);
        for (uint32_t index = body->blocks.items[block].first_operation;
             index < flow_block_end(body, block); index++) {
            if (frame->machine->steps_left-- <= 0 || steps_left-- <= 0)
                return;
            run_operation(frame, &body->operations.items[index]);
        }
    }
}

static void run_deferred(struct frame *frame)
{
    while (frame->deferred.count > 0) {
        struct deferred deferred = frame->deferred.items[--frame->deferred.count];
        struct transfer transfer = {.call = &(struct flow_call){0}};
        memory_use(&frame->machine->memory, deferred.record);
        memory_use(&frame->machine->memory, deferred.argument);
        put(&transfer.arguments, 0, deferred.argument);
        frame->machine->counts->deferred_calls += deferred.code.symbol != NULL;
        call_code(frame, deferred.code.symbol, &transfer);
    }
    VECTOR_FREE(frame->deferred);
}

static void run_function(struct machine *machine, const struct program_symbol *symbol,
                         struct transfer *transfer)
{
    if (machine->depth == DEPTH_LIMIT)
        return;
    struct frame frame = {.machine = machine, .transfer = transfer};
    frame.analysis = symbol->package->analysis;
    frame.plan = analysis_of_symbol(symbol);
    uint32_t regions = frame.plan->arenas.count + frame.plan->body->calls.count;
    frame.regions = POOL_NEW(machine->memory.pool, struct region, regions + 1);
    frame.variables =
        POOL_NEW(machine->memory.pool, struct value, frame.plan->body->variables.count);
    machine->depth++;
    run_blocks(&frame);
    run_deferred(&frame);
    machine->depth--;
    for (uint32_t index = 0; index < regions; index++)
        memory_empty(&machine->memory, &frame.regions[index]);
    for (uint32_t index = 0; index < transfer->results.count; index++)
        memory_use(&machine->memory, transfer->results.items[index].value);
    for (uint32_t index = 0; index < transfer->arguments.count; index++)
        memory_use(&machine->memory, transfer->arguments.items[index].value);
}

/* The caller is one of which the analysis knows nothing.  */
static void run_from_outside(struct machine *machine, const struct program_symbol *symbol)
{
    struct transfer transfer = {0};
    machine->steps_left = STEPS_OF_A_RUN;
    run_function(machine, symbol, &transfer);
    share_all(&machine->memory, &transfer.results);
}

const char *interpret(const struct flow_program *program, uint64_t seed, struct run_counts *counts)
{
    struct machine machine = {.program = program, .counts = counts};
    machine.memory =
        (struct memory){.pool = pool_create(), .random = random_state(seed), .epoch = 1};
    for (int run = 0; run < RUNS_OF_EACH_FUNCTION; run++)
        VECTOR_EACH (symbol, program->symbols)
            if ((*symbol)->symbol->body)
                run_from_outside(&machine, *symbol);
    const char *found = machine.memory.fault;
    found = found ? pool_string(program->pool, found, strlen(found)) : NULL;
    VECTOR_FREE(machine.memory.shared);
    pool_destroy(machine.memory.pool);
    return found;
}
