/* Translates every body of the unit, and says what may be done with each.  */

#include "plugin/forwarders.h"
#include "plugin/translator.h"

unit_translation::unit_translation(flow_unit *unit, export_data *imported, bool with_positions)
    : unit(unit), symbols(unit, imported), shapes(unit->pool), with_positions(with_positions)
{
}

uint32_t unit_translation::position(location_t location)
{
    location = LOCATION_LOCUS(location);
    if (!with_positions || location <= BUILTINS_LOCATION)
        return 0;
    uint32_t &index = positions.get_or_insert(location);
    if (index == 0) {
        expanded_location expanded = expand_location(location);
        index = unit->positions.count;
        *VECTOR_ADD(unit->positions) = {expanded.file ? expanded.file : "", (uint32_t)expanded.line,
                                        (uint32_t)expanded.column};
    }
    return index;
}

/* recover works only when it is called in just the way that a deferred call is, and the functions
   that arrange that look at return addresses.  */
static bool watches_its_caller(cgraph_node *node)
{
    for (cgraph_edge *call = node->callees; call; call = call->next_callee) {
        tree callee = call->callee->decl;
        if (fndecl_built_in_p(callee, BUILT_IN_RETURN_ADDRESS) ||
            fndecl_built_in_p(callee, BUILT_IN_DWARF_CFA) ||
            strcmp(assembler_name(callee), "runtime.setdeferretaddr") == 0)
            return true;
    }
    return false;
}

static bool is_exported(const char *symbol)
{
    const char *name = strrchr(symbol, '.');
    /* Any name that is not ASCII is encoded with an underscore first.  */
    return name && name > symbol && name[-1] != '.' && (ISUPPER(name[1]) || name[1] == '_');
}

static uint32_t error_results(shape_cache &shapes, tree type)
{
    if (TREE_CODE(type) != RECORD_TYPE)
        return 0;
    if (TYPE_NAME(type))
        return TREE_CODE(TYPE_NAME(type)) == TYPE_DECL && has_name(TYPE_NAME(type), "error") ? 3
                                                                                             : 0;
    uint32_t bits = 0;
    unsigned word = 0;
    for (tree field = TYPE_FIELDS(type); field && word < VALUE_WORD_LIMIT;
         field = DECL_CHAIN(field)) {
        bits |= error_results(shapes, TREE_TYPE(field)) << word;
        word += shapes.of(TREE_TYPE(field)).count;
    }
    return bits;
}

static void describe_function(unit_translation &target, cgraph_node *node, flow_function *body)
{
    tree declaration = node->decl;
    const char *name = assembler_name(declaration);
    body->position = target.position(DECL_SOURCE_LOCATION(declaration));
    body->imported = DECL_EXTERNAL(declaration);
    /* Without a split-stack prologue, nothing checks that a frame fits.  */
    body->fixed_frame = watches_its_caller(node) ||
                        lookup_attribute("no_split_stack", DECL_ATTRIBUTES(declaration));
    body->can_clone = !body->imported && !body->fixed_frame && !DECL_STATIC_CHAIN(declaration) &&
                      !DECL_ONE_ONLY(declaration) && !has_suffix(name, "..r") &&
                      tree_versionable_function_p(declaration);
    body->exported =
        TREE_PUBLIC(declaration) && strcmp(target.unit->prefix, "main") != 0 && is_exported(name);
    body->replaceable = !TREE_PUBLIC(declaration) && !node->address_taken;
    body->spare_registers = body->can_clone ? count_spare_registers(declaration) : 0;
    body->lasts = strcmp(name, "main.main") == 0 ||
                  EDGE_COUNT(EXIT_BLOCK_PTR_FOR_FN(DECL_STRUCT_FUNCTION(declaration))->preds) == 0;
    body->error_results = error_results(target.shapes, TREE_TYPE(TREE_TYPE(declaration)));
}

void translate_unit(unit_translation &target, bool may_tidy)
{
    auto_vec<cgraph_node *> nodes;
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        nodes.safe_push(node);
    /* GCC lists them newest first.  */
    while (!nodes.is_empty()) {
        node = nodes.pop();
        flow_symbol *symbol = target.symbols.of_function(node->decl);
        if (symbol->body || !gimple_in_ssa_p(DECL_STRUCT_FUNCTION(node->decl)))
            continue;
        flow_function *body = flow_function_create(target.unit, symbol);
        flow_define(target.unit, body);
        translation *result = new translation;
        result->node = node;
        target.functions.safe_push(result);
        push_cfun(DECL_STRUCT_FUNCTION(node->decl));
        describe_function(target, node, body);
        if (may_tidy)
            put_temporaries_in_ssa();
        translator(target, *result, body).run();
        pop_cfun();
    }
    target.symbols.add_public_tables();
}
