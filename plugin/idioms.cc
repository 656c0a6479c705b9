/* Where an idiom is not recognised, the general treatment applies, which is always sound.  */

#include "plugin/idioms.h"

enum { SEARCH_LIMIT = 256, ARM_BLOCK_LIMIT = 32 };

static const runtime_function runtime_functions[] = {
    {"runtime.newobject", "newobject", SITE_NEW, false},
    {"reflect.unsafe__New", "newobject", SITE_NEW, false},
    {"internal_1reflectlite.unsafe__New", "newobject", SITE_NEW, false},
    {"runtime.makeslice", "makeslice", SITE_MAKE_SLICE, false},
    {"runtime.makeslice64", "makeslice64", SITE_MAKE_SLICE, false},
    {"runtime.growslice", "growslice", SITE_APPEND, true},
    {"runtime.concatstrings", "concatstrings", SITE_STRING, false},
    {"runtime.slicebytetostring", "slicebytetostring", SITE_STRING, false},
    {"runtime.stringtoslicebyte", "stringtoslicebyte", SITE_STRING, false},
    {"runtime.slicerunetostring", "slicerunetostring", SITE_STRING, false},
    {"runtime.stringtoslicerune", "stringtoslicerune", SITE_STRING, false},
    {"runtime.intstring", "intstring", SITE_STRING, false},
    {"runtime.makemap__small", "makemap__small", SITE_MAP, false},
    {"runtime.makemap", "makemap", SITE_MAP, false},
    {"runtime.makemap64", "makemap64", SITE_MAP, false},
    {"__go_construct_map", "construct_map", SITE_MAP, false},
    {"runtime.deferproc", "deferproc", SITE_DEFER, false},
    {"runtime.makechan", nullptr, SITE_CHANNEL, false},
    {"runtime.makechan64", nullptr, SITE_CHANNEL, false},
    {"runtime.typedmemmove", nullptr, SITE_CALL, true},
    {"runtime.typedslicecopy", nullptr, SITE_CALL, true},
    {"runtime.ifaceE2T2", nullptr, SITE_CALL, true},
    {"runtime.ifaceI2T2", nullptr, SITE_CALL, true},
};

const runtime_function *find_runtime_function(const char *symbol)
{

    for (const runtime_function &function : runtime_functions)
        if (strcmp(function.symbol, symbol) == 0)
            return &function;
    return nullptr;
}

const char *callee_name(const gimple *statement)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    return callee ? assembler_name(callee) : "";
}

static bool reads_barrier_flag(tree value)
{
    value = strip_copies(value);
    if (TREE_CODE(value) != SSA_NAME || !gimple_assign_load_p(SSA_NAME_DEF_STMT(value)))
        return false;
    tree flag = get_base_address(gimple_assign_rhs1(SSA_NAME_DEF_STMT(value)));
    if (flag && TREE_CODE(flag) == MEM_REF)
        flag = addressed_declaration(TREE_OPERAND(flag, 0));
    return flag && VAR_P(flag) && is_global_var(flag) &&
           strcmp(assembler_name(flag), "runtime.writeBarrier") == 0;
}

gcond *barrier_arm_test(basic_block block)
{
    for (int steps = 0; steps < ARM_BLOCK_LIMIT && single_pred_p(block); steps++) {
        edge entry = single_pred_edge(block);
        block = entry->src;
        if (!(entry->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE)))
            continue;
        gcond *test = as_a<gcond *>(gsi_stmt(gsi_last_bb(block)));
        bool matches = gimple_cond_code(test) == EQ_EXPR && integer_zerop(gimple_cond_rhs(test)) &&
                       reads_barrier_flag(gimple_cond_lhs(test));
        return matches ? test : nullptr;
    }
    return nullptr;
}

gcond *barrier_test(gcall *call)
{
    const char *callee = callee_name(call);
    bool stores = strcmp(callee, "runtime.gcWriteBarrier") == 0 ||
                  strcmp(callee, "runtime.typedmemmove") == 0;
    return stores ? barrier_arm_test(gimple_bb(call)) : nullptr;
}

/* The copies of a call's result, and the other statements that use them.  */
struct result_uses {
    auto_vec<tree, 8> copies;
    auto_vec<gimple *, 8> others;
    bool complete = true;

    explicit result_uses(tree result)
    {
        if (result && TREE_CODE(result) == SSA_NAME)
            copies.safe_push(result);
        for (unsigned next = 0; next < copies.length() && complete; next++)
            add_uses(copies[next]);
    }

    void add_uses(tree copy)
    {
        imm_use_iterator iterator;
        use_operand_p use = nullptr;
        FOR_EACH_IMM_USE_FAST (use, iterator, copy) {
            gimple *user = USE_STMT(use);
            if (is_gimple_debug(user))
                continue;
            bool copied = gimple_assign_ssa_name_copy_p(user) ||
                          (gimple_assign_cast_p(user) && gimple_assign_rhs1(user) == copy &&
                           POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(user))));
            if (copied && TREE_CODE(gimple_assign_lhs(user)) == SSA_NAME)
                copies.safe_push(gimple_assign_lhs(user));
            else
                others.safe_push(user);
            complete = copies.length() + others.length() < SEARCH_LIMIT;
            if (!complete)
                break;
        }
    }

    /* The stores of the result itself into a field of this name.  */
    gassign *store_to(const char *field, unsigned *count) const
    {
        gassign *found = nullptr;
        *count = 0;
        for (gimple *user : others) {
            tree target = gimple_assign_single_p(user) ? gimple_assign_lhs(user) : NULL_TREE;
            if (target && TREE_CODE(target) == COMPONENT_REF &&
                has_name(TREE_OPERAND(target, 1), field) &&
                copies.contains(gimple_assign_rhs1(user))) {
                found = as_a<gassign *>(user);
                ++*count;
            }
        }
        return found;
    }
};

bool only_looks_up(const char *callee)
{
    return has_prefix(callee, "runtime.mapaccess") || has_prefix(callee, "runtime.mapdelete");
}

bool is_only_a_key(tree number)
{
    if (!INTEGRAL_TYPE_P(TREE_TYPE(number)))
        return false;
    result_uses uses(number);
    for (gimple *user : uses.others)
        if (!only_looks_up(callee_name(user)))
            return false;
    for (tree copy : uses.copies)
        if (!INTEGRAL_TYPE_P(TREE_TYPE(copy)))
            return false;
    return uses.complete && !uses.others.is_empty();
}

/* The descriptor of the dynamic type that was stored into the interface just before ATTACH.  */
static tree dynamic_type_before(gassign *attach)
{
    tree interface = TREE_OPERAND(gimple_assign_lhs(attach), 0);
    gimple_stmt_iterator place = gsi_for_stmt(attach);
    for (int steps = 0; steps < SEARCH_LIMIT; steps++) {
        if (gsi_end_p(place)) {
            if (EDGE_COUNT(gsi_bb(place)->preds) == 0)
                break;
            place = gsi_last_bb(EDGE_PRED(gsi_bb(place), 0)->src);
            continue;
        }
        gimple *statement = gsi_stmt(place);
        gsi_prev(&place);
        tree target = gimple_assign_single_p(statement) ? gimple_assign_lhs(statement) : NULL_TREE;
        if (!target || TREE_CODE(target) != COMPONENT_REF ||
            int_byte_position(TREE_OPERAND(target, 1)) != 0 ||
            !operand_equal_p(TREE_OPERAND(target, 0), interface, 0))
            continue;
        tree type = addressed_declaration(gimple_assign_rhs1(statement));
        if (type && is_method_table(type))
            type = addressed_declaration(constant_member(DECL_INITIAL(type), 0));
        return type;
    }
    return NULL_TREE;
}

static gassign *scalar_fill(const result_uses &uses, gassign *attach, uint64_t size)
{
    if (uses.others.length() != 2)
        return nullptr;
    gimple *other = uses.others[uses.others[0] == attach];
    tree target = gimple_assign_single_p(other) ? gimple_assign_lhs(other) : NULL_TREE;
    bool fills = target && TREE_CODE(target) == MEM_REF && integer_zerop(TREE_OPERAND(target, 1)) &&
                 INTEGRAL_TYPE_P(TREE_TYPE(target)) && size <= sizeof(uint64_t) &&
                 (uint64_t)int_size_in_bytes(TREE_TYPE(target)) == size;
    return fills ? as_a<gassign *>(other) : nullptr;
}

/* Whether an interface certainly holds a value of this type by a pointer to it.  */
static bool is_boxed(const descriptor &type)
{
    return type.kind != KIND_UNKNOWN
               ? !type.direct
               : type.sized && (type.size != word_size() || type.pointer_bytes == 0);
}

/* An object of type T is a box if it becomes the data of an interface whose dynamic type is T: a
   pointer to a variable would have the type *T.  */
static bool describe_box(const result_uses &uses, tree type, const descriptor &layout,
                         flow_site &site, site_details &details)
{
    unsigned count = 0;
    gassign *attach = uses.store_to("__object", &count);
    if (count != 1 || !uses.complete || layout.direct || dynamic_type_before(attach) != type)
        return false;
    site.inert = layout.plain;
    site.box = is_boxed(layout);
    details.attach = attach;
    details.fill = layout.sized ? scalar_fill(uses, attach, layout.size) : nullptr;
    site.scalar_box = details.fill != nullptr;
    return true;
}

static bool is_closure(tree type)
{
    tree field = type && TREE_CODE(type) == RECORD_TYPE && !TYPE_NAME(type) ? TYPE_FIELDS(type) : 0;
    return has_name(field, "f") || (has_name(field, "fn") && has_name(DECL_CHAIN(field), "val") &&
                                    VOID_TYPE_P(TREE_TYPE(TREE_TYPE(field))));
}

static void describe_object(gcall *call, tree type, const descriptor &layout, flow_site &site,
                            site_details &details)
{
    result_uses uses(gimple_call_lhs(call));
    for (tree copy : uses.copies) {
        tree pointee =
            POINTER_TYPE_P(TREE_TYPE(copy)) ? TREE_TYPE(TREE_TYPE(copy)) : void_type_node;
        if (!details.object_type && COMPLETE_TYPE_P(pointee))
            details.object_type = pointee;
        /* A variable that was moved to the heap is allocated where it is declared.  */
        tree variable = SSA_NAME_VAR(copy);
        if (variable && !DECL_ARTIFICIAL(variable) && DECL_NAME(variable) &&
            LOCATION_LOCUS(DECL_SOURCE_LOCATION(variable)) == LOCATION_LOCUS(gimple_location(call)))
            site.variable_name = IDENTIFIER_POINTER(DECL_NAME(variable));
    }
    unsigned slices = 0;
    if (site.variable_name)
        site.kind = SITE_VARIABLE;
    else if (describe_box(uses, type, layout, site, details))
        site.kind = SITE_BOX;
    else if (is_closure(details.object_type))
        site.kind = SITE_CLOSURE;
    else if (layout.kind == KIND_ARRAY && uses.store_to("__values", &slices))
        site.kind = SITE_SLICE_LITERAL;
    site.size_is_known = site.fits_slot = layout.sized;
    site.size = layout.size;
    site.can_join = site.kind == SITE_VARIABLE && layout.sized && details.object_type &&
                    (uint64_t)int_size_in_bytes(details.object_type) == layout.size;
}

/* Only a length and capacity that cannot panic may be given a slot.  */
static void describe_array(gcall *call, const descriptor &element, flow_site &site)
{
    tree length = strip_copies(gimple_call_arg(call, 1));
    tree capacity = strip_copies(gimple_call_arg(call, 2));
    if (!element.sized || !tree_fits_uhwi_p(capacity) || tree_to_uhwi(capacity) > INT32_MAX ||
        element.size > INT32_MAX)
        return;
    site.size_is_known = true;
    site.size = tree_to_uhwi(capacity) * element.size;
    site.fits_slot = tree_fits_uhwi_p(length) && tree_to_uhwi(length) <= tree_to_uhwi(capacity);
}

/* A wrong bucket size would corrupt the map, so only a use of this very value is believed.  */
static tree find_map_type(gcall *call)
{
    result_uses uses(gimple_call_lhs(call));
    for (gimple *user : uses.others)
        if (has_prefix(callee_name(user), "runtime.map") && gimple_call_num_args(user) >= 2 &&
            uses.copies.contains(gimple_call_arg(user, 1)))
            if (tree type = addressed_declaration(gimple_call_arg(user, 0)))
                return type;
    return NULL_TREE;
}

bool unpacks_box(symbol_map &symbols, gcall *call)
{
    if ((strcmp(callee_name(call), "runtime.ifaceE2T2") != 0 &&
         strcmp(callee_name(call), "runtime.ifaceI2T2") != 0) ||
        gimple_call_num_args(call) == 0)
        return false;
    return is_boxed(symbols.describe(addressed_declaration(gimple_call_arg(call, 0))));
}

flow_site describe_site(symbol_map &symbols, gcall *call, const runtime_function &function,
                        site_details &details)
{
    flow_site site = {};
    site.kind = function.kind;
    unsigned arguments = gimple_call_num_args(call);
    tree type = arguments > 0 ? addressed_declaration(gimple_call_arg(call, 0)) : NULL_TREE;
    if (function.kind == SITE_MAP && arguments == 0)
        type = details.map_type = find_map_type(call);
    const descriptor &layout = symbols.describe(type);
    site.type_name = layout.name;
    site.character = strcmp(function.symbol, "runtime.intstring") == 0 && arguments == 2 &&
                     integer_zerop(strip_copies(gimple_call_arg(call, 0)));
    if (function.kind == SITE_NEW && arguments == 1)
        describe_object(call, type, layout, site, details);
    else if (function.kind == SITE_MAKE_SLICE && arguments == 3)
        describe_array(call, layout, site);
    if (function.copies && layout.sized && layout.size <= INT32_MAX) {
        site.element_size = layout.size;
        site.element_pointer_bytes = layout.pointer_bytes;
    }
    return site;
}
