/* Runs operations; frame.c applies the plan.  The runtime's functions are written here from what
   they really do, and not from their models; any other function without a body keeps its arguments
   for good.  */

#include "testsuite/unit/interpreter.h"

#include "testsuite/unit/coverage.h"
#include "testsuite/unit/frame.h"
#include "testsuite/unit/random.h"

#include <string.h>

enum { RUNS_OF_EACH_FUNCTION = 3, STEPS_OF_A_RUN = 600, STEPS_OF_A_CALL = 200, DEPTH_LIMIT = 6 };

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

static void assign(struct frame *frame, uint32_t variable, struct value value)
{
    const struct flow_operation *maker = NULL;
    VECTOR_EACH (making, frame->makings)
        if (value.object && making->first_serial <= value.object->serial)
            maker = making->operation;
    if (!graph_covers(frame->graph, variable, value, maker))
        frame_fault(frame, "a variable holds a pointer that its node in the graph lacks");
    frame->variables[variable] = value;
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
        put(&transfer->results, 0, frame_allocate(frame, transfer));
    } else if (strcmp(name, "runtime.growslice") == 0) {
        struct value array = frame_allocate(frame, transfer);
        copy_elements(machine, &transfer->call->site, array, second);
        put(&transfer->results, 0, array);
    } else if (strcmp(name, "runtime.typedmemmove") == 0) {
        copy_elements(machine, &transfer->call->site, second, third);
    } else if (strcmp(name, "runtime.deferproc") == 0) {
        VECTOR_PUSH(frame->deferred,
                    (struct deferred){frame_allocate(frame, transfer), second, third});
    } else {
        share_all(&machine->memory, &transfer->arguments);
        for (uint32_t index = 0; index < transfer->call->result_count; index++)
            put(&transfer->results, transfer->call->results[index].slot,
                memory_any_shared(&machine->memory));
    }
}

static void run_function(struct machine *machine, struct program_symbol *symbol,
                         struct transfer *transfer);

/* Go's types keep a program from calling data, so here such a call does nothing.  */
static void call_code(struct frame *frame, const char *name, struct transfer *transfer)
{
    struct program_symbol *callee =
        name ? string_table_get(frame->machine->program->symbols_by_name, name) : NULL;
    if (callee && callee->symbol->body)
        run_function(frame->machine, callee, transfer);
    else if (name && !callee)
        call_runtime(frame, name, transfer);
}

static void run_call(struct frame *frame, uint32_t index)
{
    const struct flow_call *call = &frame->plan->body->calls.items[index];
    struct transfer transfer = {.call = call};
    const char *target = call->callee ? call->callee->name : evaluate(frame, call->code).symbol;
    const struct allocation *allocation = allocation_at(frame->plan, index);
    if (allocation)
        frame_pass_arenas(frame, allocation, target, &transfer);
    for (uint32_t each = 0; each < call->argument_count; each++)
        put(&transfer.arguments, call->arguments[each].slot,
            evaluate(frame, call->arguments[each].value));
    call_code(frame, target, &transfer);
    for (uint32_t each = 0; each < call->result_count; each++)
        assign(frame, call->results[each].value.variable,
               get(&transfer.results, call->results[each].slot, (struct value){0}));
}

static struct value new_variable(struct frame *frame, const struct flow_object *declared)
{
    struct memory_object *object = memory_allocate(&frame->machine->memory, NULL);
    object->frame = declared->local ? frame->regions : NULL;
    object->inert = declared->inert;
    object->box = declared->box;
    return (struct value){.object = object};
}

static void lend(struct machine *machine, struct value value)
{
    if (value.object && value.object->inert)
        return;
    if (!value.object || !value.object->box) {
        memory_share(&machine->memory, value);
        return;
    }
    for (value.offset = 0; value.offset < OBJECT_BYTES; value.offset += WORD_BYTES)
        memory_share(&machine->memory, load(machine, value));
}

static void run_operation(struct frame *frame, const struct flow_operation *operation)
{
    struct machine *machine = frame->machine;
    struct value source = evaluate(frame, operation->source);
    struct value address = evaluate(frame, operation->address);
    if (operation->opcode == FLOW_NEW || operation->opcode == FLOW_CALL)
        VECTOR_PUSH(frame->makings, (struct making){operation, machine->memory.objects_made});
    switch (operation->opcode) {
    case FLOW_PARAMETER:
        assign(frame, operation->target, argument_at(machine, frame->transfer, operation->index));
        break;
    case FLOW_NEW:
        assign(frame, operation->target,
               new_variable(frame, &frame->plan->body->objects.items[operation->index]));
        break;
    case FLOW_SYMBOL:
        assign(
            frame, operation->target,
            (struct value){.symbol = frame->analysis->unit->symbols.items[operation->index]->name});
        break;
    case FLOW_COPY:
        assign(frame, operation->target, source);
        break;
    case FLOW_LOAD:
        assign(frame, operation->target, load(machine, address));
        break;
    case FLOW_STORE:
        memory_store(&machine->memory, address, source);
        break;
    case FLOW_FORMAT:
    case FLOW_ESCAPE:
        if (operation->opcode == FLOW_ESCAPE || !source.object || !source.object->inert)
            memory_share(&machine->memory, source);
        break;
    case FLOW_LEND:
        lend(machine, source);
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
        frame_store_barrier(frame, operation->index, address);
        break;
    case FLOW_MOVE:
        copy_elements(machine, &(struct flow_site){0}, address, source);
        break;
    case FLOW_USE:
        break;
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
        frame_enter_block(frame, block);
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

static void run_function(struct machine *machine, struct program_symbol *symbol,
                         struct transfer *transfer)
{
    if (machine->depth == DEPTH_LIMIT)
        return;
    struct frame frame = {.machine = machine, .transfer = transfer};
    frame.analysis = symbol->package->analysis;
    frame.plan = analysis_of_symbol(symbol);
    frame.graph = graph_of(symbol);
    uint32_t regions = frame.plan->arenas.count + frame.plan->body->calls.count;
    frame.regions = POOL_NEW(machine->memory.pool, struct region, regions + 1);
    frame.variables =
        POOL_NEW(machine->memory.pool, struct value, frame.plan->body->variables.count);
    frame.latest = POOL_NEW(machine->memory.pool, struct memory_object *, regions + 1);
    machine->depth++;
    run_blocks(&frame);
    run_deferred(&frame);
    machine->depth--;
    VECTOR_FREE(frame.makings);
    for (uint32_t index = 0; index < regions; index++)
        memory_empty(&machine->memory, &frame.regions[index]);
    for (uint32_t index = 0; index < transfer->results.count; index++)
        memory_use(&machine->memory, transfer->results.items[index].value);
    for (uint32_t index = 0; index < transfer->arguments.count; index++)
        memory_use(&machine->memory, transfer->arguments.items[index].value);
}

/* The caller is one of which the analysis knows nothing.  */
static void run_from_outside(struct machine *machine, struct program_symbol *symbol)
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
