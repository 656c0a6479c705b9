/* A table lists the code that constant data leads to, so that calls through it can be resolved.  */

#include "plugin/symbols.h"

enum { TABLE_ENTRY_LIMIT = 512, METHOD_NAME = 0, METHOD_CODE = 4 };

const char *find_symbol_prefix(pool *memory)
{
    symtab_node *node = nullptr;
    FOR_EACH_DEFINED_SYMBOL (node) {
        const char *name = assembler_name(node->decl);
        /* Every package defines the list of its types.  */
        if (has_suffix(name, "..types") && !DECL_EXTERNAL(node->decl))
            return pool_string(memory, name, strlen(name) - strlen("..types"));
    }
    return "main";
}

symbol_map::symbol_map(flow_unit *unit, export_data *imported) : unit(unit), imported(imported)
{
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION (node)
        if (strcmp(assembler_name(node->decl), "runtime.registerGCRoots") == 0)
            for (cgraph_edge *call = node->callers; call; call = call->next_caller)
                if (gimple_call_num_args(call->call_stmt) == 1)
                    if (tree list = addressed_declaration(gimple_call_arg(call->call_stmt, 0)))
                        root_lists.add(list);
}

/* A private name is qualified, as summaries take it to units that have private names of their own.
 */
flow_symbol *symbol_map::intern(tree declaration)
{
    const char *name = assembler_name(declaration);
    bool is_public = TREE_PUBLIC(declaration) || DECL_EXTERNAL(declaration);
    flow_symbol *symbol =
        flow_intern(unit, is_public ? name : pool_format(unit->pool, "%s@%s", name, unit->prefix));
    symbol->is_public |= is_public && !DECL_COMDAT(declaration) && !DECL_ONE_ONLY(declaration);
    known.put(declaration, symbol);
    return symbol;
}

flow_symbol *symbol_map::of_function(tree function)
{
    flow_symbol **found = known.get(function);
    return found ? *found : intern(function);
}

const descriptor &symbol_map::describe(tree variable)
{
    variable = variable ? variable : error_mark_node;
    if (descriptor **found = descriptors.get(variable))
        return **found;
    descriptor *result = POOL_NEW(unit->pool, descriptor, 1);
    *result = read_descriptor(unit->pool, imported, variable);
    descriptors.put(variable, result);
    return *result;
}

flow_table *symbol_map::make_table(flow_symbol *symbol, const entry_vector &entries)
{
    flow_table *table = POOL_NEW(unit->pool, flow_table, 1);
    table->entries = POOL_NEW(unit->pool, flow_table_entry, entries.length());
    for (const flow_table_entry &entry : entries)
        table->entries[table->count++] = entry;
    symbol->table = table;
    return table;
}

flow_symbol *symbol_map::of_pointer(tree constant)
{
    tree target = addressed_declaration(constant);
    if (!target)
        return nullptr;
    if (TREE_CODE(target) == FUNCTION_DECL)
        return of_function(target);
    return TREE_READONLY(target) ? of_variable(target) : nullptr;
}

/* A descriptor also stands for the method tables that are built from it at run time.  */
flow_symbol *symbol_map::of_descriptor(tree variable)
{
    tree methods = describe(variable).methods;
    flow_symbol *symbol = methods ? intern(variable) : flow_intern(unit, "type..without.methods");
    if (methods == error_mark_node || symbol->table)
        return symbol;
    entry_vector entries;
    entries.safe_push({{0, 0}, symbol});
    for (unsigned index = 0; tree method = constant_member(methods, index); index++) {
        const char *name = constant_string(unit->pool, constant_member(method, METHOD_NAME));
        if (!name)
            return symbol;
        entries.safe_push({{flow_method_offset(name, strlen(name)), 0},
                           of_pointer(constant_member(method, METHOD_CODE))});
    }
    make_table(symbol, entries)->all_methods = true;
    return symbol;
}

flow_symbol *symbol_map::of_method_table(tree variable)
{
    flow_symbol *symbol = intern(variable);
    tree contents = DECL_INITIAL(variable);
    if (!contents || TREE_CODE(contents) != CONSTRUCTOR)
        return symbol;
    entry_vector entries;
    unsigned index = 0;
    tree field = NULL_TREE;
    tree value = NULL_TREE;
    FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS(contents), index, field, value) {
        const char *name = IDENTIFIER_POINTER(DECL_NAME(field));
        entries.safe_push(
            {{index == 0 ? 0 : flow_method_offset(name, strlen(name)), 0}, of_pointer(value)});
    }
    make_table(symbol, entries);
    return symbol;
}

/* Lists every word of CONSTANT that is not zero.  Tells whether it could.  */
bool symbol_map::add_words(tree constant, HOST_WIDE_INT offset, entry_vector &entries)
{
    while (CONVERT_EXPR_P(constant) || TREE_CODE(constant) == VIEW_CONVERT_EXPR)
        constant = TREE_OPERAND(constant, 0);
    if (entries.length() >= TABLE_ENTRY_LIMIT || offset >= FLOW_METHOD_BASE)
        return false;
    if (TREE_CODE(constant) != CONSTRUCTOR) {
        if (!initializer_zerop(constant))
            entries.safe_push({{(int32_t)offset, 0}, of_pointer(constant)});
        return !AGGREGATE_TYPE_P(TREE_TYPE(constant));
    }
    unsigned index = 0;
    tree place = NULL_TREE;
    tree value = NULL_TREE;
    FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS(constant), index, place, value) {
        if (!place || (TREE_CODE(place) != FIELD_DECL && !tree_fits_shwi_p(place)))
            return false;
        HOST_WIDE_INT within = TREE_CODE(place) == FIELD_DECL
                                   ? int_byte_position(place)
                                   : tree_to_shwi(place) * int_size_in_bytes(TREE_TYPE(value));
        if (!add_words(value, offset + within, entries))
            return false;
    }
    return true;
}

/* Whether a value of TYPE holds a func or an interface with methods.  */
static bool may_lead_to_code(tree type)
{
    if (TREE_CODE(type) == ARRAY_TYPE)
        return may_lead_to_code(TREE_TYPE(type));
    if (POINTER_TYPE_P(type))
        return TREE_CODE(TREE_TYPE(type)) == RECORD_TYPE &&
               has_name(TYPE_FIELDS(TREE_TYPE(type)), "code");
    for (tree field = TREE_CODE(type) == RECORD_TYPE ? TYPE_FIELDS(type) : NULL_TREE; field;
         field = DECL_CHAIN(field))
        if (has_name(field, "__methods") || may_lead_to_code(TREE_TYPE(field)))
            return true;
    return false;
}

/* It cannot hand the variable's address to a caller.  */
static bool is_initialiser(tree declaration)
{
    return TREE_CODE(declaration) == FUNCTION_DECL && !DECL_ARGUMENTS(declaration) &&
           !DECL_STATIC_CHAIN(declaration) && VOID_TYPE_P(TREE_TYPE(TREE_TYPE(declaration)));
}

/* No other package can name an unexported variable, so this one shows all its writes.  */
flow_symbol *symbol_map::of_package_variable(tree variable)
{
    const char *name = assembler_name(variable);
    varpool_node *node = varpool_node::get(variable);
    size_t length = strlen(unit->prefix);
    if (!node || DECL_EXTERNAL(variable) || !has_prefix(name, unit->prefix) ||
        name[length] != '.' || !ISLOWER(name[length + 1]) || !may_lead_to_code(TREE_TYPE(variable)))
        return nullptr;
    tree writer = NULL_TREE;
    ipa_ref *reference = nullptr;
    for (unsigned index = 0; node->iterate_referring(index, reference); index++) {
        tree user = reference->referring->decl;
        if (reference->use == IPA_REF_LOAD || root_lists.contains(user))
            continue;
        /* An importer may inline an exported function, and so repeat only writes that are seen
         * here.  */
        if (!is_initialiser(user) || (writer && writer != user))
            return nullptr;
        writer = user;
    }
    tree initial = DECL_INITIAL(variable);
    entry_vector entries;
    if ((initial && !add_words(initial, 0, entries)) || (writer && !entries.is_empty()))
        return nullptr;
    flow_symbol *symbol = intern(variable);
    symbol->is_public = false;
    if (writer)
        writers.put(variable, writer);
    else
        make_table(symbol, entries)->all_words = true;
    return symbol;
}

bool symbol_map::is_written_only_by(tree variable, tree function)
{
    tree *writer = of_variable(variable) ? writers.get(variable) : nullptr;
    return writer && *writer == function;
}

flow_symbol *symbol_map::of_variable(tree variable)
{
    if (flow_symbol **found = known.get(variable))
        return *found;
    known.put(variable, nullptr);
    flow_symbol *symbol = nullptr;
    if (is_descriptor(variable)) {
        symbol = of_descriptor(variable);
    } else if (is_method_table(variable)) {
        symbol = of_method_table(variable);
    } else if (TREE_READONLY(variable) && has_suffix(assembler_name(variable), "..f")) {
        symbol = intern(variable);
        entry_vector entries;
        if (DECL_INITIAL(variable) && add_words(DECL_INITIAL(variable), 0, entries))
            make_table(symbol, entries);
        /* An importer makes this table for itself.  */
        symbol->is_public = false;
    } else {
        symbol = of_package_variable(variable);
    }
    known.put(variable, symbol);
    return symbol;
}

void symbol_map::add_public_tables()
{
    varpool_node *node = nullptr;
    FOR_EACH_DEFINED_VARIABLE (node)
        if (TREE_PUBLIC(node->decl) && !DECL_ONE_ONLY(node->decl) &&
            (is_descriptor(node->decl) || is_method_table(node->decl)))
            of_variable(node->decl);
}
