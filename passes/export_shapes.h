/* What follows from the definitions of a package's types: how each is laid out in memory, and what
   can be reached from it.  Answers are remembered.  */

#ifndef ESCAPE_EXPORT_SHAPES_H
#define ESCAPE_EXPORT_SHAPES_H

#include "passes/export_types.h"

/* Stands for any longer chain of pointers.  */
enum { EXPORT_LONGEST_CHAIN = 4 };

struct export_target {
    uint32_t word_size, wide_alignment;
};

struct export_layout {
    uint64_t size;
    uint32_t alignment;
    bool has_pointers;
    /* An interface holds the value itself, and a method is passed the value itself.  */
    bool is_pointer_shaped;
    /* The kind behind all names.  */
    enum export_kind kind;
};

struct export_reach {
    /* A map, channel, func, interface, unsafe.Pointer or unreadable type.  */
    bool is_opaque;
    /* The most pointers that can be followed in a row: 0 for int, 1 for string.  */
    uint8_t chain;
};

struct export_shapes;

/* TYPES must be complete.  The memory comes from its pool.  */
struct export_shapes *export_shapes_create(struct export_types *types, struct export_target target);

/* Null if the type, or one that it holds by value, is unreadable, too large, holds itself, or has a
   size that differs between versions of gccgo.  */
const struct export_layout *export_layout_of(struct export_shapes *shapes, uint32_t index);
struct export_reach export_reach_of(struct export_shapes *shapes, uint32_t index);

#endif
