/* Writes random programs in the form that flow_program.h reads.  */

#ifndef ESCAPE_TEST_RANDOM_PROGRAM_H
#define ESCAPE_TEST_RANDOM_PROGRAM_H

#include <stdint.h>

enum program_style {
    /* One unit, and the default limits.  */
    STYLE_PLAIN,
    STYLE_ONE_LIMIT_LOW,
    STYLE_ALL_LIMITS_LOW,
    /* Two or three units, joined by their summary sections.  */
    STYLE_PACKAGES,
};

/* The caller frees the text.  */
char *random_program(uint64_t seed, enum program_style style);

#endif
