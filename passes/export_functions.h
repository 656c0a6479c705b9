/* The `func` lines of export data.  */

#ifndef ESCAPE_EXPORT_FUNCTIONS_H
#define ESCAPE_EXPORT_FUNCTIONS_H

#include "passes/export_data.h"
#include "passes/export_shapes.h"

/* A line split far enough to tell its symbol.  Parts that it lacks are empty.  */
struct export_function {
    struct export_text assembler_name, receiver, name, signature;
    /* Counts the import lines from 1; 0 is the package itself.  */
    uint64_t package;
};

bool export_function_split(struct export_text line, struct export_function *function);

/* Null if the line is damaged.  */
struct function_notes *export_function_notes(const struct export_function *function,
                                             struct export_types *types,
                                             struct export_shapes *shapes);

#endif
