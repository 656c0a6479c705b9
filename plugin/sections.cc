/* The go command caches only the object, so that is where summaries go.  */

#include "plugin/sections.h"

extern "C" {
#include "passes/import_files.h"
#include "passes/summary_export.h"
#include "passes/symbol_names.h"
}

void read_imports(flow_unit *unit, export_data *exports, summary_imports *summaries)
{
    static const char *const names[] = {".go_export", SUMMARY_SECTION, nullptr};
    import_section_vector sections = {};
    import_files_read_open(unit->pool, names, &sections);
    VECTOR_EACH (section, sections) {
        if (strcmp(section->name, SUMMARY_SECTION) != 0)
            export_data_add(exports, section->contents, section->length);
        else if (const char *fault =
                     summary_imports_add(summaries, section->contents, section->length))
            inform(UNKNOWN_LOCATION, "escape: ignoring the summary section of %qs: %s",
                   section->path, fault);
    }
    VECTOR_FREE(sections);
}

/* The names of the types that an importer can get hold of through this package.  */
static string_table *find_exposed_types(pool *memory)
{
    string_table *names = string_table_create();
    auto_vec<tree> work;
    hash_set<tree> seen;
    symtab_node *node = nullptr;
    FOR_EACH_DEFINED_SYMBOL (node)
        if (TREE_PUBLIC(node->decl) && !DECL_EXTERNAL(node->decl) && !TREE_READONLY(node->decl))
            work.safe_push(TREE_TYPE(node->decl));
    while (!work.is_empty()) {
        tree type = work.pop();
        if (!type || seen.add(type))
            continue;
        if (TYPE_NAME(type) && TREE_CODE(TYPE_NAME(type)) == TYPE_DECL && TYPE_IDENTIFIER(type)) {
            const char *name = IDENTIFIER_POINTER(TYPE_IDENTIFIER(type));
            name = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
            if (const char *symbol = symbol_name(memory, "", name, strlen(name)))
                string_table_put(names, symbol + 1, names);
        }
        if (RECORD_OR_UNION_TYPE_P(type))
            for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
                work.safe_push(TREE_TYPE(field));
        else
            work.safe_push(TREE_TYPE(type));
        if (TREE_CODE(type) == FUNCTION_TYPE)
            for (tree each = TYPE_ARG_TYPES(type); each; each = TREE_CHAIN(each))
                work.safe_push(TREE_VALUE(each));
    }
    return names;
}

static tree declare_variable(const char *name, tree type)
{
    tree variable = build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier(name), type);
    SET_DECL_ASSEMBLER_NAME(variable, DECL_NAME(variable));
    DECL_ARTIFICIAL(variable) = DECL_IGNORED_P(variable) = TREE_READONLY(variable) = 1;
    return variable;
}

static void define_variable(tree variable, tree value)
{
    TREE_STATIC(variable) = TREE_USED(variable) = DECL_PRESERVE_P(variable) = 1;
    DECL_INITIAL(variable) = value;
    varpool_node::add(variable);
}

void write_summaries(const analysis *analysis, const summary_imports *imports)
{
    string_table *exposed = find_exposed_types(analysis->unit->pool);
    summary_section summaries = summary_export(analysis, imports, exposed);
    string_table_destroy(exposed);
    switch_to_section(get_section(SUMMARY_SECTION, SECTION_DEBUG, NULL_TREE));
    assemble_string(summaries.text, (int)summaries.length);

    tree guard = declare_variable(summaries.guard, char_type_node);
    TREE_PUBLIC(guard) = 1;
    define_variable(guard, build_zero_cst(char_type_node));
}

void write_guard_references(const summary_imports *imports)
{
    VECTOR_EACH (package, imports->packages) {
        if (!(*package)->used)
            continue;
        tree guard = declare_variable((*package)->guard, char_type_node);
        TREE_PUBLIC(guard) = DECL_EXTERNAL(guard) = TREE_ADDRESSABLE(guard) = 1;
        tree reference = declare_variable(
            pool_format(imports->unit->pool, "%s..needed", (*package)->guard), ptr_type_node);
        /* Or --gc-sections would drop the reference.  */
        DECL_ATTRIBUTES(reference) = tree_cons(get_identifier("retain"), NULL_TREE, NULL_TREE);
        define_variable(reference, fold_convert(ptr_type_node, build_fold_addr_expr(guard)));
    }
}
