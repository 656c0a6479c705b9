/* cmocka, after the headers that it needs.  */

#ifndef ESCAPE_TEST_UNIT_TEST_H
#define ESCAPE_TEST_UNIT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#endif
