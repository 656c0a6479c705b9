/* No Go value ever has such a type, so it needs no name, hash or equality.  */

#include "plugin/joint_types.h"

#include "plugin/descriptors.h"
#include "plugin/editing.h"

uint64_t pointer_mask(tree type)
{
    uint64_t mask = POINTER_TYPE_P(type);
    if (TREE_CODE(type) == RECORD_TYPE)
        for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
            if (int_size_in_bytes(TREE_TYPE(field)) > 0)
                mask |= pointer_mask(TREE_TYPE(field)) << int_byte_position(field) / word_size();
    if (TREE_CODE(type) == ARRAY_TYPE && int_size_in_bytes(type) > 0)
        for (HOST_WIDE_INT offset = 0; offset < int_size_in_bytes(type);
             offset += int_size_in_bytes(TREE_TYPE(type)))
            mask |= pointer_mask(TREE_TYPE(type)) << offset / word_size();
    return mask;
}

/* The address of a constant struct with these members.  */
static tree define_constant(std::initializer_list<tree> members)
{
    tree type = make_node(RECORD_TYPE);
    tree fields = NULL_TREE;
    vec<constructor_elt, va_gc> *values = nullptr;
    for (tree member : members) {
        fields = chainon(build_decl(BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, TREE_TYPE(member)),
                         fields);
        CONSTRUCTOR_APPEND_ELT(values, fields, member);
    }
    finish_builtin_struct(type, "escape.constant", fields, NULL_TREE);
    tree constant = build_constructor(type, values);
    TREE_STATIC(constant) = 1;
    return build_fold_addr_expr(add_static(constant, true));
}

tree make_joint_descriptor(uint64_t size, uint64_t mask)
{
    auto byte = [](uint64_t value) { return build_int_cst(unsigned_char_type_node, value & 0xff); };
    tree bits =
        define_constant({byte(mask), byte(mask >> 8), byte(mask >> 16), byte(mask >> 24),
                         byte(mask >> 32), byte(mask >> 40), byte(mask >> 48), byte(mask >> 56)});
    uint64_t pointer_bytes = (uint64_t)(floor_log2(mask) + 1) * word_size();
    tree alignment = byte(sizeof(uint64_t));
    return define_constant({size_int(size), size_int(pointer_bytes),
                            build_zero_cst(uint32_type_node), byte(0), alignment, alignment,
                            byte(KIND_STRUCT), null_pointer_node, bits, null_pointer_node,
                            null_pointer_node, null_pointer_node});
}
