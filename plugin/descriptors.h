/* Reads the initialisers of Go's type descriptors.  */

#ifndef ESCAPE_DESCRIPTORS_H
#define ESCAPE_DESCRIPTORS_H

#include "plugin/gcc.h"

enum go_kind {
    KIND_UNKNOWN = 0,

    KIND_COMPLEX128 = 16,
    KIND_ARRAY = 17,
    KIND_SLICE = 23,
    KIND_STRING = 24,
    KIND_STRUCT = 25,
};

struct descriptor {
    /* False if nothing is known of the type.  */
    bool sized;
    uint64_t size, pointer_bytes;
    /* The rest is known only where the initialiser can be seen.  */
    go_kind kind;
    /* An interface holds the value itself, and no box.  */
    bool direct;
    /* The array of its methods; null if it has none, and error_mark_node if they are not known.  */
    tree methods;
    const char *name;
    /* A number or a string, or a slice or an array of such, with no method at any depth.  */
    bool plain;
};

/* EXPRESSION without conversions and SSA copies.  */
tree strip_copies(tree expression);
/* The declaration whose address EXPRESSION is, or null.  */
tree addressed_declaration(tree expression);
/* Member INDEX of a constant, or null.  */
tree constant_member(tree constant, unsigned index);
/* The constant that a constant pointer points to, or null.  */
tree constant_target(tree pointer);
/* The bytes of a constant Go string that POINTER points to, or null.  */
const char *constant_string(pool *memory, tree pointer);

bool is_descriptor(tree variable);
bool is_method_table(tree variable);
/* VARIABLE may be null.  */
descriptor read_descriptor(pool *memory, export_data *imported, tree variable);

#endif
