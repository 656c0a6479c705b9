/* Declares the functions of plugin/support, and pastes the files that are used into the object.  */

#ifndef ESCAPE_SUPPORT_CODE_H
#define ESCAPE_SUPPORT_CODE_H

#include "plugin/gcc.h"

class support_code
{
  public:
    /* Whether the support code was compiled for this target.  */
    static bool is_available();

    /* Unless it MAY_PANIC, a call of it does not throw.  */
    tree function(const char *name, tree type, bool may_panic);
    /* A function that takes one pointer or nothing, and gives nothing.  */
    tree procedure(const char *name, bool takes_pointer);
    tree poll_countdown();

  private:
    void include(const char *symbol);

    hash_map<tree, tree> declarations;
    auto_vec<const char *> included;
};

/* An external function that the linker will find under SYMBOL.  */
tree declare_function(const char *symbol, tree type, bool may_panic);

/* Whether code can read how much room is left on the stack, and keep a thread's address in no
   register.  Both hold on x86; the first only with split stacks.  */
bool is_x86();

#endif
