/* An object that has not escaped and that no caller can see dies with the frame at the latest.  In
   a loop, liveness may show that it dies sooner.  */

#include "passes/lifetime.h"

#include "passes/explain.h"
#include "passes/liveness.h"
#include "passes/paste.h"
#include "passes/retention.h"
#include "passes/sinking.h"
#include "passes/staging.h"

#include <string.h>

struct judge {
    const struct analysis *analysis;
    struct function_analysis *function;
    const struct graph *graph;
    const struct visibility *visibility;
};

static void blame(const struct judge *self, struct verdict *verdict, enum lifetime lifetime,
                  uint32_t object)
{
    verdict->lifetime = lifetime;
    verdict->reason = self->visibility->causes[object].reason;
    verdict->detail = self->visibility->causes[object].detail;
    if (self->analysis->settings->explaining)
        verdict->trace = explain(self->analysis->unit->pool, self->graph, self->visibility, object);
}

/* One arena serves a whole group, so it must outlive every member.  */
static void add_member(const struct judge *self, struct verdict *verdict, uint32_t object)
{
    enum object_state state = self->graph->objects.items[object].state;
    uint32_t group = self->visibility->group[object];
    bool local = state == STATE_PRIVATE && !self->visibility->visible[object];
    verdict->holds_pointers |= self->graph->objects.items[object].field_count > 0;
    if (verdict->lifetime == LIFETIME_HEAP || local)
        return;
    if (state == STATE_ESCAPED || group == NONE) {
        blame(self, verdict, LIFETIME_HEAP, object);
    } else if (verdict->lifetime != LIFETIME_CALLER) {
        blame(self, verdict, LIFETIME_CALLER, object);
        verdict->group = group;
    } else if (verdict->group != group) {
        /* Nothing here says which of two callers' arenas lasts longer.  */
        verdict->lifetime = LIFETIME_HEAP;
        verdict->reason = REASON_MIXED_FATES;
    }
}

static void add_allocation(const struct judge *self, uint32_t call, const struct instance *instance)
{
    const char *name = self->graph->body->symbol->name;
    struct allocation *allocation = VECTOR_ADD(self->function->allocations);
    allocation->call = call;
    allocation->id = (uint32_t)flow_hash(flow_hash_text(name, strlen(name)), call);
    allocation->callee = instance->callee;
    allocation->summary = instance->summary;
    EACH_GROUP (group, instance->summary->entry.groups) {
        bool believed = !self->graph->abandoned;
        allocation->verdicts[group].lifetime = believed ? LIFETIME_FRAME : LIFETIME_HEAP;
        allocation->verdicts[group].reason = believed ? REASON_NONE : REASON_LIMIT;
    }
    for (uint32_t index = 0; index < instance->summary->objects.count; index++) {
        uint32_t object = instance->first_object + index;
        if (can_take_arena(self->graph, object))
            add_member(self, &allocation->verdicts[instance->summary->objects.items[index].group],
                       object);
    }
}

static void mark_group(const struct judge *self, const struct allocation *allocation,
                       uint32_t group, struct marks *marks, uint32_t mark)
{
    const struct instance *instance =
        &self->graph->instances.items[only_instance(self->graph, allocation->call)];
    for (uint32_t index = 0; index < instance->summary->objects.count; index++)
        if (instance->summary->objects.items[index].group == group)
            marks_add(&marks[instance->first_object + index], mark);
}

static void shorten(const struct control_flow *flow, const struct marks *live, uint32_t mark,
                    uint32_t block, struct verdict *verdict)
{
    uint32_t loop = flow->loop[block];
    while (loop != NONE && marks_have(&live[loop], mark))
        loop = flow->outer_loop[loop];
    if (loop != NONE) {
        verdict->lifetime = LIFETIME_LOOP;
        verdict->loop = loop;
    }
    /* A call of the runtime starts its block, so its own operands count as alive: `s = p + s`.  */
    verdict->dead_at_call = !marks_have(&live[block], mark);
    /* Every way from the call back to itself passes the innermost header, if that dominates it.  */
    verdict->one_at_a_time =
        verdict->dead_at_call || (loop != NONE && loop == flow->loop[block] &&
                                  !flow->in_unnamed_loop[block] && dominates(flow, loop, block));
}

static void judge_loops(const struct judge *self)
{
    const struct control_flow *flow = self->function->control_flow;
    struct {
        struct verdict *verdict;
        uint32_t block;
    } marked[LOOP_OBJECT_LIMIT];
    uint32_t count = 0;
    struct marks *marks = NULL;
    VECTOR_EACH (allocation, self->function->allocations) {
        uint32_t block = call_of(self->function, allocation)->block;
        EACH_GROUP (group, allocation->summary->entry.groups) {
            struct verdict *verdict = &allocation->verdicts[group];
            if (verdict->lifetime != LIFETIME_FRAME)
                continue;
            verdict->one_at_a_time = flow->loop[block] == NONE && !flow->in_unnamed_loop[block];
            if (verdict->one_at_a_time || count == LOOP_OBJECT_LIMIT)
                continue;
            if (!marks)
                marks = POOL_NEW(self->graph->pool, struct marks, self->graph->objects.count);
            mark_group(self, allocation, group, marks, count);
            marked[count].verdict = verdict;
            marked[count++].block = block;
        }
    }
    const struct marks *live = marks ? find_live_marks(self->graph, flow, marks) : NULL;
    for (uint32_t mark = 0; live && mark < count; mark++)
        shorten(flow, live, mark, marked[mark].block, marked[mark].verdict);
}

static void judge_barrier(const struct judge *self, const struct flow_operation *barrier)
{
    struct local_store store = {barrier->index, NONE};
    GRAPH_EACH_POINTER (pointer, self->graph, barrier->address.variable) {
        const struct object *object = &self->graph->objects.items[pointer->object];
        if (object->kind != OBJECT_FRESH || object->state == STATE_ESCAPED)
            return;
        if (object->instance == NONE && object->declared->local)
            continue;
        if (store.call != NONE || !can_take_arena(self->graph, pointer->object))
            return;
        store.call = self->graph->instances.items[object->instance].body_call;
    }
    if (store.call != NONE)
        VECTOR_PUSH(self->function->local_stores, store);
}

static void find_moves(const struct analysis *analysis, struct function_analysis *function,
                       const struct graph *graph)
{
    bool sinking = false;
    bool staging = false;
    VECTOR_EACH (allocation, function->allocations) {
        sinking |= may_sink(function, allocation);
        staging |= may_stage(function, allocation);
    }
    if (!sinking && !staging)
        return;
    struct uses uses = uses_find(graph, function->control_flow);
    if (sinking)
        find_sunk_objects(analysis, function, &uses);
    if (staging)
        find_staged_slices(function, &uses);
}

void find_lifetimes(const struct analysis *analysis, struct function_analysis *function,
                    const struct graph *graph, const struct visibility *visibility)
{
    struct judge self = {analysis, function, graph, visibility};
    function->allocations.count = function->local_stores.count = 0;
    function->sunk_objects.count = function->staged_slices.count = 0;
    for (uint32_t call = 0; call < graph->body->calls.count; call++) {
        uint32_t instance = only_instance(graph, call);
        if (instance != NONE && graph->instances.items[instance].summary->entry.groups != 0)
            add_allocation(&self, call, &graph->instances.items[instance]);
    }
    if (function->allocations.count > 0 && !function->control_flow)
        function->control_flow = control_flow_create(analysis->unit->pool, graph->body,
                                                     analysis->settings->limits.loop_depth);
    if (graph->abandoned)
        return;
    judge_loops(&self);
    limit_retention(function, graph);
    find_moves(analysis, function, graph);
    VECTOR_EACH (operation, graph->body->operations)
        if (operation->opcode == FLOW_BARRIER)
            judge_barrier(&self, operation);
}
