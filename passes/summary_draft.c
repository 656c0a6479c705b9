/* Merging two nodes is always sound: the merged variable points to what either did.  */

#include "passes/summary_draft.h"

enum {
    /* A tree's walk has as many paths as its fields to the power of the depth.  */
    RECURSIVE_DEPTH = 4,
    /* With everything merged there are few nodes, but each may be stored in each.  */
    LAST_RESORT_FACTOR = 3,
};

struct summary_draft *draft_create(struct flow_unit *unit, const struct flow_function *body,
                                   const struct limits *limits, bool recursive)
{
    struct summary_draft *draft = POOL_NEW(unit->pool, struct summary_draft, 1);
    draft->unit = unit;
    draft->body = body;
    draft->limits = limits;
    draft->recursive = recursive;
    draft->depth = limits->summary_depth;
    if (recursive && draft->depth > RECURSIVE_DEPTH)
        draft->depth = RECURSIVE_DEPTH;
    draft->function = flow_function_create(unit, body->symbol);
    draft->function->signature = body->signature;
    draft->function->reenters = recursive;
    return draft;
}

void draft_destroy(struct summary_draft *draft)
{
    VECTOR_FREE(draft->nodes);
    VECTOR_FREE(draft->calls);
}

bool draft_overflows(const struct summary_draft *draft)
{
    uint32_t operations =
        draft->limits->summary_operations * (draft->depth == 0 ? LAST_RESORT_FACTOR : 1);
    return !draft->opaque && (draft->nodes.count > draft->limits->summary_nodes ||
                              draft->function->operations.count > operations);
}

static void start_again(struct summary_draft *draft)
{
    flow_function_clear(draft->function);
    draft->function->entry.groups = 0;
    draft->nodes.count = draft->calls.count = 0;
    draft->changed = draft->coarse = true;
}

void draft_give_up(struct summary_draft *draft)
{
    if (draft->opaque)
        return;
    start_again(draft);
    draft->opaque = draft->function->reenters = true;
    VECTOR_EACH (operation, draft->body->operations) {
        struct flow_operation own = {.opcode = operation->opcode, .index = operation->index};
        if (operation->opcode == FLOW_RETURN) {
            own.source = flow_variable(FLOW_UNKNOWN);
            draft_add(draft, own);
        } else if (operation->opcode == FLOW_PARAMETER) {
            own.target = flow_add_variable(draft->function, NULL);
            draft_add(draft, own);
            draft_add(draft, (struct flow_operation){.opcode = FLOW_ESCAPE,
                                                     .reason = REASON_LIMIT,
                                                     .source = flow_variable(own.target),
                                                     .detail = draft->body->symbol->name});
        }
    }
}

void draft_coarsen(struct summary_draft *draft)
{
    if (draft->depth == 0) {
        draft_give_up(draft);
        return;
    }
    start_again(draft);
    draft->depth = draft->depth > 3 ? 3 : draft->depth - 1;
}

struct flow_function *draft_publish(struct summary_draft *draft)
{
    const struct flow_function *source = draft->function;
    struct flow_function *copy = flow_function_create(draft->unit, source->symbol);
    copy->signature = source->signature;
    copy->entry = source->entry;
    copy->reenters = source->reenters;
    copy->parks = source->parks;
    while (copy->variables.count < source->variables.count)
        flow_add_variable(copy, NULL);
    VECTOR_EACH (operation, source->operations)
        VECTOR_PUSH(copy->operations, *operation);
    VECTOR_EACH (object, source->objects)
        VECTOR_PUSH(copy->objects, *object);
    VECTOR_EACH (call, source->calls)
        VECTOR_PUSH(copy->calls, *call);
    draft->changed = false;
    return copy;
}

uint32_t draft_node(struct summary_draft *draft, struct draft_node node)
{
    for (uint32_t index = 0; index < draft->nodes.count; index++)
        if (draft->nodes.items[index].name == node.name)
            return index;
    node.object = NONE;
    if (node.variable == FLOW_NIL)
        node.variable = flow_add_variable(draft->function, NULL);
    VECTOR_PUSH(draft->nodes, node);
    return draft->nodes.count - 1;
}

static uint64_t child_name(uint64_t parent, struct flow_offset at, uint64_t kind)
{
    return flow_hash(flow_hash(parent, kind), (uint64_t)(uint32_t)at.offset << 32 | at.stride);
}

uint32_t draft_child(struct summary_draft *draft, uint32_t parent, struct flow_offset at,
                     uint64_t kind)
{
    const struct draft_node *nodes = draft->nodes.items;
    if (nodes[parent].deep)
        parent = nodes[parent].parent;
    /* Following one field twice is how a recursion walks a list or a tree.  */
    for (uint32_t each = parent; draft->recursive && nodes[each].parent != NONE;
         each = nodes[each].parent)
        if (nodes[each].name == child_name(nodes[nodes[each].parent].name, at, kind))
            return each;
    struct draft_node child = {
        .kin = nodes[parent].kin, .parent = parent, .depth = nodes[parent].depth + 1};
    child.deep = child.depth > draft->depth;
    child.at = child.deep ? FLOW_ANYWHERE : at;
    child.name = child_name(nodes[parent].name, child.at, kind + child.deep);
    return draft_node(draft, child);
}

/* The first objects each get an arena of their own; the rest share their nearest holder's.  */
static uint32_t choose_group(struct summary_draft *draft, uint32_t node)
{
    struct flow_function *function = draft->function;
    for (uint32_t group = 0; group < GROUP_LIMIT; group++) {
        if (!(function->entry.groups >> group & 1)) {
            function->entry.groups |= 1U << group;
            return group;
        }
    }
    for (; node != NONE; node = draft->nodes.items[node].parent) {
        uint32_t object = draft->nodes.items[node].object;
        if (object != NONE && function->objects.items[object].group != NONE)
            return function->objects.items[object].group;
    }
    return GROUP_LIMIT - 1;
}

void draft_make_fresh(struct summary_draft *draft, uint32_t index, struct flow_object member,
                      bool grouped)
{
    struct draft_node *node = &draft->nodes.items[index];
    if (node->object == NONE) {
        node->object = draft->function->objects.count;
        struct flow_object *added = flow_add_object(draft->function, node->variable);
        added->inert = member.inert;
        added->box = member.box;
        draft->changed = true;
    }
    struct flow_object *object = &draft->function->objects.items[node->object];
    draft->changed |= object->box > member.box;
    object->box &= member.box;
    if (grouped && object->group == NONE) {
        object->group = choose_group(draft, index);
        draft->changed = true;
    }
}

uint32_t draft_group(const struct summary_draft *draft, uint32_t index)
{
    return draft->function->objects.items[draft->nodes.items[index].object].group;
}

void draft_join_groups(struct summary_draft *draft, uint32_t left, uint32_t right)
{
    uint32_t kept = draft_group(draft, left);
    uint32_t dropped = draft_group(draft, right);
    if (kept == dropped || draft->nodes.items[left].kin != draft->nodes.items[right].kin)
        return;
    VECTOR_EACH (object, draft->function->objects)
        object->group = object->group == dropped ? kept : object->group;
    draft->function->entry.groups &= ~(1U << dropped);
    draft->changed = true;
}

static struct flow_binding *rebind(struct summary_draft *draft, const struct flow_binding *bindings,
                                   uint32_t count)
{
    struct flow_binding *copy = POOL_NEW(draft->unit->pool, struct flow_binding, count);
    for (uint32_t index = 0; index < count; index++) {
        copy[index].slot = bindings[index].slot;
        copy[index].value = flow_variable(flow_add_variable(draft->function, NULL));
    }
    return copy;
}

const struct draft_call *draft_call(struct summary_draft *draft, uint64_t name,
                                    const struct flow_call *call)
{
    VECTOR_EACH (known, draft->calls)
        if (known->name == name)
            return known;
    if (draft->calls.count >= draft->limits->pending_calls)
        return NULL;
    struct draft_call *added = VECTOR_ADD(draft->calls);
    *added = (struct draft_call){name, flow_add_variable(draft->function, NULL)};
    struct flow_call *own = flow_add_call(draft->function, 0);
    own->code = flow_variable(added->first_variable);
    own->signature = call->signature;
    own->is_method = call->is_method;
    own->arguments = rebind(draft, call->arguments, call->argument_count);
    own->argument_count = call->argument_count;
    own->results = rebind(draft, call->results, call->result_count);
    own->result_count = call->result_count;
    draft->changed = true;
    return added;
}

static bool same_operand(struct flow_operand left, struct flow_operand right)
{
    return left.variable == right.variable && flow_offsets_equal(left.at, right.at);
}

struct flow_operation *draft_add(struct summary_draft *draft, struct flow_operation operation)
{
    if (draft_overflows(draft))
        return NULL;
    VECTOR_EACH (known, draft->function->operations)
        if (known->opcode == operation.opcode && known->target == operation.target &&
            known->index == operation.index && same_operand(known->source, operation.source) &&
            same_operand(known->address, operation.address))
            return NULL;
    draft->changed = true;
    struct flow_operation *added = VECTOR_ADD(draft->function->operations);
    *added = operation;
    return added;
}
