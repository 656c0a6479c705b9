/* The census of sites.  An object's storage is a call of runtime.newobject or, where the front end
   put it on the stack, a temporary whose address is taken.  What it is for shows in where that
   address is stored.  No decision rests on this, so a wrong guess can spoil only a report.  */

#include "plugin/census.h"

namespace
{

enum { COPY_CHAIN_LIMIT = 16 };

location_t place_of(const gimple *statement)
{
    return LOCATION_LOCUS(gimple_location(statement));
}

bool is_field(tree reference, const char *name)
{
    return TREE_CODE(reference) == COMPONENT_REF && has_name(TREE_OPERAND(reference, 1), name);
}

bool is_frame_variable(tree declaration)
{
    return (VAR_P(declaration) && !is_global_var(declaration)) ||
           TREE_CODE(declaration) == PARM_DECL;
}

/* If the interface at TARGET is an element of an array: how many elements follow it.  */
uint32_t elements_after(tree target)
{
    tree element = TREE_OPERAND(target, 0);
    if (TREE_CODE(element) != ARRAY_REF || !tree_fits_uhwi_p(TREE_OPERAND(element, 1)))
        return NONE;
    tree last = array_type_nelts(TREE_TYPE(TREE_OPERAND(element, 0)));
    return tree_fits_uhwi_p(last) ? tree_to_uhwi(last) - tree_to_uhwi(TREE_OPERAND(element, 1))
                                  : NONE;
}

class site_counter
{
  public:
    site_counter(unit_translation &unit, const translation &function, census_function &counted)
        : unit(unit), function(function), counted(counted)
    {
    }
    void run();

  private:
    void add_calls();
    void add_storage(tree address, bool assigned);
    void note_storage(gimple *statement);
    void note_use(gassign *assignment);
    void note_interface(gassign *assignment);
    void note_value(census_site &site, gassign *fill);
    tree copied_from(tree value);
    census_site *site_of(tree pointer);
    census_site *add_constant(site_kind kind, location_t location);

    unit_translation &unit;
    const translation &function;
    census_function &counted;
    /* By the temporary, or by the result of the call.  */
    hash_map<tree, uint32_t> sites;
    /* What each temporary that is not in SSA form is first set to.  */
    hash_map<tree, tree> first_values;
    hash_map<tree, location_t> first_writes;
    /* By position: how many interface values are built there.  */
    hash_map<int_hash<uint32_t, 0, NONE>, uint32_t> interface_counts;
};

void site_counter::add_calls()
{
    for (unsigned index = 0; index < function.calls.length(); index++) {
        gcall *call = function.calls[index].statement;
        tree callee = gimple_call_fndecl(call);
        if (!callee || !gimple_call_lhs(call) ||
            strcmp(assembler_name(callee), "runtime.newobject") != 0)
            continue;
        sites.put(gimple_call_lhs(call), counted.sites.count);
        census_site *site = VECTOR_ADD(counted.sites);
        site->kind = SITE_NEW;
        site->call = index;
        site->position = unit.position(gimple_location(call));
    }
}

/* A temporary whose address is only passed to a call holds a value on its way, and no object.  */
void site_counter::add_storage(tree address, bool assigned)
{
    tree storage = address && TREE_CODE(address) == ADDR_EXPR
                       ? get_base_address(TREE_OPERAND(address, 0))
                       : NULL_TREE;
    if (!storage || !is_frame_variable(storage) || sites.get(storage) ||
        !(assigned || source_name(storage)))
        return;
    sites.put(storage, counted.sites.count);
    census_site *site = VECTOR_ADD(counted.sites);
    site->variable_name = source_name(storage);
    site->kind = site->variable_name ? SITE_VARIABLE : SITE_NEW;
    site->call = NONE;
    /* A temporary has no position but that of the code that sets it.  */
    location_t *set = first_writes.get(storage);
    site->position = unit.position(site->variable_name ? DECL_SOURCE_LOCATION(storage)
                                   : set               ? *set
                                                       : EXPR_LOCATION(address));
    site->size = int_size_in_bytes(TREE_TYPE(storage));
    tree name = TYPE_IDENTIFIER(TREE_TYPE(storage));
    site->type_name = name ? IDENTIFIER_POINTER(name) : nullptr;
}

void site_counter::note_storage(gimple *statement)
{
    tree written =
        gimple_get_lhs(statement) ? get_base_address(gimple_get_lhs(statement)) : nullptr;
    if (written && is_frame_variable(written) && !first_writes.get(written))
        first_writes.put(written, place_of(statement));
    for (unsigned index = 0; index < gimple_num_ops(statement); index++)
        add_storage(gimple_op(statement, index), is_gimple_assign(statement));
    tree target = gimple_assign_single_p(statement) ? gimple_assign_lhs(statement) : NULL_TREE;
    if (target && VAR_P(target) && !source_name(target) && !first_values.get(target) &&
        !CONSTANT_CLASS_P(gimple_assign_rhs1(statement)) &&
        TREE_CODE(gimple_assign_rhs1(statement)) != CONSTRUCTOR)
        first_values.put(target, gimple_assign_rhs1(statement));
}

/* The value that the temporary VALUE is a copy of, or null.  */
tree site_counter::copied_from(tree value)
{
    if (TREE_CODE(value) == VIEW_CONVERT_EXPR)
        return TREE_OPERAND(value, 0);
    if (TREE_CODE(value) != SSA_NAME)
        return first_values.get(value) ? *first_values.get(value) : NULL_TREE;
    gimple *definition = SSA_NAME_DEF_STMT(value);
    return gimple_assign_single_p(definition) || gimple_assign_cast_p(definition)
               ? gimple_assign_rhs1(definition)
               : NULL_TREE;
}

census_site *site_counter::site_of(tree pointer)
{
    for (int steps = 0; pointer && steps < COPY_CHAIN_LIMIT; steps++) {
        bool addressed = TREE_CODE(pointer) == ADDR_EXPR;
        uint32_t *found = sites.get(addressed ? TREE_OPERAND(pointer, 0) : pointer);
        if (found && addressed == (counted.sites.items[*found].call == NONE))
            return &counted.sites.items[*found];
        pointer = copied_from(pointer);
    }
    return nullptr;
}

census_site *site_counter::add_constant(site_kind kind, location_t location)
{
    census_site *site = VECTOR_ADD(counted.sites);
    site->kind = kind;
    site->call = NONE;
    site->constant = true;
    site->position = unit.position(location);
    return site;
}

bool is_front_end_data(tree address)
{
    tree data = addressed_declaration(address);
    return data && VAR_P(data) && is_global_var(data) &&
           (has_prefix(assembler_name(data), "go..C") ||
            has_prefix(assembler_name(data), "runtime.zero"));
}

/* An implicit conversion's box is made at the very place of its interface.  */
void site_counter::note_interface(gassign *assignment)
{
    tree value = gimple_assign_rhs1(assignment);
    uint32_t position = unit.position(gimple_location(assignment));
    tree source = copied_from(value);
    if (position == 0 || (source && is_field(source, "__object")))
        return;
    uint32_t rank = interface_counts.get_or_insert(position)++;
    census_site *site =
        is_front_end_data(value) ? add_constant(SITE_BOX, place_of(assignment)) : site_of(value);
    if (!site || site->kind == SITE_VARIABLE)
        return;
    site->in_interface = true;
    if (site->position != position)
        return;
    site->kind = SITE_BOX;
    site->operand.rank = rank;
    site->operand.from_end = elements_after(gimple_assign_lhs(assignment));
}

/* Follows a stored value back to a variable, or to code with a position of its own.  */
void site_counter::note_value(census_site &site, gassign *fill)
{
    tree value = gimple_assign_rhs1(fill);
    for (int steps = 0; value && steps < COPY_CHAIN_LIMIT; steps++, value = copied_from(value)) {
        bool in_register = TREE_CODE(value) == SSA_NAME;
        if ((site.operand.variable = source_name(in_register ? SSA_NAME_VAR(value) : value)))
            return;
        location_t *set = first_writes.get(value);
        uint32_t position = unit.position(in_register ? place_of(SSA_NAME_DEF_STMT(value))
                                          : set       ? *set
                                                      : EXPR_LOCATION(value));
        if (position != 0 && position != site.position) {
            site.operand.position = position;
            return;
        }
    }
}

void site_counter::note_use(gassign *assignment)
{
    tree target = gimple_assign_lhs(assignment);
    tree value = gimple_assign_rhs1(assignment);
    tree holder = TREE_CODE(target) == COMPONENT_REF ? TREE_OPERAND(target, 0) : target;
    census_site *filled = TREE_CODE(holder) == MEM_REF ? site_of(TREE_OPERAND(holder, 0)) : nullptr;
    if (filled && holder == target && !filled->operand.variable && !filled->operand.position)
        note_value(*filled, assignment);
    tree variable = TREE_CODE(target) == SSA_NAME ? SSA_NAME_VAR(target) : target;
    census_site *site = site_of(value);
    if (is_field(target, "__object")) {
        note_interface(assignment);
    } else if (is_field(target, "__values") && is_front_end_data(value)) {
        add_constant(SITE_SLICE_LITERAL, place_of(assignment));
    } else if (!site || site->kind != SITE_NEW) {
        return;
    } else if (is_field(target, "__values")) {
        site->kind = SITE_SLICE_LITERAL;
    } else if (site->call != NONE && source_name(variable) &&
               unit.position(DECL_SOURCE_LOCATION(variable)) == site->position) {
        site->kind = SITE_VARIABLE;
        site->variable_name = source_name(variable);
    }
}

void site_counter::run()
{
    tree declaration = function.node->decl;
    auto_vec<gassign *> assignments;
    basic_block block = nullptr;
    add_calls();
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(declaration)) {
        FOR_EACH_STATEMENT (iterator, block) {
            gimple *statement = gsi_stmt(iterator);
            if (is_gimple_debug(statement) || gimple_clobber_p(statement))
                continue;
            note_storage(statement);
            if (gimple_assign_single_p(statement) || gimple_assign_cast_p(statement))
                assignments.safe_push(as_a<gassign *>(statement));
        }
    }
    for (gassign *assignment : assignments)
        note_use(assignment);
    VECTOR_EACH (site, counted.sites)
        if (site->kind == SITE_BOX)
            site->operand.count = *interface_counts.get(site->position);
    /* A function literal that captures nothing is a constant.  */
    if (strstr(assembler_name(declaration), "..func") && !DECL_STATIC_CHAIN(declaration))
        add_constant(SITE_CLOSURE, DECL_SOURCE_LOCATION(declaration));
}

} // namespace

void count_sites(unit_translation &unit, const translation &function, census_function &counted)
{
    site_counter(unit, function, counted).run();
}
