/* The IPA pass.  */

#ifndef ESCAPE_PASS_H
#define ESCAPE_PASS_H

#include "plugin/gcc.h"

opt_pass *make_escape_pass(const settings &requested);

#endif
