/* A shape depends only on the Go type, so a caller and a callee in different packages agree on it.
 */

#include "plugin/shapes.h"

bool fits_pointer(tree type)
{
    return POINTER_TYPE_P(type) || (TREE_CODE(type) == INTEGER_TYPE && TYPE_UNSIGNED(type) &&
                                    TYPE_PRECISION(type) == POINTER_SIZE);
}

/* A type that is defined as uintptr cannot be told from one defined as uint, so neither counts.  */
bool carries_pointer(tree type)
{
    return POINTER_TYPE_P(type) ||
           (fits_pointer(type) && TYPE_NAME(type) && TREE_CODE(TYPE_NAME(type)) == TYPE_DECL &&
            has_name(TYPE_NAME(type), "uintptr"));
}

static bool append(shape &result, const shape &part, flow_offset at)
{
    if (result.count + part.count > VALUE_WORD_LIMIT)
        return false;
    for (unsigned index = 0; index < part.count; index++)
        result.words[result.count++] = flow_offset_add(part.words[index], at);
    result.exact &= part.count == 0 || (part.exact && at.stride == 0);
    return true;
}

/* Tells whether the words fitted.  */
bool shape_cache::gather(tree type, bool unroll, shape &result)
{
    result.count = 0;
    result.exact = true;
    if (carries_pointer(type)) {
        result.count = 1;
    } else if (RECORD_OR_UNION_TYPE_P(type)) {
        for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
            if (TREE_CODE(field) == FIELD_DECL &&
                !append(result, of(TREE_TYPE(field)),
                        flow_offset_make(int_byte_position(field), 0)))
                return false;
    } else if (TREE_CODE(type) == ARRAY_TYPE) {
        const shape &element = of(TREE_TYPE(type));
        HOST_WIDE_INT step = int_size_in_bytes(TREE_TYPE(type));
        if (element.count == 0 || step <= 0)
            return true;
        if (!unroll || int_size_in_bytes(type) < 0)
            return append(result, element, flow_offset_make(0, step));
        for (HOST_WIDE_INT offset = 0; offset < int_size_in_bytes(type); offset += step)
            if (!append(result, element, flow_offset_make(offset, 0)))
                return false;
    }
    return true;
}

const shape &shape_cache::of(tree type)
{
    if (const shape **found = known.get(type))
        return **found;
    shape *result = POOL_NEW(memory, shape, 1);
    if (!gather(type, true, *result) && !gather(type, false, *result))
        *result = {1, false, {flow_offset_make(0, word_size())}};
    known.put(type, result);
    return *result;
}

bool shape_cache::has_pointer_within(tree type, HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
    const shape &pointers = of(type);
    for (unsigned index = 0; pointers.exact && index < pointers.count; index++)
        if (pointers.words[index].offset < offset + size &&
            offset < pointers.words[index].offset + (HOST_WIDE_INT)word_size())
            return true;
    if (pointers.exact || !RECORD_OR_UNION_TYPE_P(type))
        return !pointers.exact;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
        HOST_WIDE_INT start = int_byte_position(field);
        if (start < offset + size && offset < start + int_size_in_bytes(TREE_TYPE(field)) &&
            has_pointer_within(TREE_TYPE(field), offset - start, size))
            return true;
    }
    return false;
}
