/* Writes a composite literal straight to where it is stored.  */

#ifndef ESCAPE_LITERALS_H
#define ESCAPE_LITERALS_H

#include "plugin/translate.h"

/* For the current function, after any rewrite that changes what a statement stores.  Tells whether
 it found any.  */
bool store_literals_in_place(const translation &source);

#endif
