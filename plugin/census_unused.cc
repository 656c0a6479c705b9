/* GCC drops unused functions before the pass when it optimises, and keeps them when it does not.
   They are kept until the pass at every level, so that each has verdicts, and the same ones.  */

#include "plugin/census.h"

static bool kept_for_the_pass;

void keep_unused_functions()
{
    kept_for_the_pass = optimize && !flag_keep_static_functions && !go_compiling_runtime;
    flag_keep_static_functions |= kept_for_the_pass;
}

void release_unused_functions()
{
    if (!kept_for_the_pass)
        return;
    flag_keep_static_functions = 0;
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (!node->no_reorder && !DECL_PRESERVE_P(node->decl))
            node->force_output = false;
}
