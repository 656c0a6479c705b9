/* Small edits of the current function's GIMPLE.  */

#ifndef ESCAPE_EDITING_H
#define ESCAPE_EDITING_H

#include "plugin/gcc.h"

/* Leaves the function valid.  */
void finish_editing();
void make_public(cgraph_node *node);

/* A variable in memory, aligned as an allocation would be.  */
tree add_local(tree type, const char *name);
/* A variable that only this unit can name.  */
tree add_static(tree initial, bool read_only);
tree bytes_type(uint64_t size);
tree with_pointer_parameters(tree function_type, unsigned count);

tree load(gimple_seq *statements, tree reference);
void store(gimple_seq *statements, tree reference, tree value);
void locate(gimple_seq statements, location_t location);

void find_returns(auto_vec<gimple *> &returns);
void insert_at_start(basic_block block, gimple_seq statements);
void insert_before(gimple *statement, gimple_seq statements);
/* Runs GUARDED after the statement LAST if TEST holds.  */
void insert_guarded(gimple *last, gcond *test, gimple_seq guarded, profile_probability odds);
/* Replaces a statement that may have ended its block with one that cannot throw.  */
void replace(gimple *old, gimple *replacement);
/* Replaces an assignment with several.  Each that can fault leads where a fault in OLD did.  */
void replace_with_steps(gimple *old, gimple_seq steps);
/* Replaces CALL with one of CALLEE, as a function of type TYPE, that also passes ADDED.  */
gcall *redirect_call(gcall *call, tree callee, tree type, const vec<tree> &added);

#endif
