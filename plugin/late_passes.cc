/* These run after inlining, which so goes as it does without the plugin.  They serve GCC's scalar
   replacement of aggregates, and -fno-tree-sra turns them off with it.  */

#include "plugin/late_passes.h"

#include "plugin/copies.h"
#include "plugin/idle_loads.h"
#include "plugin/stack_arguments.h"

namespace
{

/* The DECL_UID of the last function to have had a copy split.  */
int last_split = -1;

bool before_scalar_replacement()
{
    if (!split_small_copies())
        return false;
    last_split = (int)DECL_UID(cfun->decl);
    return true;
}

bool after_optimisation()
{
    bool changed = remove_idle_loads();
    changed |= pair_argument_words();
    return split_large_copies() || changed;
}

bool has_floating_point()
{
    unsigned version = 0;
    tree name = NULL_TREE;
    FOR_EACH_SSA_NAME(version, name, cfun)
    if (FLOAT_TYPE_P(TREE_TYPE(name)))
        return true;
    return false;
}

/* The vectoriser of straight-line code would join the words of a copy again.  It keeps the
   functions where it has arithmetic to gain, and all of them if the user asked for it.  */
void withhold_vectoriser(void *gate, void * /*unused*/)
{
    if (current_pass->tv_id == TV_TREE_SLP_VECTORIZATION && cfun &&
        (int)DECL_UID(cfun->decl) == last_split && !vectoriser_was_asked_for() &&
        !has_floating_point())
        *static_cast<bool *>(gate) = false;
}

class late_pass : public gimple_opt_pass
{
  public:
    late_pass(const char *name, bool (*edit)())
        : gimple_opt_pass({GIMPLE_PASS, name, OPTGROUP_NONE, TV_NONE, PROP_ssa, 0, 0, 0, 0}, g),
          edit(edit)
    {
    }

    bool gate(function * /*unused*/) override
    {
        return flag_tree_sra && !go_compiling_runtime;
    }

    unsigned execute(function * /*unused*/) override
    {
        return edit() ? TODO_update_ssa_only_virtuals | TODO_cleanup_cfg : 0;
    }

  private:
    bool (*edit)();
};

} // namespace

void register_late_passes(const char *plugin)
{
    register_pass_info passes[] = {
        {new late_pass("small_copies", before_scalar_replacement), "sra", 1,
         PASS_POS_INSERT_BEFORE},
        {new late_pass("large_copies", after_optimisation), "widening_mul", 1,
         PASS_POS_INSERT_AFTER},
    };
    for (register_pass_info &pass : passes)
        register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
    register_callback(plugin, PLUGIN_OVERRIDE_GATE, withhold_vectoriser, nullptr);
}
