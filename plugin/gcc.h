/* GCC's headers, in the order that they need, and the differences between its versions.  */

#ifndef ESCAPE_GCC_H
#define ESCAPE_GCC_H

#include "gcc-plugin.h"

#include "bversion.h"
#include "tree.h"
#include "stringpool.h"
#include "attribs.h"
#include "memmodel.h"
#include "target.h"
#include "rtl.h"
#include "tm_p.h"
#include "tree-pass.h"
#include "context.h"
#include "basic-block.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "ssa.h"
#include "cgraph.h"
#include "builtins.h"
#include "calls.h"
#include "cfganal.h"
#include "cfghooks.h"
#include "cfgloop.h"
#include "diagnostic-core.h"
#include "dumpfile.h"
#include "except.h"
#include "fold-const.h"
#include "gimplify.h"
#include "ipa-param-manipulation.h"
#include "langhooks.h"
#include "opts.h"
#include "output.h"
#include "predict.h"
#include "stor-layout.h"
#include "timevar.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"
#include "varasm.h"

extern "C" {
#include "passes/analysis.h"
}

inline cgraph_node *clone_with_body(cgraph_node *original, ipa_param_adjustments *parameters,
                                    const char *suffix)
{
#if BUILDING_GCC_MAJOR >= 12
    return original->create_version_clone_with_body(vNULL, nullptr, parameters, nullptr, nullptr,
                                                    suffix, NULL_TREE, false);
#else
    return original->create_version_clone_with_body(vNULL, nullptr, parameters, nullptr, nullptr,
                                                    suffix);
#endif
}

/* Keeps what GCC's own utilities print out of the pass's dump.  */
class quiet_dump
{
  public:
    quiet_dump() : dump(dump_file)
    {
        set_dump_file(nullptr);
    }
    ~quiet_dump()
    {
        set_dump_file(dump);
    }

  private:
    FILE *dump;
};

/* The front end takes the address of many temporaries and then folds it away.  GCC 12 notices that
   before this plugin runs, but only when it is optimising.  */
inline void put_temporaries_in_ssa()
{
    quiet_dump quiet;
    if (BUILDING_GCC_MAJOR < 12 || !optimize)
        execute_update_addresses_taken();
    free_dominance_info(CDI_DOMINATORS);
}

/* Before GCC 12 it runs only on request.  */
inline bool vectoriser_was_asked_for()
{
#if BUILDING_GCC_MAJOR >= 12
    return optimize >= 3 || global_options_set.x_flag_tree_slp_vectorize ||
           global_options_set.x_flag_tree_vectorize;
#else
    return true;
#endif
}

inline const char *assembler_name(tree declaration)
{
    return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration)));
}

inline bool has_name(const_tree declaration, const char *name)
{
    return declaration && DECL_NAME(declaration) && id_equal(DECL_NAME(declaration), name);
}

inline bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

inline bool has_suffix(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) && !strcmp(text + strlen(text) - strlen(suffix), suffix);
}

inline uint32_t word_size()
{
    return int_size_in_bytes(ptr_type_node);
}

/* Its statements, as the body of a loop that does not change them.  */
#define FOR_EACH_STATEMENT(iterator, block)                                                        \
    for (gimple_stmt_iterator iterator = gsi_start_bb(block); !gsi_end_p(iterator);                \
         gsi_next(&(iterator)))

#endif
