/* Recognises the calls that keep less of their arguments than others: of an interface's methods,
   and of fmt with a constant format.  */

#ifndef ESCAPE_CALL_IDIOMS_H
#define ESCAPE_CALL_IDIOMS_H

#include "plugin/gcc.h"

/* Whether FIELD is a method's place in a method table.  */
bool is_method_slot(tree field);
bool calls_method(gcall *call);
/* Whether CALL is one of fmt that certainly makes no error which wraps an operand.  */
bool never_wraps(gcall *call);

#endif
