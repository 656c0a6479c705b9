/* First names every object that matters by the shortest path to it, and then writes down the loads,
   stores, escapes, returns and pending calls among the named.  Effects on paths that never return
   are kept like any others: a deferred call or a recovering caller can see them.  */

#include "passes/summary.h"

#include "passes/explain.h"

/* What a name is made from.  Even, as draft_child adds one for a deep node.  */
enum name_kind {
    NAME_PARAMETER = 2,
    NAME_RESULT = 4,
    NAME_CALL = 6,
    NAME_LOADED = 8,
    NAME_FRESH = 10,
    NAME_INERT = 12,
    NAME_SYMBOL = 14,
    NAME_SET = 16,
};

struct summarizer {
    struct summary_draft *draft;
    const struct graph *graph;
    struct visibility *visibility;
    bool explaining;
    /* For each object, its node in the draft, or NONE.  */
    uint32_t *node_of;
    index_vector named;
    uint32_t next_named;
    /* For each call of the graph: whether it has been named, and its first variable, or NONE if
       the draft had no room for it.  */
    bool *call_is_named;
    uint32_t *call_variable;
};

static void assign(struct summarizer *self, uint32_t object, uint32_t node)
{
    self->node_of[object] = node;
    VECTOR_PUSH(self->named, object);
}

static uint32_t root_node(struct summarizer *self, uint64_t name)
{
    return draft_node(self->draft, (struct draft_node){.name = name, .kin = name, .parent = NONE});
}

/* Names the fresh objects in NODE: as children of PARENT, or if that is NONE, after ROOT.  */
static void name_fresh(struct summarizer *self, uint32_t node, uint32_t parent,
                       struct flow_offset at, uint64_t root)
{
    GRAPH_EACH_POINTER (pointer, self->graph, node) {
        const struct object *object = &self->graph->objects.items[pointer->object];
        if (object->kind != OBJECT_FRESH || object->state == STATE_ESCAPED ||
            self->node_of[pointer->object] != NONE)
            continue;
        enum name_kind kind = object->inert ? NAME_INERT : NAME_FRESH;
        uint32_t named = parent == NONE ? root_node(self, flow_hash(root, kind))
                                        : draft_child(self->draft, parent, at, kind);
        assign(self, pointer->object, named);
        draft_make_fresh(self->draft, named,
                         (struct flow_object){.inert = object->inert, .box = object->box},
                         can_take_arena(self->graph, pointer->object));
    }
}

static void name_descendants(struct summarizer *self)
{
    const struct graph *graph = self->graph;
    while (self->next_named < self->named.count && !draft_overflows(self->draft)) {
        uint32_t object = self->named.items[self->next_named++];
        if (graph->objects.items[object].state == STATE_ESCAPED)
            continue;
        GRAPH_EACH_FIELD (each, graph, object) {
            const struct field *field = &graph->fields.items[each];
            if (field->input != NONE && self->visibility->matters[field->input] &&
                self->node_of[field->input] == NONE)
                assign(self, field->input,
                       draft_child(self->draft, self->node_of[object], field->at, NAME_LOADED));
            name_fresh(self, field->node, self->node_of[object], field->at, 0);
        }
    }
}

static void name_roots(struct summarizer *self)
{
    VECTOR_EACH (constraint, self->graph->constraints) {
        const struct flow_operation *operation = &constraint->operation;
        if (operation->opcode == FLOW_RETURN) {
            uint32_t first = self->draft->nodes.count;
            name_fresh(self, operation->source.variable, NONE, FLOW_ANYWHERE,
                       flow_hash(NAME_RESULT, operation->index));
            for (; first < self->draft->nodes.count; first++)
                if (!(self->graph->body->error_results >> FLOW_SLOT_WORD(operation->index) & 1))
                    self->draft->nodes.items[first].kin = NAME_RESULT;
        } else if (operation->opcode == FLOW_PARAMETER &&
                   self->visibility->matters[constraint->placeholder]) {
            uint32_t node = root_node(self, flow_hash(NAME_PARAMETER, operation->index));
            assign(self, constraint->placeholder, node);
            draft_add(self->draft,
                      (struct flow_operation){.opcode = FLOW_PARAMETER,
                                              .target = self->draft->nodes.items[node].variable,
                                              .index = operation->index});
        }
    }
}

static uint32_t node_of_binding(const struct graph_call *call, const struct flow_binding *binding)
{
    return graph_operand(call->first_node, binding->value).variable;
}

/* Calls through the same place with the same shape are one.  Gives 0 while no target has a name. */
static uint64_t call_name(const struct summarizer *self, const struct graph_call *call)
{
    const struct flow_call *shape = call->call;
    uint64_t name = 0;
    GRAPH_EACH_POINTER (pointer, self->graph, graph_operand(call->first_node, shape->code).variable)
        if (name == 0 && self->node_of[pointer->object] != NONE &&
            self->graph->objects.items[pointer->object].kind == OBJECT_PLACEHOLDER)
            name = self->draft->nodes.items[self->node_of[pointer->object]].name;
    if (name == 0)
        return 0;
    name = flow_hash(flow_hash(name, shape->signature.arguments), shape->signature.words);
    for (uint32_t index = 0; index < shape->argument_count; index++)
        name = flow_hash(name, shape->arguments[index].slot);
    name = flow_hash(name, NAME_CALL + shape->is_method);
    for (uint32_t index = 0; index < shape->result_count; index++)
        name = flow_hash(name, shape->results[index].slot);
    return name;
}

static void name_call(struct summarizer *self, uint32_t index, uint64_t name)
{
    const struct graph_call *call = &self->graph->calls.items[index];
    const struct flow_call *shape = call->call;
    const struct draft_call *pending = draft_call(self->draft, name, shape);
    self->call_is_named[index] = true;
    self->call_variable[index] = pending ? pending->first_variable : NONE;
    for (uint32_t argument = 0; argument < shape->argument_count; argument++)
        name_fresh(self, node_of_binding(call, &shape->arguments[argument]), NONE, FLOW_ANYWHERE,
                   pending ? flow_hash(name, argument) : NAME_CALL);
    for (uint32_t result = 0; result < shape->result_count; result++) {
        if (!self->visibility->matters[call->first_result + result])
            continue;
        struct draft_node node = {.name = NAME_RESULT, .parent = NONE, .variable = FLOW_UNKNOWN};
        if (pending) {
            node.name = flow_hash(flow_hash(name, NAME_RESULT), result);
            node.kin = node.name;
            node.variable = self->call_variable[index] + 1 + shape->argument_count + result;
        }
        assign(self, call->first_result + result, draft_node(self->draft, node));
    }
}

/* A call's target may be the result of another, so this goes round.  Tells whether all got names.
 */
static bool name_calls(struct summarizer *self)
{
    bool progress = true;
    bool complete = false;
    while (progress && !complete && !draft_overflows(self->draft)) {
        progress = false;
        complete = true;
        for (uint32_t index = 0; index < self->graph->calls.count; index++) {
            if (!is_pending(&self->graph->calls.items[index]) || self->call_is_named[index])
                continue;
            uint64_t name = call_name(self, &self->graph->calls.items[index]);
            complete &= name != 0;
            progress |= name != 0;
            if (name != 0)
                name_call(self, index, name);
            name_descendants(self);
        }
    }
    return complete;
}

static struct flow_operand operand_of_node(const struct summarizer *self, uint32_t index,
                                           struct flow_offset at)
{
    const struct draft_node *node = &self->draft->nodes.items[index];
    return flow_displace(flow_variable(node->variable),
                         node->deep || self->draft->depth == 0 ? FLOW_ANYWHERE : at);
}

static struct flow_operand operand_of(struct summarizer *self, const struct pointer *pointer)
{
    const struct object *object = &self->graph->objects.items[pointer->object];
    if (object->kind == OBJECT_SYMBOL && self->draft->depth > 1) {
        uint32_t node = root_node(self, flow_hash(NAME_SYMBOL, object->symbol->index));
        draft_add(self->draft,
                  (struct flow_operation){.opcode = FLOW_SYMBOL,
                                          .target = self->draft->nodes.items[node].variable,
                                          .index = object->symbol->index});
        return operand_of_node(self, node, pointer->at);
    }
    /* A placeholder has no name only if all that it was loaded from has escaped.  */
    if (object->state == STATE_ESCAPED || self->node_of[pointer->object] == NONE)
        return flow_variable(FLOW_UNKNOWN);
    return operand_of_node(self, self->node_of[pointer->object], pointer->at);
}

/* OPERATION is about OBJECT, which is in NODE, or in any node if that is NONE.  */
static void write_effect(struct summarizer *self, struct flow_operation operation, uint32_t object,
                         uint32_t node)
{
    struct flow_operation *added = draft_add(self->draft, operation);
    if (added && self->explaining && self->graph->objects.items[object].kind == OBJECT_PLACEHOLDER)
        added->trace =
            explain_effect(self->draft->unit->pool, self->graph, operation.opcode, object, node);
}

/* Adds OPERATION once for each pointer in SOURCE.  */
static void write_each(struct summarizer *self, struct flow_operation operation,
                       struct flow_operand source)
{
    GRAPH_EACH_POINTER (each, self->graph, source.variable) {
        struct pointer pointer = *each;
        pointer.at = flow_offset_add(pointer.at, source.at);
        operation.source = operand_of(self, &pointer);
        if ((operation.opcode != FLOW_ESCAPE && operation.opcode != FLOW_LEND) ||
            operation.source.variable != FLOW_UNKNOWN)
            write_effect(self, operation, pointer.object, source.variable);
    }
}

/* The fields of a linked structure tend to hold the same set, which is then written down once.  In
   a recursion the sets of earlier rounds would pile up.  */
static void write_stores(struct summarizer *self, struct flow_operand address, uint32_t node)
{
    struct flow_operation store = {.opcode = FLOW_STORE, .address = address};
    if (self->draft->recursive || self->graph->nodes.items[node].count <= 2) {
        write_each(self, store, flow_variable(node));
        return;
    }
    uint64_t name = NAME_SET;
    GRAPH_EACH_POINTER (pointer, self->graph, node) {
        struct flow_operand member = operand_of(self, pointer);
        name += flow_hash(flow_hash(member.variable, (uint32_t)member.at.offset), member.at.stride);
    }
    uint32_t set = root_node(self, name);
    store.source = flow_variable(self->draft->nodes.items[set].variable);
    write_each(self, (struct flow_operation){.opcode = FLOW_COPY, .target = store.source.variable},
               flow_variable(node));
    draft_add(self->draft, store);
}

static void write_escape(struct summarizer *self, uint32_t index, struct flow_operand itself)
{
    const struct object *object = &self->graph->objects.items[index];
    struct flow_operation *added =
        draft_add(self->draft, (struct flow_operation){.opcode = FLOW_ESCAPE,
                                                       .reason = object->cause.reason,
                                                       .source = itself,
                                                       .detail = object->cause.detail});
    if (added && self->explaining)
        added->trace = explain(self->draft->unit->pool, self->graph, self->visibility, index);
}

static void write_object(struct summarizer *self, uint32_t index)
{
    const struct object *object = &self->graph->objects.items[index];
    uint32_t node = self->node_of[index];
    struct flow_operand itself = flow_variable(self->draft->nodes.items[node].variable);
    if (object->state == STATE_ESCAPED) {
        write_escape(self, index, itself);
        return;
    }
    if (object->formatted)
        write_effect(self, (struct flow_operation){.opcode = FLOW_FORMAT, .source = itself}, index,
                     NONE);
    else if (object->lent != REASON_NONE)
        write_effect(
            self,
            (struct flow_operation){.opcode = FLOW_LEND, .reason = object->lent, .source = itself},
            index, NONE);
    GRAPH_EACH_FIELD (each, self->graph, index) {
        const struct field *field = &self->graph->fields.items[each];
        struct flow_operand address = operand_of_node(self, node, field->at);
        if (field->input != NONE && self->node_of[field->input] != NONE) {
            uint32_t target = self->draft->nodes.items[self->node_of[field->input]].variable;
            draft_add(self->draft, (struct flow_operation){
                                       .opcode = FLOW_LOAD, .target = target, .address = address});
        }
        write_stores(self, address, field->node);
    }
}

static void write_call(struct summarizer *self, const struct graph_call *call, uint32_t variable)
{
    const struct flow_call *shape = call->call;
    struct flow_operation operation = {.opcode = FLOW_ESCAPE, .reason = REASON_INDIRECT_CALL};
    if (variable != NONE) {
        operation = (struct flow_operation){.opcode = FLOW_COPY, .target = variable};
        /* The targets that are known here have been applied here.  */
        GRAPH_EACH_POINTER (pointer, self->graph,
                            graph_operand(call->first_node, shape->code).variable) {
            if (self->graph->objects.items[pointer->object].kind != OBJECT_PLACEHOLDER)
                continue;
            operation.source = operand_of(self, pointer);
            draft_add(self->draft, operation);
        }
    }
    for (uint32_t index = 0; index < shape->argument_count; index++) {
        operation.target += variable != NONE;
        if (variable == NONE)
            operation.opcode = flow_is_receiver(shape, index) ? FLOW_LEND : FLOW_ESCAPE;
        write_each(self, operation, graph_operand(call->first_node, shape->arguments[index].value));
    }
}

static void write_effects(struct summarizer *self)
{
    const struct graph *graph = self->graph;
    VECTOR_EACH (object, self->named)
        write_object(self, *object);
    for (uint32_t index = 0; index < graph->calls.count; index++)
        if (self->call_is_named[index])
            write_call(self, &graph->calls.items[index], self->call_variable[index]);
    VECTOR_EACH (constraint, graph->constraints)
        if (constraint->operation.opcode == FLOW_RETURN)
            write_each(self,
                       (struct flow_operation){.opcode = FLOW_RETURN,
                                               .index = constraint->operation.index},
                       constraint->operation.source);
}

/* One arena serves a group of a callee, so its members can be left to just one of a caller's.  */
static void assign_groups(struct summarizer *self)
{
    const struct graph *graph = self->graph;
    /* For each group of each instance: the node of a member, plus one.  */
    uint32_t *first = POOL_NEW(graph->pool, uint32_t, (size_t)graph->instances.count * GROUP_LIMIT);
    VECTOR_EACH (index, self->named) {
        const struct object *object = &graph->objects.items[*index];
        if (!can_take_arena(graph, *index))
            continue;
        uint32_t *member = &first[object->instance * GROUP_LIMIT + object->declared->group];
        if (*member != 0)
            draft_join_groups(self->draft, *member - 1, self->node_of[*index]);
        else
            *member = self->node_of[*index] + 1;
    }
    VECTOR_EACH (index, self->named)
        if (graph->objects.items[*index].kind == OBJECT_FRESH)
            self->visibility->group[*index] = draft_group(self->draft, self->node_of[*index]);
}

static void forget_names(struct summarizer *self)
{
    for (uint32_t object = 0; object < self->graph->objects.count; object++)
        self->node_of[object] = self->visibility->group[object] = NONE;
    for (uint32_t call = 0; call < self->graph->calls.count; call++)
        self->call_is_named[call] = false;
    self->named.count = self->next_named = 0;
}

void summarize(struct summary_draft *draft, const struct graph *graph,
               struct visibility *visibility, bool explaining)
{
    struct summarizer self = {
        .draft = draft,
        .graph = graph,
        .visibility = visibility,
        .explaining = explaining,
        .node_of = POOL_NEW(graph->pool, uint32_t, graph->objects.count),
        .call_is_named = POOL_NEW(graph->pool, bool, graph->calls.count),
        .call_variable = POOL_NEW(graph->pool, uint32_t, graph->calls.count),
    };
    struct flow_function *function = draft->function;
    draft->changed |= graph->reenters > function->reenters || graph->parks > function->parks;
    function->reenters |= graph->reenters;
    function->parks |= graph->parks;
    if (graph->abandoned)
        draft_give_up(draft);
    for (forget_names(&self); !draft->opaque; forget_names(&self)) {
        name_roots(&self);
        name_descendants(&self);
        bool complete = name_calls(&self);
        if (complete && !draft_overflows(draft))
            write_effects(&self);
        if (draft_overflows(draft))
            draft_coarsen(draft);
        else if (!complete)
            draft_give_up(draft);
        else
            break;
    }
    assign_groups(&self);
    VECTOR_FREE(self.named);
}
