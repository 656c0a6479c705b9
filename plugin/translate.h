/* Translates GIMPLE to the flow IR.  */

#ifndef ESCAPE_TRANSLATE_H
#define ESCAPE_TRANSLATE_H

#include "plugin/idioms.h"
#include "plugin/shapes.h"

struct translated_call {
    gcall *statement;
    site_details details;
};

struct local_word {
    tree local;
    int32_t offset;
};

/* The way back from a body of the flow IR to its GIMPLE.  */
struct translation {
    cgraph_node *node;
    auto_vec<translated_call> calls;
    /* Several blocks of the flow IR may lie in one of GCC's.  */
    auto_vec<basic_block> blocks;
    /* Each write barrier's test, and the call in its slow arm.  */
    auto_vec<gcond *> barriers;
    auto_vec<gcall *> barrier_calls;
    /* By SSA version.  */
    auto_vec<flow_operand> values;
    /* By variable, up to the body's first temporary.  */
    auto_vec<local_word> words;
};

struct unit_translation {
    unit_translation(flow_unit *unit, export_data *imported, bool with_positions);

    flow_unit *unit;
    symbol_map symbols;
    shape_cache shapes;
    /* In the order of the unit's bodies.  */
    auto_delete_vec<translation> functions;
    bool with_positions;

    uint32_t position(location_t location);

  private:
    hash_map<int_hash<location_t, UNKNOWN_LOCATION, BUILTINS_LOCATION>, uint32_t> positions;
};

/* Unless it MAY_TIDY the GIMPLE first, fewer idioms are recognised.  */
void translate_unit(unit_translation &target, bool may_tidy);

#endif
