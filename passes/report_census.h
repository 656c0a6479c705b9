/* What reports need to know of a unit beyond its flow IR.  The plugin takes it from GIMPLE.  */

#ifndef ESCAPE_REPORT_CENSUS_H
#define ESCAPE_REPORT_CENSUS_H

#include "passes/flow.h"

/* A box has the position of its whole call, assignment or literal.  These are the clues to which of
   the operands there it holds.  */
struct operand_clues {
    /* Its place among the COUNT interface values that are built at that position.  */
    uint32_t rank, count;
    /* The number of operands after it, or NONE if that is not known.  */
    uint32_t from_end;
    /* Where its value is computed, or 0, and the variable that it is read from, or null.  */
    uint32_t position;
    const char *variable;
};

struct census_site {
    enum site_kind kind;
    /* The call of the body that allocates it, or NONE if the front end needed no call.  */
    uint32_t call;
    /* With no call: it is read-only data, and not part of the frame.  */
    bool constant;
    /* Its address becomes the data of an interface.  */
    bool in_interface;
    uint32_t position;
    uint64_t size;
    /* Either may be null.  */
    const char *variable_name, *type_name;
    struct operand_clues operand;
};

struct census_parameter {
    /* Null if the front end has renamed it.  */
    const char *name;
    uint32_t position, number;
    /* A value receiver, which gccgo passes as a pointer to the value.  */
    bool by_address;
};

struct census_function {
    VECTOR(struct census_site) sites;
    /* Those that hold pointers.  */
    VECTOR(struct census_parameter) parameters;
    /* For each pointer among the results, the number of the result that holds it.  */
    uint32_t result_of_word[VALUE_WORD_LIMIT];
};

struct census {
    /* In the order of the unit's bodies.  */
    struct census_function *functions;
    /* The compiler's input files.  */
    const char *const *files;
    uint32_t file_count;
};

#endif
