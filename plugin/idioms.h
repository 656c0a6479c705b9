/* Recognises the shapes in which the front end writes barriers and allocations.  */

#ifndef ESCAPE_IDIOMS_H
#define ESCAPE_IDIOMS_H

#include "plugin/symbols.h"

/* A function of the runtime that allocates or copies.  */
struct runtime_function {
    const char *symbol;
    /* Its twin in plugin/support, which takes an arena; or null.  */
    const char *twin;
    site_kind kind;
    /* Its first argument describes the elements that it copies.  */
    bool copies;
};

const runtime_function *find_runtime_function(const char *symbol);

/* The symbol that STATEMENT calls, or the empty string.  */
const char *callee_name(const gimple *statement);

/* If BLOCK is in either arm of a write barrier: its test.  */
gcond *barrier_arm_test(basic_block block);
/* If CALL is the slow arm of a write barrier, and so the same store as the other arm: its test.  */
gcond *barrier_test(gcall *call);

/* What a rewrite needs to know of a call of the runtime.  */
struct site_details {
    /* The type that the program sees the object as, or null.  */
    tree object_type;
    /* For a scalar box: the store of the value, and that of the box into its interface.  */
    gassign *fill, *attach;
    /* For a map: the descriptor that it is used with, or null.  */
    tree map_type;
};

/* Whether CALL is a comma-ok assertion to a type that interfaces hold in a box.  */
bool unpacks_box(symbol_map &symbols, gcall *call);

/* Looking a pointer up in a map, as an integer, keeps nothing.  */
bool only_looks_up(const char *callee);
/* Whether an SSA name is an integer that is used for nothing else.  */
bool is_only_a_key(tree number);

flow_site describe_site(symbol_map &symbols, gcall *call, const runtime_function &function,
                        site_details &details);

#endif
