/* Parses type definitions.  One definition refers to others only by number, so none nests.  */

#include "passes/export_types.h"

enum { PREDECLARED_COUNT = 22, UNREADABLE_INDEX = 0 };

/* Indexed by the negated reference.  */
static const struct {
    enum export_kind kind;
    uint8_t bytes;
} predeclared[PREDECLARED_COUNT + 1] = {
    {EXPORT_UNREADABLE, 0}, /* not used */
    {EXPORT_NUMBER, 1},     /* int8 */
    {EXPORT_NUMBER, 2},     /* int16 */
    {EXPORT_NUMBER, 4},     /* int32 */
    {EXPORT_NUMBER, 8},     /* int64 */
    {EXPORT_NUMBER, 1},     /* uint8 */
    {EXPORT_NUMBER, 2},     /* uint16 */
    {EXPORT_NUMBER, 4},     /* uint32 */
    {EXPORT_NUMBER, 8},     /* uint64 */
    {EXPORT_NUMBER, 4},     /* float32 */
    {EXPORT_NUMBER, 8},     /* float64 */
    {EXPORT_NUMBER, 0},     /* int */
    {EXPORT_NUMBER, 0},     /* uint */
    {EXPORT_NUMBER, 0},     /* uintptr */
    {EXPORT_UNREADABLE, 0}, /* not used */
    {EXPORT_NUMBER, 1},     /* bool */
    {EXPORT_STRING, 0},     /* string */
    {EXPORT_COMPLEX, 8},    /* complex64 */
    {EXPORT_COMPLEX, 16},   /* complex128 */
    {EXPORT_INTERFACE, 0},  /* error */
    {EXPORT_NUMBER, 1},     /* byte */
    {EXPORT_NUMBER, 4},     /* rune */
    {EXPORT_INTERFACE, 0},  /* any, after gccgo 12 */
};

static void make_table(struct export_types *types, uint32_t defined_count)
{
    types->count = PREDECLARED_COUNT + 1 + defined_count;
    types->items = POOL_NEW(types->pool, struct export_type, types->count);
    for (uint32_t index = 0; index <= PREDECLARED_COUNT; index++) {
        types->items[index].kind = predeclared[index].kind;
        types->items[index].length = predeclared[index].bytes;
    }
}

void export_types_start(struct export_types *types, struct pool *pool)
{
    types->pool = pool;
    make_table(types, 0);
}

static bool take_spaced_number(struct export_text *text, uint64_t *number)
{
    return export_take(text, " ") && export_take_number(text, 10, number);
}

bool export_types_take(struct export_types *types, struct export_text *text)
{
    struct export_text sizes;
    uint64_t limit = 0;
    uint64_t exported_limit = 0;
    if (!export_take_until(text, '\n', &sizes) || !take_spaced_number(&sizes, &limit) ||
        !take_spaced_number(&sizes, &exported_limit) || limit == 0 || limit > INT32_MAX ||
        limit - 1 > export_text_length(sizes))
        return false;
    make_table(types, (uint32_t)limit - 1);
    for (uint32_t number = 1; number < limit; number++) {
        struct export_text *definition = &types->items[PREDECLARED_COUNT + number].text;
        uint64_t size = 0;
        uint64_t label = 0;
        if (!take_spaced_number(&sizes, &size) || !export_take_bytes(text, size, definition) ||
            !export_take(definition, "type") || !take_spaced_number(definition, &label) ||
            label != number || !export_take(definition, " ")) {
            make_table(types, 0);
            return false;
        }
    }
    return true;
}

uint32_t export_type_index(const struct export_types *types, int32_t reference)
{
    if (reference <= 0)
        return reference >= -PREDECLARED_COUNT ? (uint32_t)-reference : UNREADABLE_INDEX;
    uint32_t index = PREDECLARED_COUNT + (uint32_t)reference;
    return index < types->count ? index : UNREADABLE_INDEX;
}

/* `"name" notinheap = `, of which only the name is always there.  */
static bool take_naming(struct export_text *text, struct export_text *name,
                        struct export_type *type)
{
    if (!export_take(text, "\"") || !export_take_until(text, '"', name) || !export_take(text, " "))
        return false;
    type->is_outside_heap = export_take(text, "notinheap ");
    type->is_alias = export_take(text, "= ");
    return true;
}

bool export_type_name(const struct export_types *types, uint32_t index, struct export_text *name)
{
    struct export_type type = types->items[index];
    return take_naming(&type.text, name, &type) && !type.is_alias;
}

static enum export_kind parse_only_part(struct pool *pool, struct export_text line,
                                        struct export_type *type, enum export_kind kind)
{
    struct export_part *part = POOL_NEW(pool, struct export_part, 1);
    if (!export_take_type(&line, &part->type) || export_text_length(line) != 0)
        return EXPORT_UNREADABLE;
    type->parts = part;
    type->part_count = 1;
    return kind;
}

static bool skip_tag(struct export_text *line)
{
    if (!export_take(line, " \""))
        return true;
    struct export_text skipped;
    while (!export_take(line, "\"")) {
        export_take(line, "\\");
        if (!export_take_bytes(line, 1, &skipped))
            return false;
    }
    return true;
}

/* The blank name is `_`, behind the package's path like any name that is not exported.  */
static bool is_blank_name(struct export_text name)
{
    size_t length = export_text_length(name);
    return length > 0 && name.end[-1] == '_' && (length == 1 || name.end[-2] == '.');
}

static bool take_field(struct export_text *line, struct export_part *field)
{
    struct export_text name;
    if (!export_take_until(line, ' ', &name))
        return false;
    field->is_blank = is_blank_name(name);
    return export_take_type(line, &field->type) && skip_tag(line) && export_take(line, "; ");
}

static enum export_kind parse_fields(struct pool *pool, struct export_text line,
                                     struct export_type *type)
{
    size_t most = 1;
    for (const char *next = line.start; next != line.end; next++)
        most += *next == ';';
    struct export_part *fields = POOL_NEW(pool, struct export_part, most);
    uint32_t count = 0;
    while (!export_take(&line, "}"))
        if (!take_field(&line, &fields[count++]))
            return EXPORT_UNREADABLE;
    if (export_text_length(line) != 0)
        return EXPORT_UNREADABLE;
    type->parts = fields;
    type->part_count = count;
    return EXPORT_STRUCT;
}

static enum export_kind parse_definition(struct pool *pool, struct export_type *type)
{
    struct export_text text = type->text;
    struct export_text line;
    struct export_text name;
    if (!export_take_until(&text, '\n', &line))
        return EXPORT_UNREADABLE;
    if (export_take(&line, "struct { "))
        return parse_fields(pool, line, type);
    if (export_take(&line, "*any"))
        return EXPORT_UNSAFE_POINTER;
    if (export_take(&line, "*"))
        return parse_only_part(pool, line, type, EXPORT_POINTER);
    if (export_take(&line, "[] "))
        return parse_only_part(pool, line, type, EXPORT_SLICE);
    if (export_take(&line, "["))
        return export_take_number(&line, 10, &type->length) && export_take(&line, " ] ")
                   ? parse_only_part(pool, line, type, EXPORT_ARRAY)
                   : EXPORT_UNREADABLE;
    if (export_take(&line, "map ["))
        return EXPORT_MAP;
    if (export_take(&line, "chan "))
        return EXPORT_CHANNEL;
    if (export_take(&line, "interface { "))
        return EXPORT_INTERFACE;
    if (export_take(&line, "("))
        return EXPORT_FUNC;
    if (take_naming(&line, &name, type))
        return parse_only_part(pool, line, type, EXPORT_NAMED);
    return EXPORT_UNREADABLE;
}

const struct export_type *export_type_at(struct export_types *types, uint32_t index)
{
    struct export_type *type = &types->items[index];
    if (type->kind == EXPORT_UNPARSED)
        type->kind = parse_definition(types->pool, type);
    return type;
}
