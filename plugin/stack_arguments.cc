/* x86-64 passes a slice on the stack, and GCC copies it there by vectors, which stalls if it was
   just written by words.  So each pair of words is first written back to its own place as a vector.
   That changes no byte, and GCC then builds the vector in registers.  */

#include "plugin/stack_arguments.h"

#include "plugin/editing.h"
#include "plugin/support_code.h"

enum { WORD_BYTES = 8, PAIR_BYTES = 16, LARGEST_ARGUMENT = 48, STATEMENT_LIMIT = 12 };

static bool is_passed_on_stack(tree argument)
{
    return VAR_P(argument) && !is_global_var(argument) && !TREE_ADDRESSABLE(argument) &&
           DECL_MODE(argument) == BLKmode && TYPE_ALIGN_UNIT(TREE_TYPE(argument)) == WORD_BYTES &&
           int_size_in_bytes(TREE_TYPE(argument)) > PAIR_BYTES &&
           int_size_in_bytes(TREE_TYPE(argument)) <= LARGEST_ARGUMENT;
}

/* A bit for each pair of ARGUMENT into which a scalar is stored shortly before PLACE.  */
static unsigned fresh_pairs(gimple_stmt_iterator place, tree argument)
{
    unsigned pairs = 0;
    for (int steps = 0; steps < STATEMENT_LIMIT; steps++) {
        gsi_prev_nondebug(&place);
        if (gsi_end_p(place) || !is_gimple_assign(gsi_stmt(place)))
            break;
        tree target = gimple_assign_lhs(gsi_stmt(place));
        poly_int64 offset = 0;
        if (is_gimple_reg_type(TREE_TYPE(target)) && !VECTOR_TYPE_P(TREE_TYPE(target)) &&
            get_addr_base_and_unit_offset(target, &offset) == argument &&
            (uint64_t)offset.to_constant() < LARGEST_ARGUMENT)
            pairs |= 1U << offset.to_constant() / PAIR_BYTES;
    }
    return pairs;
}

static tree part_of(tree variable, tree type, HOST_WIDE_INT offset)
{
    return build2(MEM_REF, build_aligned_type(type, WORD_BYTES * BITS_PER_UNIT),
                  build_fold_addr_expr(variable),
                  build_int_cst(build_pointer_type(char_type_node), offset));
}

static void rewrite_pair(gimple_seq *steps, tree variable, HOST_WIDE_INT offset)
{
    tree low = load(steps, part_of(variable, uint64_type_node, offset));
    tree high = load(steps, part_of(variable, uint64_type_node, offset + WORD_BYTES));
    tree type = build_vector_type(uint64_type_node, 2);
    tree pair = make_ssa_name(type);
    store(steps, pair, build_constructor_va(type, 2, NULL_TREE, low, NULL_TREE, high));
    store(steps, part_of(variable, type, offset), pair);
}

static bool pair_words_of(gimple_stmt_iterator place)
{
    gimple *call = gsi_stmt(place);
    gimple_seq steps = nullptr;
    for (unsigned number = 0; number < gimple_call_num_args(call); number++) {
        tree argument = gimple_call_arg(call, number);
        unsigned pairs = is_passed_on_stack(argument) ? fresh_pairs(place, argument) : 0;
        for (HOST_WIDE_INT offset = 0; pairs != 0; offset += PAIR_BYTES, pairs >>= 1)
            if ((pairs & 1) && offset + PAIR_BYTES <= int_size_in_bytes(TREE_TYPE(argument)))
                rewrite_pair(&steps, argument, offset);
    }
    locate(steps, gimple_location(call));
    insert_before(call, steps);
    return steps != nullptr;
}

bool pair_argument_words()
{
    if (!is_x86() || word_size() != WORD_BYTES ||
        !targetm.vector_mode_supported_p(TYPE_MODE(build_vector_type(uint64_type_node, 2))))
        return false;
    bool changed = false;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block)
            if (is_gimple_call(gsi_stmt(place)) && optimize_bb_for_speed_p(block))
                changed |= pair_words_of(place);
    if (changed)
        mark_virtual_operands_for_renaming(cfun);
    return changed;
}
