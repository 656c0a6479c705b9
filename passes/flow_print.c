/* Writes the text form of the flow IR.  */

#include "passes/flow_text.h"

#include <inttypes.h>

void flow_print_offset(FILE *stream, struct flow_offset at)
{
    if (at.offset != 0)
        fprintf(stream, "%+" PRId32, at.offset);
    if (at.stride != 0)
        fprintf(stream, "%%%" PRIu32, at.stride);
}

static void print_operand(FILE *stream, const char *before, struct flow_operand operand)
{
    if (operand.variable < FLOW_FIRST_VARIABLE) {
        fprintf(stream, "%s%s", before, operand.variable == FLOW_NIL ? "nil" : "unknown");
        return;
    }
    fprintf(stream, "%sv%" PRIu32, before, operand.variable);
    flow_print_offset(stream, operand.at);
}

static void print_slot(FILE *stream, uint32_t slot)
{
    if (slot == FLOW_CLOSURE_SLOT)
        fputs(" closure", stream);
    else
        fprintf(stream, " %" PRIu32 ".%" PRIu32, FLOW_SLOT_ARGUMENT(slot), FLOW_SLOT_WORD(slot));
}

static void print_signature(FILE *stream, struct flow_signature signature)
{
    if (signature.arguments != NONE)
        fprintf(stream, " arguments %" PRIu32, signature.arguments);
    if (signature.words != NONE)
        fprintf(stream, " words %" PRIu32, signature.words);
}

static void print_bindings(FILE *stream, const char *word, const struct flow_binding *bindings,
                           uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        fputs(word, stream);
        print_slot(stream, bindings[index].slot);
        print_operand(stream, " ", bindings[index].value);
    }
}

static void print_call(FILE *stream, const struct flow_call *call)
{
    if (call->callee)
        fprintf(stream, "call @%s", call->callee->name);
    else
        print_operand(stream, "call ", call->code);
    fputs(call->is_method ? " method" : "", stream);
    print_signature(stream, call->signature);
    print_bindings(stream, " with", call->arguments, call->argument_count);
    print_bindings(stream, " gives", call->results, call->result_count);
    if (call->site.fits_slot)
        fprintf(stream, " size %" PRIu64, call->site.size);
}

static void print_object(FILE *stream, const struct flow_object *object)
{
    fputs("new", stream);
    if (object->group != NONE)
        fprintf(stream, " group %" PRIu32, object->group);
    fputs(object->local ? " local" : "", stream);
    fputs(object->inert ? " inert" : "", stream);
    fputs(object->box ? " box" : "", stream);
}

static void print_operation(FILE *stream, const struct flow_unit *unit,
                            const struct flow_function *function,
                            const struct flow_operation *operation)
{
    fputs(" ", stream);
    if (operation->target != FLOW_NIL)
        fprintf(stream, "v%" PRIu32 " = ", operation->target);
    switch (operation->opcode) {
    case FLOW_PARAMETER:
        fputs("parameter", stream);
        print_slot(stream, operation->index);
        break;
    case FLOW_NEW:
        print_object(stream, &function->objects.items[operation->index]);
        break;
    case FLOW_SYMBOL:
        fprintf(stream, "symbol %s", unit->symbols.items[operation->index]->name);
        break;
    case FLOW_COPY:
        print_operand(stream, "copy ", operation->source);
        break;
    case FLOW_LOAD:
        print_operand(stream, "load ", operation->address);
        break;
    case FLOW_STORE:
    case FLOW_MOVE:
        print_operand(stream, operation->opcode == FLOW_STORE ? "store " : "move ",
                      operation->address);
        print_operand(stream, " ", operation->source);
        break;
    case FLOW_ESCAPE:
    case FLOW_LEND:
        print_operand(stream, operation->opcode == FLOW_ESCAPE ? "escape " : "lend ",
                      operation->source);
        fprintf(stream, " %s", reason_code(operation->reason));
        if (operation->detail)
            fprintf(stream, " %s", operation->detail);
        break;
    case FLOW_FORMAT:
        print_operand(stream, "format ", operation->source);
        break;
    case FLOW_HOLD:
        print_operand(stream, "hold ", operation->source);
        break;
    case FLOW_RETURN:
        fputs("return", stream);
        print_slot(stream, operation->index);
        print_operand(stream, " ", operation->source);
        break;
    case FLOW_CALL:
        print_call(stream, &function->calls.items[operation->index]);
        break;
    case FLOW_USE:
        print_operand(stream, "use ", operation->source);
        break;
    case FLOW_BARRIER:
        print_operand(stream, "barrier ", operation->address);
        break;
    }
    fputs("\n", stream);
}

void flow_print_function(FILE *stream, const struct flow_unit *unit,
                         const struct flow_function *function)
{
    fprintf(stream, "function %s", function->symbol->name);
    print_signature(stream, function->signature);
    for (uint32_t group = 0; group < GROUP_LIMIT; group++)
        if (function->entry.groups >> group & 1)
            fprintf(stream, " arena %" PRIu32 " %" PRIu32, group, function->entry.bytes[group]);
    fprintf(stream, "%s%s%s\n", function->reenters ? " reenters" : "",
            function->parks ? " parks" : "", function->overrides ? " overrides" : "");

    uint32_t block = 0;
    for (uint32_t index = 0; index <= function->operations.count; index++) {
        for (; block < function->blocks.count &&
               function->blocks.items[block].first_operation == index;
             block++)
            fprintf(stream, " block %" PRIu32 "\n", block);
        if (index < function->operations.count)
            print_operation(stream, unit, function, &function->operations.items[index]);
    }
    VECTOR_EACH (edge, function->edges)
        fprintf(stream, " edge %" PRIu32 " %" PRIu32 "\n", edge->from, edge->to);
    fputs("end\n", stream);
}

void flow_print_table(FILE *stream, const struct flow_symbol *symbol,
                      const struct flow_table *table)
{
    fprintf(stream, "table %s%s%s\n", symbol->name, table->all_words ? " all-words" : "",
            table->all_methods ? " all-methods" : "");
    for (uint32_t index = 0; index < table->count; index++) {
        const struct flow_table_entry *entry = &table->entries[index];
        fprintf(stream, " %" PRId32, entry->at.offset);
        flow_print_offset(stream, (struct flow_offset){0, entry->at.stride});
        fprintf(stream, " %s\n", entry->value ? entry->value->name : "unknown");
    }
    fputs("end\n", stream);
}
