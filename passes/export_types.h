/* The numbered types in one package's export data, each parsed when it is first needed.  They
   include every type of another package that the package's own declarations reach.  */

#ifndef ESCAPE_EXPORT_TYPES_H
#define ESCAPE_EXPORT_TYPES_H

#include "passes/export_text.h"

enum export_kind {
    EXPORT_UNPARSED,
    EXPORT_UNREADABLE,
    /* A boolean, an integer or a floating-point number.  */
    EXPORT_NUMBER,
    EXPORT_COMPLEX,
    EXPORT_STRING,
    EXPORT_UNSAFE_POINTER,
    EXPORT_MAP,
    EXPORT_CHANNEL,
    EXPORT_FUNC,
    EXPORT_INTERFACE,
    /* Only the kinds from here on have parts.  An alias counts as a named type.  */
    EXPORT_NAMED,
    EXPORT_POINTER,
    EXPORT_SLICE,
    EXPORT_ARRAY,
    EXPORT_STRUCT,
};

/* A field, an element, a pointer's target or the type behind a name.  */
struct export_part {
    int32_t type;
    bool is_blank;
};

struct export_type {
    /* Up to the end of the last method.  */
    struct export_text text;
    enum export_kind kind;
    bool is_alias, is_outside_heap;
    /* An array's elements, or a number's bytes, where 0 is a word.  */
    uint64_t length;
    uint32_t part_count;
    const struct export_part *parts;
};

struct export_types {
    struct pool *pool;
    /* The predeclared types come first.  */
    struct export_type *items;
    uint32_t count;
};

/* Takes the rest of a line that began with `types`, and the definitions after it.  */
bool export_types_take(struct export_types *types, struct export_text *text);
/* The table of a package that has no such line.  */
void export_types_start(struct export_types *types, struct pool *pool);

/* The position in ITEMS of what `<type REFERENCE>` means.  A bad reference is an unreadable type.
 */
uint32_t export_type_index(const struct export_types *types, int32_t reference);
const struct export_type *export_type_at(struct export_types *types, uint32_t index);

/* Whether the type has a name and is no alias; if so, the name as written.  Parses no further.  */
bool export_type_name(const struct export_types *types, uint32_t index, struct export_text *name);

#endif
