/* Lays types out exactly as gccgo does, and follows their pointers.  Both walks keep their own
   stack, as a file may nest types to any depth or in a circle.  */

#include "passes/export_shapes.h"

enum layout_state { LAYOUT_WANTED, LAYOUT_STARTED, LAYOUT_KNOWN, LAYOUT_UNKNOWN };

struct shape {
    enum layout_state state;
    struct export_layout layout;
    bool has_reach;
    struct export_reach reach;
    /* The last search that came here, and a bit for each length of chain with which it did.  */
    uint32_t search;
    uint8_t chains_seen;
};

struct export_shapes {
    struct export_types *types;
    struct export_target target;
    struct shape *items;
    uint32_t search;
};

struct export_shapes *export_shapes_create(struct export_types *types, struct export_target target)
{
    struct export_shapes *shapes = POOL_NEW(types->pool, struct export_shapes, 1);
    shapes->types = types;
    shapes->target = target;
    shapes->items = POOL_NEW(types->pool, struct shape, types->count);
    return shapes;
}

static uint32_t part_index(const struct export_shapes *shapes, const struct export_type *type,
                           uint32_t part)
{
    return export_type_index(shapes->types, type->parts[part].type);
}

static const struct export_layout *part_layout(const struct export_shapes *shapes,
                                               const struct export_type *type, uint32_t part)
{
    const struct shape *shape = &shapes->items[part_index(shapes, type, part)];
    return shape->state == LAYOUT_KNOWN ? &shape->layout : NULL;
}

static bool fits_target(const struct export_shapes *shapes, uint64_t size)
{
    return size <= (shapes->target.word_size < sizeof(uint64_t) ? INT32_MAX : INT64_MAX);
}

static uint64_t aligned(uint64_t offset, uint32_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static bool lay_out_number(const struct export_shapes *shapes, const struct export_type *type,
                           struct export_layout *layout)
{
    layout->size = type->length ? type->length : shapes->target.word_size;
    uint32_t unit = (uint32_t)(type->kind == EXPORT_COMPLEX ? layout->size / 2 : layout->size);
    layout->alignment = unit == sizeof(uint64_t) ? shapes->target.wide_alignment : unit;
    return true;
}

static bool lay_out_words(const struct export_shapes *shapes, uint64_t count,
                          struct export_layout *layout)
{
    layout->size = count * shapes->target.word_size;
    layout->alignment = shapes->target.word_size;
    layout->has_pointers = true;
    layout->is_pointer_shaped = count == 1;
    return true;
}

static bool lay_out_array(const struct export_shapes *shapes, const struct export_type *type,
                          struct export_layout *layout)
{
    const struct export_layout *element = part_layout(shapes, type, 0);
    if (!element || __builtin_mul_overflow(element->size, type->length, &layout->size))
        return false;
    layout->alignment = element->alignment;
    layout->has_pointers = element->has_pointers && type->length > 0;
    layout->is_pointer_shaped = element->is_pointer_shaped && type->length == 1;
    return fits_target(shapes, layout->size);
}

/* A struct whose last field is empty gets one more byte, to keep that field's address inside it. */
static uint64_t finished_size(const struct export_layout *fields, bool ends_in_empty_field)
{
    return aligned(fields->size + (ends_in_empty_field && fields->size > 0), fields->alignment);
}

static bool lay_out_struct(const struct export_shapes *shapes, const struct export_type *type,
                           struct export_layout *layout)
{
    bool last_is_empty = false;
    bool last_usable_is_empty = false;
    layout->alignment = 1;
    for (uint32_t part = 0; part < type->part_count; part++) {
        const struct export_layout *field = part_layout(shapes, type, part);
        if (!field || !fits_target(shapes, aligned(layout->size, field->alignment)))
            return false;
        layout->size = aligned(layout->size, field->alignment) + field->size;
        if (!fits_target(shapes, layout->size))
            return false;
        if (field->alignment > layout->alignment)
            layout->alignment = field->alignment;
        layout->has_pointers |= field->has_pointers;
        layout->is_pointer_shaped = field->is_pointer_shaped && type->part_count == 1;
        last_is_empty = field->size == 0;
        if (!last_is_empty || !type->parts[part].is_blank)
            last_usable_is_empty = last_is_empty;
    }
    /* gccgo 11 pads for an empty field named `_`, later versions do not, and the text does not say
       which of them wrote it.  */
    if (finished_size(layout, last_is_empty) != finished_size(layout, last_usable_is_empty))
        return false;
    layout->size = finished_size(layout, last_is_empty);
    return fits_target(shapes, layout->size);
}

static bool lay_out_named(const struct export_shapes *shapes, const struct export_type *type,
                          struct export_layout *layout)
{
    const struct export_layout *underlying = part_layout(shapes, type, 0);
    if (underlying)
        *layout = *underlying;
    return underlying != NULL;
}

/* An interface cannot hold a pointer to a `//go:notinheap` type directly.  */
static bool lay_out_pointer(const struct export_shapes *shapes, const struct export_type *type,
                            struct export_layout *layout)
{
    lay_out_words(shapes, 1, layout);
    layout->is_pointer_shaped =
        !export_type_at(shapes->types, part_index(shapes, type, 0))->is_outside_heap;
    return true;
}

/* Whatever TYPE holds by value has been tried already.  */
static bool lay_out(const struct export_shapes *shapes, const struct export_type *type,
                    struct export_layout *layout)
{
    layout->kind = type->kind;
    switch (type->kind) {
    case EXPORT_NUMBER:
    case EXPORT_COMPLEX:
        return lay_out_number(shapes, type, layout);
    case EXPORT_POINTER:
        return lay_out_pointer(shapes, type, layout);
    case EXPORT_UNSAFE_POINTER:
    case EXPORT_MAP:
    case EXPORT_CHANNEL:
    case EXPORT_FUNC:
        return lay_out_words(shapes, 1, layout);
    case EXPORT_STRING:
    case EXPORT_INTERFACE:
        return lay_out_words(shapes, 2, layout);
    case EXPORT_SLICE:
        return lay_out_words(shapes, 3, layout);
    case EXPORT_NAMED:
        return lay_out_named(shapes, type, layout);
    case EXPORT_ARRAY:
        return lay_out_array(shapes, type, layout);
    case EXPORT_STRUCT:
        return lay_out_struct(shapes, type, layout);
    default:
        return false;
    }
}

static bool is_indirect(const struct export_type *type)
{
    return type->kind == EXPORT_POINTER || type->kind == EXPORT_SLICE;
}

static void push_parts_held(const struct export_shapes *shapes, const struct export_type *type,
                            index_vector *stack)
{
    for (uint32_t part = 0; part < type->part_count && !is_indirect(type); part++)
        if (shapes->items[part_index(shapes, type, part)].state == LAYOUT_WANTED)
            VECTOR_PUSH(*stack, part_index(shapes, type, part));
}

const struct export_layout *export_layout_of(struct export_shapes *shapes, uint32_t index)
{
    index_vector stack = {0};
    if (shapes->items[index].state == LAYOUT_WANTED)
        VECTOR_PUSH(stack, index);
    while (stack.count > 0) {
        uint32_t top = stack.items[stack.count - 1];
        struct shape *shape = &shapes->items[top];
        const struct export_type *type = export_type_at(shapes->types, top);
        if (shape->state == LAYOUT_WANTED) {
            shape->state = LAYOUT_STARTED;
            push_parts_held(shapes, type, &stack);
            continue;
        }
        if (shape->state == LAYOUT_STARTED)
            shape->state = lay_out(shapes, type, &shape->layout) ? LAYOUT_KNOWN : LAYOUT_UNKNOWN;
        stack.count--;
    }
    VECTOR_FREE(stack);
    return shapes->items[index].state == LAYOUT_KNOWN ? &shapes->items[index].layout : NULL;
}

/* A type that lies behind CHAIN pointers.  */
struct visit {
    uint32_t index;
    uint8_t chain;
};

typedef VECTOR(struct visit) visit_vector;

static void plan_visit(struct export_shapes *shapes, struct visit visit, visit_vector *stack)
{
    struct shape *shape = &shapes->items[visit.index];
    if (shape->search != shapes->search) {
        shape->search = shapes->search;
        shape->chains_seen = 0;
    }
    if (shape->chains_seen & 1U << visit.chain)
        return;
    shape->chains_seen |= 1U << visit.chain;
    VECTOR_PUSH(*stack, visit);
}

static bool is_opaque(const struct export_type *type)
{
    return type->kind != EXPORT_NUMBER && type->kind != EXPORT_COMPLEX &&
           type->kind != EXPORT_STRING && type->kind < EXPORT_NAMED;
}

static struct export_reach search_reach(struct export_shapes *shapes, uint32_t index)
{
    struct export_reach reach = {false, 0};
    visit_vector stack = {0};
    shapes->search++;
    plan_visit(shapes, (struct visit){index, 0}, &stack);
    while (stack.count > 0 && !reach.is_opaque) {
        struct visit visit = stack.items[--stack.count];
        const struct export_type *type = export_type_at(shapes->types, visit.index);
        if ((is_indirect(type) || type->kind == EXPORT_STRING) &&
            visit.chain < EXPORT_LONGEST_CHAIN)
            visit.chain++;
        if (visit.chain > reach.chain)
            reach.chain = visit.chain;
        if (is_opaque(type))
            reach = (struct export_reach){true, EXPORT_LONGEST_CHAIN};
        for (uint32_t part = 0; part < type->part_count; part++)
            plan_visit(shapes, (struct visit){part_index(shapes, type, part), visit.chain}, &stack);
    }
    VECTOR_FREE(stack);
    return reach;
}

struct export_reach export_reach_of(struct export_shapes *shapes, uint32_t index)
{
    struct shape *shape = &shapes->items[index];
    if (!shape->has_reach) {
        shape->reach = search_reach(shapes, index);
        shape->has_reach = true;
    }
    return shape->reach;
}
