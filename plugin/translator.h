/* The state of one function's translation, shared by translate_*.cc.

   An SSA name is an operand of the flow IR, so that copies and address arithmetic cost nothing.  A
   local aggregate whose address is never taken has a variable for each of its pointers.  Any other
   local is an object, with variables that exist only to say when it is alive.  So is a package
   variable that only this function writes.  */

#ifndef ESCAPE_TRANSLATOR_H
#define ESCAPE_TRANSLATOR_H

#include "plugin/call_idioms.h"
#include "plugin/translate.h"

struct local_variable {
    bool in_memory;
    const shape *pointers;
    /* Its variables are consecutive.  */
    uint32_t first_variable, variable_count;
    uint32_t object;
};

/* What a reference refers to.  */
struct place {
    /* A local; or else memory at BASE; or else, if IS_VALUE, the bits of BASE itself.  */
    local_variable *local;
    flow_operand base;
    bool is_value;
    flow_offset at;
};

/* An operand for each word of a shape.  */
struct words {
    flow_operand of[VALUE_WORD_LIMIT];
};

class translator
{
  public:
    translator(unit_translation &unit, translation &result, flow_function *body);
    void run();

  private:
    /* translate_function.cc */
    void find_locals(basic_block block);
    void note_reference(tree reference, bool address_taken);
    void enter_function();
    void start_block(basic_block block);
    void translate_block(basic_block block);
    bool is_plain_number(gphi *phi);
    void feed_phis(basic_block block, bool exceptional);
    uint32_t phi_input(gphi *phi);
    void connect_blocks();

    /* translate_values.cc */
    flow_operation *emit(flow_opcode opcode);
    void emit_copy(uint32_t target, flow_operand source);
    void emit_use(flow_operand operand);
    void emit_escape(flow_operand operand, reason why);
    flow_operand emit_load(flow_operand address);
    void emit_store(flow_operand address, flow_operand value);
    uint32_t new_variable(tree named = NULL_TREE);
    flow_operand symbol_address(flow_symbol *symbol);
    flow_operand local_address(const local_variable &local, uint32_t variable = FLOW_NIL);
    void note_view(tree pointer, tree viewed_type, HOST_WIDE_INT offset);
    place place_of(tree reference);
    flow_operand value_of(tree expression);
    flow_operand read_word(const place &source, flow_offset at);
    void write_word(const place &target, flow_offset at, flow_operand value);
    words read(tree source, tree type);
    void write(tree target, const words &written, tree type);
    void end_life(tree target);

    /* translate_statements.cc */
    void translate_statement(gimple *statement);
    void translate_assignment(gassign *assignment);
    flow_operand combine(gassign *assignment);
    void escape_operands(gimple *statement);
    void write_unknown(tree target);
    void translate_builtin(gcall *call, tree callee);
    void translate_call(gcall *call);
    void bind_arguments(gcall *call, flow_call &bound);
    void translate_return(greturn *statement);

    unit_translation &unit;
    translation &result;
    flow_function *body;
    function *gimple_function;
    uint32_t position = 0;
    bool has_cycle = false;

    auto_vec<basic_block> order;
    auto_vec<flow_operand> &values;
    hash_map<tree, local_variable *> locals;
    auto_vec<tree> local_order;
    hash_map<gimple *, uint32_t> phi_inputs;
    hash_map<flow_symbol *, uint32_t> symbol_variables;
    /* By GCC's block: the flow IR's first and last, and the one before a statement that may throw.
     */
    auto_vec<uint32_t> first_block, last_block, throwing_block;
};

inline bool is_local_declaration(tree expression)
{
    return (VAR_P(expression) && !is_global_var(expression)) ||
           TREE_CODE(expression) == PARM_DECL || TREE_CODE(expression) == RESULT_DECL;
}

#endif
