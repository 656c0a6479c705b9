/* Building the flow IR, and the arithmetic of its offsets.  */

#include "passes/flow.h"

#include <stdlib.h>
#include <string.h>

/* An offset or stride beyond this is "anywhere", so that sums fit their types.  */
static const int64_t OFFSET_LIMIT = (int64_t)1 << 30;

struct flow_unit *flow_unit_create(uint32_t word_size)
{
    struct pool *pool = pool_create();
    struct flow_unit *unit = POOL_NEW(pool, struct flow_unit, 1);
    unit->pool = pool;
    unit->word_size = word_size;
    unit->package = unit->prefix = "main";
    unit->symbols_by_name = string_table_create();
    VECTOR_ADD(unit->positions)->file = "";
    return unit;
}

void flow_unit_destroy(struct flow_unit *unit)
{
    VECTOR_EACH (each, unit->functions) {
        struct flow_function *function = *each;
        VECTOR_FREE(function->variables);
        VECTOR_FREE(function->operations);
        VECTOR_FREE(function->objects);
        VECTOR_FREE(function->calls);
        VECTOR_FREE(function->blocks);
        VECTOR_FREE(function->edges);
    }
    VECTOR_FREE(unit->functions);
    VECTOR_FREE(unit->bodies);
    VECTOR_FREE(unit->symbols);
    VECTOR_FREE(unit->positions);
    string_table_destroy(unit->symbols_by_name);
    pool_destroy(unit->pool);
}

struct flow_symbol *flow_intern(struct flow_unit *unit, const char *name)
{
    struct flow_symbol *symbol = string_table_get(unit->symbols_by_name, name);
    if (symbol)
        return symbol;
    symbol = POOL_NEW(unit->pool, struct flow_symbol, 1);
    symbol->name = pool_string(unit->pool, name, strlen(name));
    symbol->index = unit->symbols.count;
    string_table_put(unit->symbols_by_name, symbol->name, symbol);
    VECTOR_PUSH(unit->symbols, symbol);
    return symbol;
}

struct flow_function *flow_function_create(struct flow_unit *unit, struct flow_symbol *symbol)
{
    struct flow_function *function = POOL_NEW(unit->pool, struct flow_function, 1);
    function->symbol = symbol;
    function->signature = (struct flow_signature){NONE, NONE};
    flow_add_variable(function, "nil");
    flow_add_variable(function, "unknown");
    VECTOR_PUSH(unit->functions, function);
    return function;
}

void flow_define(struct flow_unit *unit, struct flow_function *function)
{
    function->symbol->body = function;
    VECTOR_PUSH(unit->bodies, function);
}

void flow_function_clear(struct flow_function *function)
{
    function->variables.count = FLOW_FIRST_VARIABLE;
    function->operations.count = function->objects.count = function->calls.count = 0;
}

uint32_t flow_add_variable(struct flow_function *function, const char *name)
{
    VECTOR_PUSH(function->variables, name);
    return function->variables.count - 1;
}

uint32_t flow_add_block(struct flow_function *function)
{
    VECTOR_ADD(function->blocks)->first_operation = function->operations.count;
    return function->blocks.count - 1;
}

struct flow_operation *flow_add_operation(struct flow_function *function, enum flow_opcode opcode)
{
    struct flow_operation *operation = VECTOR_ADD(function->operations);
    operation->opcode = opcode;
    return operation;
}

struct flow_object *flow_add_object(struct flow_function *function, uint32_t target)
{
    struct flow_operation *operation = flow_add_operation(function, FLOW_NEW);
    operation->target = target;
    operation->index = function->objects.count;
    struct flow_object *object = VECTOR_ADD(function->objects);
    object->group = NONE;
    return object;
}

struct flow_call *flow_add_call(struct flow_function *function, uint32_t position)
{
    struct flow_operation *operation = flow_add_operation(function, FLOW_CALL);
    operation->index = function->calls.count;
    operation->position = position;
    struct flow_call *call = VECTOR_ADD(function->calls);
    call->signature = (struct flow_signature){NONE, NONE};
    call->block = function->blocks.count - 1;
    call->position = position;
    return call;
}

uint32_t flow_block_end(const struct flow_function *function, uint32_t block)
{
    return block + 1 < function->blocks.count ? function->blocks.items[block + 1].first_operation
                                              : function->operations.count;
}

uint64_t flow_hash(uint64_t seed, uint64_t value)
{
    uint64_t mixed = (seed ^ value) * 0x9e3779b97f4a7c15U + seed;
    mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9U;
    return (mixed ^ mixed >> 29) + 1;
}

uint64_t flow_hash_text(const char *text, size_t length)
{
    uint64_t hash = length;
    for (size_t index = 0; index < length; index++)
        hash = flow_hash(hash, (unsigned char)text[index]);
    return hash;
}

/* Two names may share an offset: a load then finds both methods.  */
int32_t flow_method_offset(const char *name, size_t length)
{
    /* In some places an unexported name has its package's path before it.  */
    const char *dot = memrchr(name, '.', length);
    size_t skipped = dot ? (size_t)(dot - name) + 1 : 0;
    return FLOW_METHOD_BASE +
           (int32_t)(flow_hash_text(name + skipped, length - skipped) & 0xfffff8);
}

static uint64_t common_divisor(uint64_t left, uint64_t right)
{
    while (right != 0) {
        uint64_t rest = left % right;
        left = right;
        right = rest;
    }
    return left;
}

struct flow_offset flow_offset_make(int64_t offset, uint64_t stride)
{
    if (stride > (uint64_t)OFFSET_LIMIT || offset > OFFSET_LIMIT || offset < -OFFSET_LIMIT)
        return FLOW_ANYWHERE;
    if (stride != 0)
        offset = (offset % (int64_t)stride + (int64_t)stride) % (int64_t)stride;
    return (struct flow_offset){(int32_t)offset, (uint32_t)stride};
}

struct flow_offset flow_offset_add(struct flow_offset left, struct flow_offset right)
{
    if (right.offset == 0 && right.stride == 0)
        return left;
    return flow_offset_make((int64_t)left.offset + right.offset,
                            common_divisor(left.stride, right.stride));
}

struct flow_offset flow_offset_join(struct flow_offset left, struct flow_offset right)
{
    uint64_t distance = (uint64_t)llabs((int64_t)left.offset - right.offset);
    return flow_offset_make(left.offset,
                            common_divisor(common_divisor(left.stride, right.stride), distance));
}

bool flow_offsets_overlap(struct flow_offset left, struct flow_offset right)
{
    if (left.stride == 0 && right.stride == 0)
        return left.offset == right.offset;
    int64_t step = (int64_t)common_divisor(left.stride, right.stride);
    return ((int64_t)left.offset - right.offset) % step == 0;
}
