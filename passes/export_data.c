/* Indexes export data by symbol.  The first question lists the names of types and functions; a
   type's methods, a signature and a layout are read only when they are asked for.

   A package also describes the types, and the functions in inline bodies, that it takes from other
   packages.  Such a copy answers only if the package that it came from was not added.  */

#include "passes/export_data.h"

#include <string.h>

#include "passes/export_functions.h"
#include "passes/symbol_names.h"

struct package {
    const char *symbol;
    struct export_types types;
    bool imports_unsafe;
    /* Made on first use.  */
    struct export_shapes *shapes;
};

struct type_entry {
    const char *symbol;
    struct package *package;
    uint32_t index;
    bool is_copy, methods_indexed;
};

struct function_entry {
    struct package *package;
    struct export_function function;
    bool is_copy, is_parsed;
    struct function_notes *notes;
    /* Another declaration with the same assembler name.  */
    struct function_entry *next;
};

typedef VECTOR(struct export_text) text_vector;

struct export_data {
    struct pool *pool;
    struct export_target target;
    text_vector unindexed;
    struct string_table *types, *functions, *assembler_names;
};

struct export_data *export_data_create(uint32_t word_size, uint32_t wide_alignment)
{
    struct pool *pool = pool_create();
    struct export_data *data = POOL_NEW(pool, struct export_data, 1);
    data->pool = pool;
    data->target = (struct export_target){word_size, wide_alignment};
    data->types = string_table_create();
    data->functions = string_table_create();
    data->assembler_names = string_table_create();
    return data;
}

void export_data_destroy(struct export_data *data)
{
    VECTOR_FREE(data->unindexed);
    string_table_destroy(data->types);
    string_table_destroy(data->functions);
    string_table_destroy(data->assembler_names);
    pool_destroy(data->pool);
}

void export_data_add(struct export_data *data, const char *text, size_t length)
{
    if (length > 0)
        VECTOR_PUSH(data->unindexed, (struct export_text){text, text + length});
}

static const char *encode(struct export_data *data, const char *scope, struct export_text name)
{
    return symbol_name(data->pool, scope, name.start, export_text_length(name));
}

static char *terminated(struct export_data *data, struct export_text text)
{
    return pool_string(data->pool, text.start, export_text_length(text));
}

/* SCOPE is the symbol of the function's package or of its receiver's type.  */
static void index_function(struct export_data *data, const char *scope, struct function_entry found)
{
    struct function_entry *entry = POOL_NEW(data->pool, struct function_entry, 1);
    *entry = found;
    if (export_text_length(found.function.assembler_name) > 0) {
        const char *symbol = terminated(data, found.function.assembler_name);
        entry->next = string_table_get(data->assembler_names, symbol);
        string_table_put(data->assembler_names, symbol, entry);
        return;
    }
    const char *symbol = scope ? encode(data, scope, found.function.name) : NULL;
    if (!symbol)
        return;
    const struct function_entry *known = string_table_get(data->functions, symbol);
    if (!known || (known->is_copy && !entry->is_copy))
        string_table_put(data->functions, symbol, entry);
}

static void index_methods(struct export_data *data, struct type_entry *type)
{
    if (type->methods_indexed)
        return;
    type->methods_indexed = true;
    struct export_text text = type->package->types.items[type->index].text;
    struct export_text line;
    struct function_entry method = {.package = type->package, .is_copy = type->is_copy};
    while (export_take_declaration(&text, &line))
        if (export_take(&line, " ") && export_function_split(line, &method.function) &&
            export_text_length(method.function.receiver) > 0)
            index_function(data, type->symbol, method);
}

/* NAME is `T` for the package's own exported types, else `path.T` or `.path.t`.  */
static void index_type(struct export_data *data, struct package *package, uint32_t index,
                       struct export_text name)
{
    const char *scope = package->symbol;
    const char *dot = memrchr(name.start, '.', export_text_length(name));
    if (dot) {
        struct export_text path = {name.start, dot};
        export_take(&path, ".");
        scope = encode(data, NULL, path);
        name.start = dot + 1;
    }
    const char *symbol = scope ? encode(data, scope, name) : NULL;
    if (!symbol)
        return;
    bool is_copy = strcmp(scope, package->symbol) != 0;
    const struct type_entry *known = string_table_get(data->types, symbol);
    if (known && (is_copy || !known->is_copy))
        return;
    struct type_entry *entry = POOL_NEW(data->pool, struct type_entry, 1);
    *entry = (struct type_entry){symbol, package, index, is_copy, false};
    string_table_put(data->types, symbol, entry);
    /* The symbol of such a method would not lead back to the type.  */
    if (export_text_contains(package->types.items[index].text, "/*asm "))
        index_methods(data, entry);
}

/* Takes the lines up to the package's path, and gives the path's symbol.  */
static const char *take_heading(struct export_data *data, struct export_text *text)
{
    struct export_text name;
    struct export_text path;
    if (!export_take(text, "v3;\npackage ") || !export_take_until(text, '\n', &name))
        return NULL;
    if (export_take(text, "pkgpath "))
        return export_take_until(text, '\n', &path) ? encode(data, NULL, path) : NULL;
    if (!export_take(text, "prefix ") || !export_take_until(text, '\n', &path))
        return NULL;
    const char *joined =
        pool_format(data->pool, "%s.%s", terminated(data, path), terminated(data, name));
    return symbol_name(data->pool, NULL, joined, strlen(joined));
}

/* LINE is `name path`, and perhaps more.  */
static struct export_text imported_path(struct export_text line)
{
    struct export_text word;
    if (!export_take_until(&line, ' ', &word))
        return (struct export_text){line.end, line.end};
    return export_take_until(&line, ' ', &word) ? word : line;
}

static void index_line(struct export_data *data, struct package *package, struct export_text line,
                       text_vector *imports)
{
    struct function_entry entry = {.package = package};
    struct export_text rest = line;
    package->imports_unsafe |= export_take(&rest, "import unsafe unsafe ");
    if (export_take(&line, "import ") || export_take(&line, "indirectimport ")) {
        VECTOR_PUSH(*imports, imported_path(line));
        return;
    }
    if (!export_function_split(line, &entry.function) ||
        export_text_length(entry.function.receiver) > 0 || entry.function.package > imports->count)
        return;
    entry.is_copy = entry.function.package > 0;
    index_function(data,
                   entry.is_copy ? encode(data, NULL, imports->items[entry.function.package - 1])
                                 : package->symbol,
                   entry);
}

/* Says whether the package's last line was reached.  */
static bool take_declarations(struct export_data *data, struct package *package,
                              struct export_text *text, text_vector *imports)
{
    struct export_text line;
    for (;;) {
        if (export_take(text, "types") && !export_types_take(&package->types, text))
            return false;
        if (!export_take_declaration(text, &line) || export_take(&line, "v3;"))
            return false;
        if (export_take(&line, "checksum "))
            return true;
        index_line(data, package, line, imports);
    }
}

static bool take_package(struct export_data *data, struct export_text *text)
{
    struct package *package = POOL_NEW(data->pool, struct package, 1);
    package->symbol = take_heading(data, text);
    if (!package->symbol)
        return false;
    export_types_start(&package->types, data->pool);
    text_vector imports = {0};
    bool is_complete = take_declarations(data, package, text, &imports);
    VECTOR_FREE(imports);
    struct export_text name;
    for (uint32_t index = 0; index < package->types.count; index++)
        if (export_type_name(&package->types, index, &name))
            index_type(data, package, index, name);
    return is_complete;
}

static void index_added_text(struct export_data *data)
{
    VECTOR_EACH (text, data->unindexed) {
        /* A linker joins the sections of several packages, and may pad between them.  */
        while (take_package(data, text))
            while (text->start != text->end && *text->start == '\0')
                text->start++;
    }
    data->unindexed.count = 0;
}

static struct export_shapes *shapes_of(struct export_data *data, struct package *package)
{
    if (!package->shapes)
        package->shapes = export_shapes_create(&package->types, data->target);
    return package->shapes;
}

static const struct function_notes *notes_of(struct export_data *data, struct function_entry *entry)
{
    if (!entry->is_parsed)
        entry->notes = export_function_notes(&entry->function, &entry->package->types,
                                             shapes_of(data, entry->package));
    entry->is_parsed = true;
    if (entry->notes)
        entry->notes->may_use_unsafe = entry->is_copy || entry->package->imports_unsafe;
    return entry->notes;
}

static bool same_notes(const struct function_notes *left, const struct function_notes *right)
{
    if (!left || !right || left->parameter_count != right->parameter_count ||
        left->result_count != right->result_count ||
        left->receiver_by_address != right->receiver_by_address)
        return false;
    for (uint32_t index = 0; index < left->parameter_count; index++) {
        struct parameter_note one = left->parameters[index];
        struct parameter_note other = right->parameters[index];
        if (one.bits != other.bits || one.reaches_opaque != other.reaches_opaque ||
            one.is_func != other.is_func || one.pointer_depth != other.pointer_depth)
            return false;
    }
    return true;
}

/* Any package may declare any assembler name as it likes, so all of them have to agree.  */
static const struct function_notes *agreed_notes(struct export_data *data,
                                                 struct function_entry *first)
{
    for (struct function_entry *other = first->next; other; other = other->next)
        if (!same_notes(notes_of(data, first), notes_of(data, other)))
            return NULL;
    return notes_of(data, first);
}

/* The type whose symbol is what SYMBOL has before END.  */
static struct type_entry *find_type(struct export_data *data, const char *symbol, const char *end)
{
    return string_table_get(data->types, terminated(data, (struct export_text){symbol, end}));
}

const struct function_notes *export_data_notes(struct export_data *data, const char *symbol)
{
    index_added_text(data);
    const char *last_dot = strrchr(symbol, '.');
    struct type_entry *receiver = last_dot ? find_type(data, symbol, last_dot) : NULL;
    if (receiver)
        index_methods(data, receiver);
    struct function_entry *entry = string_table_get(data->functions, symbol);
    if (!entry)
        entry = string_table_get(data->assembler_names, symbol);
    return entry ? agreed_notes(data, entry) : NULL;
}

bool export_data_layout(struct export_data *data, const char *descriptor_symbol,
                        struct type_layout *layout)
{
    const char *suffix = strstr(descriptor_symbol, "..");
    bool is_pointer = suffix && strcmp(suffix, "..p") == 0;
    if (!is_pointer && !(suffix && strcmp(suffix, "..d") == 0))
        return false;
    if (is_pointer || strcmp(descriptor_symbol, "unsafe.Pointer..d") == 0) {
        *layout = (struct type_layout){data->target.word_size, true};
        return true;
    }
    index_added_text(data);
    const struct type_entry *type = find_type(data, descriptor_symbol, suffix);
    const struct export_layout *found =
        type ? export_layout_of(shapes_of(data, type->package), type->index) : NULL;
    if (found)
        *layout = (struct type_layout){found->size, found->has_pointers};
    return found != NULL;
}
