/* A note promises less than it seems to, because the front end never puts a stack address where
   this plugin does.  So a note is believed only this far:

   - What is held in a map or a channel may leak without a word, and so may what a closure has
     captured.  If a parameter's type can reach one of those, all that it holds escapes.
   - Writes are not reported.  Whatever a parameter reaches may afterwards point to unknown memory,
     or to anything else that the parameter reached.
   - A result's count of dereferences means "at least", and a result may also be unknown.

   The front end also loses some flows outright.  `make check-notes` shows that this spoils no note
   of the standard library.  In any other package:

   - A method value keeps an interface's object without a word, so that object escapes.
   - Results forwarded to a variadic function are counted one dereference too deep, so a parameter
     whose contents escape does so itself.
   - A trail ends at the Data of a slice's or a string's header, so no note of a package that
   imports unsafe is believed.
   - A trail also ends at `(*[2]int)(s)[:]`, so every result may hold every parameter.  A callee
   that keeps one in that way goes unnoticed, as it does by the front end in its callers.  */

#include "passes/notes.h"

#include <string.h>

struct translation {
    struct flow_function *summary;
    const struct function_notes *notes;
    const struct flow_call *call;
    struct flow_unit *unit;
    bool audited;
};

/* Goes by the first element of the package's path.  In a symbol, _1 stands for a slash.  */
static bool is_standard(struct pool *pool, const char *symbol)
{
    static const char roots[] =
        " archive bufio bytes compress container context crypto database debug embed encoding"
        " errors expvar flag fmt go hash html image index internal io log math mime net os path"
        " plugin reflect regexp runtime sort strconv strings sync syscall testing text time"
        " unicode ";
    size_t length = strcspn(symbol, "._");
    return (symbol[length] == '.' || strncmp(symbol + length, "_1", 2) == 0) &&
           strstr(roots, pool_format(pool, " %.*s ", (int)length, symbol));
}

static void add(struct translation *self, struct flow_operation operation)
{
    VECTOR_PUSH(self->summary->operations, operation);
}

static void add_escape(struct translation *self, uint32_t variable)
{
    add(self, (struct flow_operation){.opcode = FLOW_ESCAPE,
                                      .reason = REASON_NOTE,
                                      .source = flow_variable(variable),
                                      .detail = self->summary->symbol->name});
}

static struct flow_operand anywhere_in(uint32_t variable)
{
    return flow_displace(flow_variable(variable), FLOW_ANYWHERE);
}

/* Loads CONTENTS from ADDRESS, and allows for any write there.  */
static void add_access(struct translation *self, struct flow_operand address, uint32_t contents,
                       bool contents_escape, bool written)
{
    add(self, (struct flow_operation){.opcode = FLOW_LOAD, .target = contents, .address = address});
    struct flow_operation store = {
        .opcode = FLOW_STORE, .source = flow_variable(FLOW_UNKNOWN), .address = address};
    if (written)
        add(self, store);
    store.source = anywhere_in(contents);
    if (written && !contents_escape)
        add(self, store);
}

/* A func that does not escape may still be called, with anything, and its results kept.  */
static void add_closure_call(struct translation *self, uint32_t closure)
{
    uint32_t code = flow_add_variable(self->summary, NULL);
    add(self, (struct flow_operation){
                  .opcode = FLOW_LOAD, .target = code, .address = flow_variable(closure)});
    struct flow_call *call = flow_add_call(self->summary, 0);
    call->code = flow_variable(code);
    call->argument_count = 1;
    call->arguments = POOL_NEW(self->unit->pool, struct flow_binding, 1);
    *call->arguments = (struct flow_binding){FLOW_CLOSURE_SLOT, flow_variable(closure), 0};
}

/* Gives the variable for all that the parameter reaches, or FLOW_NIL if none of it stays local.  */
static uint32_t add_contents(struct translation *self, const struct flow_binding *argument,
                             uint32_t parameter, bool escape, bool written)
{
    const struct parameter_note *note =
        &self->notes->parameters[FLOW_SLOT_ARGUMENT(argument->slot)];
    if (note->pointer_depth == 0 && !note->reaches_opaque)
        return FLOW_NIL;
    uint32_t contents = flow_add_variable(self->summary, NULL);
    /* A pointer to a small struct gives access to that, and not to the object around it.  */
    if (argument->hint != 0 && argument->hint <= VALUE_WORD_LIMIT * self->unit->word_size)
        for (uint32_t offset = 0; offset < argument->hint; offset += self->unit->word_size)
            add_access(self, (struct flow_operand){parameter, {(int32_t)offset, 0}}, contents,
                       escape, written);
    else
        add_access(self, anywhere_in(parameter), contents, escape, written);
    if (escape) {
        add_escape(self, contents);
        return FLOW_NIL;
    }
    if (note->pointer_depth > 1)
        add_access(self, anywhere_in(contents), contents, false, true);
    return contents;
}

static void add_result_flows(struct translation *self, uint32_t bits, uint32_t parameter,
                             uint32_t contents)
{
    for (uint32_t index = 0; index < self->call->result_count; index++) {
        const struct flow_binding *result = &self->call->results[index];
        uint32_t number = self->notes->result_count > 1 ? result->hint : 0;
        uint64_t shift = NOTE_FIRST_RESULT_BIT + NOTE_BITS_PER_RESULT * (uint64_t)number;
        /* The front end lets a parameter escape rather than note a result that does not fit.  */
        uint32_t level = shift < 32 ? bits >> shift & 7 : 0;
        /* A slot that stands for several results takes the flows to any.  */
        if (number == NONE)
            level = bits >> NOTE_FIRST_RESULT_BIT != 0;
        if (!self->audited)
            level = 1;
        struct flow_operation flow = {.opcode = FLOW_RETURN, .index = result->slot};
        flow.source = anywhere_in(parameter);
        if (level == 1 && parameter != FLOW_NIL)
            add(self, flow);
        flow.source = anywhere_in(contents);
        if (level >= 1 && contents != FLOW_NIL)
            add(self, flow);
    }
}

static bool may_be_kept(const struct translation *self, const struct parameter_note *note,
                        uint32_t slot)
{
    uint32_t verdict = note->bits & NOTE_VERDICT_MASK;
    if (verdict != NOTE_DOES_NOT_ESCAPE && verdict != NOTE_REACHES_RESULT)
        return true;
    /* An interface's object is never the first word of a value.  */
    bool may_be_in_interface = note->reaches_opaque && FLOW_SLOT_WORD(slot) > 0;
    return !self->audited && (self->notes->may_use_unsafe || may_be_in_interface ||
                              (note->bits & NOTE_CONTENT_ESCAPES));
}

static void add_parameter(struct translation *self, const struct flow_binding *argument)
{
    uint32_t number = FLOW_SLOT_ARGUMENT(argument->slot);
    uint32_t parameter = flow_add_variable(self->summary, NULL);
    add(self, (struct flow_operation){
                  .opcode = FLOW_PARAMETER, .target = parameter, .index = argument->slot});
    if (number >= self->notes->parameter_count)
        return; /* A top-level function has no use for a closure.  */

    const struct parameter_note *note = &self->notes->parameters[number];
    bool kept = may_be_kept(self, note, argument->slot);
    bool contents_escape = kept || (note->bits & NOTE_CONTENT_ESCAPES) || note->reaches_opaque;
    if (number == 0 && self->notes->receiver_by_address) {
        /* The method works on a copy, and the note is about the copy.  */
        add_result_flows(self, note->bits, FLOW_NIL,
                         add_contents(self, argument, parameter, contents_escape, false));
    } else if (kept) {
        add_escape(self, parameter);
    } else if (note->is_func && note->bits == NOTE_DOES_NOT_ESCAPE) {
        add_closure_call(self, parameter);
    } else {
        add_result_flows(self, note->bits, parameter,
                         add_contents(self, argument, parameter, contents_escape, true));
    }
}

const struct flow_function *translate_notes(struct flow_unit *unit, struct flow_symbol *symbol,
                                            const struct function_notes *notes,
                                            const struct flow_call *call)
{
    struct translation self = {flow_function_create(unit, symbol), notes, call, unit,
                               is_standard(unit->pool, symbol->name)};
    self.summary->signature = call->signature;
    self.summary->from_notes = true;
    for (uint32_t index = 0; index < call->argument_count; index++) {
        uint32_t number = FLOW_SLOT_ARGUMENT(call->arguments[index].slot);
        add_parameter(&self, &call->arguments[index]);
        /* Only through what it is given is an import likely to call back.  */
        self.summary->reenters |=
            number < notes->parameter_count && notes->parameters[number].reaches_opaque;
    }
    for (uint32_t index = 0; index < call->result_count; index++)
        add(&self, (struct flow_operation){.opcode = FLOW_RETURN,
                                           .source = flow_variable(FLOW_UNKNOWN),
                                           .index = call->results[index].slot});
    return self.summary;
}
