/* The layout is that of libgo's runtime._type, which has not changed from gccgo 11 to 14.  */

#include "plugin/descriptors.h"

enum {
    MEMBER_SIZE = 0,
    MEMBER_POINTER_BYTES = 1,
    MEMBER_KIND = 6,
    MEMBER_STRING = 9,
    MEMBER_UNCOMMON = 10,
    /* Of the whole descriptor of a slice or an array.  */
    MEMBER_ELEMENT = 1,
    UNCOMMON_METHODS = 2,
    ELEMENT_DEPTH_LIMIT = 4,
    KIND_MASK = 31,
    KIND_DIRECT = 32,
    COPY_CHAIN_LIMIT = 16,
};

tree strip_copies(tree expression)
{
    for (int steps = 0; expression && steps < COPY_CHAIN_LIMIT; steps++) {
        STRIP_NOPS(expression);
        if (TREE_CODE(expression) != SSA_NAME)
            break;
        gimple *definition = SSA_NAME_DEF_STMT(expression);
        if (!is_gimple_assign(definition))
            break;
        tree source = gimple_assign_rhs1(definition);
        bool converted = CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(definition)) &&
                         tree_nop_conversion_p(TREE_TYPE(expression), TREE_TYPE(source));
        if (!converted && !(gimple_assign_single_p(definition) &&
                            (TREE_CODE(source) == SSA_NAME || TREE_CODE(source) == ADDR_EXPR ||
                             CONSTANT_CLASS_P(source))))
            break;
        expression = source;
    }
    return expression;
}

tree addressed_declaration(tree expression)
{
    expression = strip_copies(expression);
    if (!expression || TREE_CODE(expression) != ADDR_EXPR || !DECL_P(TREE_OPERAND(expression, 0)))
        return NULL_TREE;
    return TREE_OPERAND(expression, 0);
}

static tree strip_views(tree constant)
{
    while (constant && (CONVERT_EXPR_P(constant) || TREE_CODE(constant) == VIEW_CONVERT_EXPR))
        constant = TREE_OPERAND(constant, 0);
    return constant;
}

tree constant_member(tree constant, unsigned index)
{
    constant = strip_views(constant);
    if (!constant || TREE_CODE(constant) != CONSTRUCTOR || index >= CONSTRUCTOR_NELTS(constant))
        return NULL_TREE;
    return strip_views(CONSTRUCTOR_ELT(constant, index)->value);
}

tree constant_target(tree pointer)
{
    if (!pointer || TREE_CODE(pointer) != ADDR_EXPR)
        return NULL_TREE;
    tree target = TREE_OPERAND(pointer, 0);
    return strip_views(VAR_P(target) ? DECL_INITIAL(target) : target);
}

const char *constant_string(pool *memory, tree pointer)
{
    tree bytes = constant_target(constant_member(constant_target(pointer), 0));
    if (!bytes || TREE_CODE(bytes) != STRING_CST)
        return nullptr;
    return pool_string(memory, TREE_STRING_POINTER(bytes), TREE_STRING_LENGTH(bytes));
}

static tree first_field(tree type)
{
    return TREE_CODE(type) == RECORD_TYPE ? TYPE_FIELDS(type) : NULL_TREE;
}

bool is_descriptor(tree variable)
{
    if (!VAR_P(variable) || !is_global_var(variable) || !TREE_READONLY(variable))
        return false;
    tree field = first_field(TREE_TYPE(variable));
    if (field && first_field(TREE_TYPE(field)))
        field = first_field(TREE_TYPE(field));
    return field && has_name(field, "size") && has_name(DECL_CHAIN(field), "ptrdata");
}

bool is_method_table(tree variable)
{
    return VAR_P(variable) && is_global_var(variable) && TREE_READONLY(variable) &&
           (has_prefix(assembler_name(variable), "imt..") ||
            has_prefix(assembler_name(variable), "pimt.."));
}

static tree methods_of(tree common)
{
    tree uncommon = constant_member(common, MEMBER_UNCOMMON);
    if (uncommon && integer_zerop(uncommon))
        return NULL_TREE;
    tree slice = constant_member(constant_target(uncommon), UNCOMMON_METHODS);
    tree count = constant_member(slice, 1);
    if (count && integer_zerop(count))
        return NULL_TREE;
    tree methods = constant_target(constant_member(slice, 0));
    return methods && TREE_CODE(methods) == CONSTRUCTOR ? methods : error_mark_node;
}

static bool is_number(tree constant)
{
    return constant && tree_fits_uhwi_p(constant);
}

static tree common_part(tree descriptor)
{
    return constant_member(constant_member(descriptor, 0), 0) ? constant_member(descriptor, 0)
                                                              : descriptor;
}

/* The limit ends the search for a type that is its own element.  */
static bool is_plain(tree descriptor)
{
    for (int depth = 0; depth < ELEMENT_DEPTH_LIMIT; depth++) {
        tree common = common_part(descriptor);
        if (!is_number(constant_member(common, MEMBER_KIND)) || methods_of(common))
            return false;
        unsigned kind = tree_to_uhwi(constant_member(common, MEMBER_KIND)) & KIND_MASK;
        if (kind != KIND_SLICE && kind != KIND_ARRAY)
            return kind != KIND_UNKNOWN && (kind <= KIND_COMPLEX128 || kind == KIND_STRING);
        descriptor = constant_target(constant_member(descriptor, MEMBER_ELEMENT));
    }
    return false;
}

/* The type of an allocation's result does not give its size, so nothing is guessed from that.  */
descriptor read_descriptor(pool *memory, export_data *imported, tree variable)
{
    descriptor result = {false, 0, 0, KIND_UNKNOWN, false, error_mark_node, nullptr, false};
    if (!variable || !is_descriptor(variable))
        return result;
    tree common = common_part(strip_views(DECL_INITIAL(variable)));
    type_layout layout = {};
    if (is_number(constant_member(common, MEMBER_SIZE)) &&
        is_number(constant_member(common, MEMBER_POINTER_BYTES)) &&
        is_number(constant_member(common, MEMBER_KIND))) {
        unsigned kind = tree_to_uhwi(constant_member(common, MEMBER_KIND));
        return {true,
                tree_to_uhwi(constant_member(common, MEMBER_SIZE)),
                tree_to_uhwi(constant_member(common, MEMBER_POINTER_BYTES)),
                (go_kind)(kind & KIND_MASK),
                (kind & KIND_DIRECT) != 0,
                methods_of(common),
                constant_string(memory, constant_member(common, MEMBER_STRING)),
                is_plain(strip_views(DECL_INITIAL(variable)))};
    }
    if (has_suffix(assembler_name(variable), "..p") ||
        strcmp(assembler_name(variable), "unsafe.Pointer..d") == 0) {
        layout = {word_size(), true};
        result.direct = true;
    } else if (!export_data_layout(imported, assembler_name(variable), &layout)) {
        return result;
    }
    result.sized = true;
    result.size = layout.size;
    result.pointer_bytes = layout.has_pointers ? layout.size : 0;
    return result;
}
