/* Strings, slices, interfaces and lists of results are structs, which the front end copies whole
   and often through a cast.  GCC then keeps them in memory, writes them by words and reads them by
   vectors, and the processor stalls on each such read.  Copied field by field, they stay in
   registers.

   Values of a few hundred bytes, slots among them, are cleared and copied with x86's string
   instructions, which take longer to start than plain moves take to finish.  */

#include "plugin/copies.h"

#include "plugin/editing.h"
#include "plugin/idioms.h"
#include "plugin/support_code.h"

enum {
    FIELD_LIMIT = 8,
    /* GCC uses plain moves to clear, or to copy, up to so many bytes.  */
    PLAIN_CLEAR_BYTES = 80,
    PLAIN_COPY_BYTES = 256,
    PIECE_BYTES = 64,
    LARGEST_SPLIT_BYTES = 512,
};

static tree without_casts(tree reference)
{
    while (TREE_CODE(reference) == VIEW_CONVERT_EXPR)
        reference = TREE_OPERAND(reference, 0);
    return reference;
}

static bool could_be_registers(tree reference)
{
    tree base = get_base_address(reference);
    return base && DECL_P(base) && !is_global_var(base) && !TREE_ADDRESSABLE(base);
}

/* An x87 register would change the bits of a signalling NaN.  */
static bool survives_a_register(tree type)
{
    return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) ||
           (SCALAR_FLOAT_TYPE_P(type) && !excess_precision_type(type));
}

struct field_copy {
    tree to, from;
};

static tree field_of(tree whole, tree field)
{
    return build3(COMPONENT_REF, TREE_TYPE(field), unshare_expr(whole), field, NULL_TREE);
}

/* Fails unless both are made of the same few scalars.  */
static bool pair_fields(tree to, tree from, vec<field_copy> &pairs)
{
    tree type = TREE_TYPE(to);
    if (int_size_in_bytes(type) != int_size_in_bytes(TREE_TYPE(from)))
        return false;
    if (int_size_in_bytes(type) == 0)
        return true;
    if (TREE_CODE(type) != RECORD_TYPE || TREE_CODE(TREE_TYPE(from)) != RECORD_TYPE) {
        pairs.safe_push({to, from});
        return pairs.length() <= FIELD_LIMIT && survives_a_register(type) &&
               useless_type_conversion_p(type, TREE_TYPE(from));
    }
    tree source = TYPE_FIELDS(TREE_TYPE(from));
    for (tree target = TYPE_FIELDS(type); target; target = DECL_CHAIN(target)) {
        if (!source || int_bit_position(target) != int_bit_position(source) ||
            !pair_fields(field_of(to, target), field_of(from, source), pairs))
            return false;
        source = DECL_CHAIN(source);
    }
    return !source;
}

static gimple_seq field_by_field(gassign *copy)
{
    tree to = without_casts(gimple_assign_lhs(copy));
    tree from = without_casts(gimple_assign_rhs1(copy));
    auto_vec<field_copy, FIELD_LIMIT + 1> pairs;
    if (TREE_CODE(from) == CONSTRUCTOR || !(could_be_registers(to) || could_be_registers(from)) ||
        !pair_fields(to, from, pairs))
        return nullptr;
    /* All is read before anything is written, so a nil source leaves the target as it was.  */
    gimple_seq steps = nullptr;
    for (field_copy &pair : pairs)
        pair.from = load(&steps, pair.from);
    for (field_copy &pair : pairs)
        store(&steps, pair.to, pair.from);
    return steps;
}

/* Null if WHOLE is not at a constant distance from a variable or a pointer.  */
static tree bytes_of(tree whole, HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
    poly_int64 start = 0;
    tree base = get_addr_base_and_unit_offset(whole, &start);
    if (!base || (TREE_CODE(base) != MEM_REF && !DECL_P(base)))
        return NULL_TREE;
    if (!DECL_P(base))
        start += mem_ref_offset(base).force_shwi();
    unsigned alignment = MIN(get_object_alignment(whole), (unsigned)BITS_PER_WORD);
    return build2(MEM_REF, build_aligned_type(bytes_type(size), alignment),
                  DECL_P(base) ? build_fold_addr_expr(base) : unshare_expr(TREE_OPERAND(base, 0)),
                  build_int_cst(build_pointer_type(char_type_node), start + offset));
}

/* GCC takes the slow arm of a write barrier to be as likely as the fast one.  */
static bool is_seldom_run(gimple *statement)
{
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    while (!gsi_end_p(place) && !is_gimple_call(gsi_stmt(place)))
        gsi_next(&place);
    return !optimize_bb_for_speed_p(gimple_bb(statement)) ||
           (!gsi_end_p(place) && strcmp(callee_name(gsi_stmt(place)), "runtime.typedmemmove") == 0);
}

static gimple_seq piece_by_piece(gassign *copy)
{
    tree to = without_casts(gimple_assign_lhs(copy));
    tree from = without_casts(gimple_assign_rhs1(copy));
    bool clears = TREE_CODE(from) == CONSTRUCTOR;
    HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(to));
    if (size <= (clears ? PLAIN_CLEAR_BYTES : PLAIN_COPY_BYTES) || size > LARGEST_SPLIT_BYTES ||
        !bytes_of(to, 0, size) || (!clears && !bytes_of(from, 0, size)) || is_seldom_run(copy))
        return nullptr;
    gimple_seq steps = nullptr;
    for (HOST_WIDE_INT offset = 0; offset < size; offset += PIECE_BYTES) {
        HOST_WIDE_INT length = MIN((HOST_WIDE_INT)PIECE_BYTES, size - offset);
        tree piece = bytes_of(to, offset, length);
        store(&steps, piece,
              clears ? build_constructor(TREE_TYPE(piece), nullptr)
                     : bytes_of(from, offset, length));
    }
    return steps;
}

static bool split_each(gimple_seq (*steps_for)(gassign *))
{
    auto_vec<gassign *, 64> copies;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block) {
            gimple *statement = gsi_stmt(place);
            if (gimple_assign_single_p(statement) && !gimple_clobber_p(statement) &&
                !gimple_has_volatile_ops(statement) &&
                AGGREGATE_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))))
                copies.safe_push(as_a<gassign *>(statement));
        }
    bool changed = false;
    for (gassign *copy : copies)
        if (gimple_seq steps = steps_for(copy)) {
            replace_with_steps(copy, steps);
            changed = true;
        }
    if (changed)
        mark_virtual_operands_for_renaming(cfun);
    return changed;
}

bool split_small_copies()
{
    return split_each(field_by_field);
}

/* Not where a fault has a handler.  When GCC 11 feeds the pieces into a later whole copy, the first
   store of that copy loses its handler, and a nil pointer aborts the program.  */
bool split_large_copies()
{
    return is_x86() && !cfun->eh->region_tree && split_each(piece_by_piece);
}
