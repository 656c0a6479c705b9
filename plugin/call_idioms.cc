/* Where an idiom is not recognised, the arguments escape as they would to any call.  */

#include "plugin/call_idioms.h"

#include "plugin/idioms.h"

extern "C" {
#include "passes/formats.h"
}

bool is_method_slot(tree field)
{
    return POINTER_TYPE_P(TREE_TYPE(field)) &&
           TREE_CODE(TREE_TYPE(TREE_TYPE(field))) == FUNCTION_TYPE && DECL_NAME(field) &&
           has_name(TYPE_FIELDS(DECL_CONTEXT(field)), "__type_descriptor");
}

bool calls_method(gcall *call)
{
    tree code = strip_copies(gimple_call_fn(call));
    if (TREE_CODE(code) != SSA_NAME || !gimple_assign_load_p(SSA_NAME_DEF_STMT(code)))
        return false;
    tree slot = gimple_assign_rhs1(SSA_NAME_DEF_STMT(code));
    return TREE_CODE(slot) == COMPONENT_REF && is_method_slot(TREE_OPERAND(slot, 1));
}

/* The front end fills a string constant's two fields just before the call that takes it.  */
static tree constant_first_argument(gcall *call)
{
    gimple_stmt_iterator place = gsi_for_stmt(call);
    for (const char *name : {"__length", "__data"}) {
        gsi_prev_nondebug(&place);
        tree field = !gsi_end_p(place) && gimple_assign_single_p(gsi_stmt(place))
                         ? gimple_assign_lhs(gsi_stmt(place))
                         : NULL_TREE;
        if (!field || TREE_CODE(field) != COMPONENT_REF ||
            !has_name(TREE_OPERAND(field, 1), name) ||
            TREE_OPERAND(field, 0) != gimple_call_arg(call, 0))
            return NULL_TREE;
    }
    tree text = constant_target(strip_copies(gimple_assign_rhs1(gsi_stmt(place))));
    return text && TREE_CODE(text) == STRING_CST ? text : NULL_TREE;
}

bool never_wraps(gcall *call)
{
    /* Inside fmt, only Errorf lets the verb have its effect.  */
    if (strcmp(callee_name(call), "fmt.pp.doPrintf") == 0)
        return strcmp(assembler_name(cfun->decl), "fmt.Errorf") != 0;
    tree format = strcmp(callee_name(call), "fmt.Errorf") == 0 && gimple_call_num_args(call) > 0
                      ? constant_first_argument(call)
                      : NULL_TREE;
    return format && !format_may_wrap(TREE_STRING_POINTER(format), TREE_STRING_LENGTH(format));
}
