/* The census of parameters and results.  */

#include "plugin/census.h"

const char *source_name(tree declaration)
{
    if (!declaration || !DECL_P(declaration) || !DECL_NAME(declaration) ||
        DECL_ARTIFICIAL(declaration))
        return nullptr;
    const char *name = IDENTIFIER_POINTER(DECL_NAME(declaration));
    /* A package variable's name is qualified.  */
    if (VAR_P(declaration) && is_global_var(declaration) && !strstr(name, "..") &&
        strchr(name, '.'))
        return strrchr(name, '.') + 1;
    return strpbrk(name, ".$") ? nullptr : name;
}

static bool has_pointers(tree type)
{
    if (TREE_CODE(type) == ARRAY_TYPE)
        return int_size_in_bytes(type) != 0 && has_pointers(TREE_TYPE(type));
    if (TREE_CODE(type) == RECORD_TYPE)
        for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
            if (has_pointers(TREE_TYPE(field)))
                return true;
    return POINTER_TYPE_P(type);
}

/* The front end renames a parameter that it copies elsewhere: to `param` if the variable is on the
   heap, and to `pointer` if it is a value receiver.  */
static bool is_renamed(tree parameter, const char *suffix)
{
    const char *name = DECL_NAME(parameter) ? IDENTIFIER_POINTER(DECL_NAME(parameter)) : "";
    return strcmp(strchr(name, '.') ? strrchr(name, '.') + 1 : name, suffix) == 0;
}

static const char *name_of_copy(tree function, tree parameter)
{
    unsigned index = 0;
    tree local = NULL_TREE;
    FOR_EACH_LOCAL_DECL (DECL_STRUCT_FUNCTION(function), index, local)
        if (source_name(local) && LOCATION_LOCUS(DECL_SOURCE_LOCATION(local)) ==
                                      LOCATION_LOCUS(DECL_SOURCE_LOCATION(parameter)))
            return source_name(local);
    return nullptr;
}

static void count_parameters(unit_translation &unit, tree function, census_function &counted)
{
    uint32_t number = 0;
    for (tree each = DECL_ARGUMENTS(function); each; each = DECL_CHAIN(each), number++) {
        tree type = TREE_TYPE(each);
        bool value_receiver = number == 0 && is_renamed(each, "pointer") && POINTER_TYPE_P(type) &&
                              LOCATION_LOCUS(DECL_SOURCE_LOCATION(each)) ==
                                  LOCATION_LOCUS(DECL_SOURCE_LOCATION(function));
        if (value_receiver)
            type = TREE_TYPE(type);
        if (!has_pointers(type))
            continue;
        bool renamed = value_receiver || is_renamed(each, "param");
        /* A value that is one pointer is passed as itself.  */
        *VECTOR_ADD(counted.parameters) = {
            renamed ? name_of_copy(function, each) : source_name(each),
            unit.position(DECL_SOURCE_LOCATION(each)), number,
            value_receiver && int_size_in_bytes(type) != word_size()};
    }
}

/* Several results are the fields of an unnamed structure; those of a slice, a string or an
   interface start with two underscores.  */
static void count_results(unit_translation &unit, tree type, census_function &counted)
{
    tree field = TREE_CODE(type) == RECORD_TYPE && !TYPE_NAME(type) ? TYPE_FIELDS(type) : NULL_TREE;
    if (!field || (DECL_NAME(field) && has_prefix(IDENTIFIER_POINTER(DECL_NAME(field)), "__")))
        return;
    const shape &pointers = unit.shapes.of(type);
    for (uint32_t number = 0; field && number < VALUE_WORD_LIMIT;
         field = DECL_CHAIN(field), number++)
        for (unsigned word = 0; word < pointers.count; word++)
            if (pointers.words[word].offset >= int_byte_position(field))
                counted.result_of_word[word] = number;
}

census take_census(unit_translation &unit)
{
    census taken = {POOL_NEW(unit.unit->pool, census_function, unit.functions.length()), in_fnames,
                    num_in_fnames};
    for (unsigned index = 0; index < unit.functions.length(); index++) {
        tree function = unit.functions[index]->node->decl;
        count_results(unit, TREE_TYPE(TREE_TYPE(function)), taken.functions[index]);
        if (DECL_EXTERNAL(function))
            continue;
        count_parameters(unit, function, taken.functions[index]);
        count_sites(unit, *unit.functions[index], taken.functions[index]);
    }
    return taken;
}

void census_destroy(census &taken, const unit_translation &unit)
{
    for (unsigned index = 0; index < unit.functions.length(); index++) {
        VECTOR_FREE(taken.functions[index].sites);
        VECTOR_FREE(taken.functions[index].parameters);
    }
}
