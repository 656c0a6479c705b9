/* The flow IR's symbols for GCC's functions and constant data.  */

#ifndef ESCAPE_SYMBOLS_H
#define ESCAPE_SYMBOLS_H

#include "plugin/descriptors.h"

class symbol_map
{
  public:
    symbol_map(flow_unit *unit, export_data *imported);

    flow_symbol *of_function(tree function);
    /* Null unless the variable may lead to code, and all that it can hold may come to be known.  */
    flow_symbol *of_variable(tree variable);
    bool is_written_only_by(tree variable, tree function);
    const descriptor &describe(tree variable);
    /* Makes the tables that importers can refer to.  */
    void add_public_tables();

  private:
    using entry_vector = auto_vec<flow_table_entry, 16>;

    flow_symbol *intern(tree declaration);
    flow_symbol *of_pointer(tree constant);
    flow_symbol *of_descriptor(tree variable);
    flow_symbol *of_method_table(tree variable);
    flow_symbol *of_package_variable(tree variable);
    bool add_words(tree constant, HOST_WIDE_INT offset, entry_vector &entries);
    flow_table *make_table(flow_symbol *symbol, const entry_vector &entries);

    flow_unit *unit;
    export_data *imported;
    hash_map<tree, flow_symbol *> known;
    hash_map<tree, descriptor *> descriptors;
    hash_map<tree, tree> writers;
    /* The lists that tell the collector of package variables.  */
    hash_set<tree> root_lists;
};

/* The prefix of this unit's symbols.  */
const char *find_symbol_prefix(pool *memory);

#endif
