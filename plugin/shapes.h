/* Where the pointers are in a value of a given type.  */

#ifndef ESCAPE_SHAPES_H
#define ESCAPE_SHAPES_H

#include "plugin/gcc.h"

struct shape {
    unsigned count;
    /* Each word is one pointer.  Otherwise a word may stand for many, by its stride.  */
    bool exact;
    flow_offset words[VALUE_WORD_LIMIT];
};

/* A pointer, or a uintptr: safe Go passes pointers through those.  */
bool carries_pointer(tree type);
/* For registers, whose types do not tell uintptr from uint.  */
bool fits_pointer(tree type);

class shape_cache
{
  public:
    explicit shape_cache(pool *memory) : memory(memory)
    {
    }
    const shape &of(tree type);
    /* Whether TYPE has a pointer within SIZE bytes from OFFSET.  */
    bool has_pointer_within(tree type, HOST_WIDE_INT offset, HOST_WIDE_INT size);

  private:
    bool gather(tree type, bool unroll, shape &result);

    pool *memory;
    hash_map<tree, const shape *> known;
};

#endif
