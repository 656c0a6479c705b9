/* A program in the flow IR's text form, analysed and planned as the plugin would do it.

   These lines may stand between the definitions:

     package NAME        starts a unit, which imports the summary section of the one before
     setting KEY[=VALUE] an argument of the plugin, or `no-room-check`
     limit NAME NUMBER   a field of struct limits

   What the text form cannot say is read from comments.  On a heading: `fixed-frame`, `no-clone`,
   `private`, `statements N`, `registers N`.  On a call: `inert`, `box`, `scalar`, `element SIZE
   POINTER-BYTES`. */

#ifndef ESCAPE_TEST_FLOW_PROGRAM_H
#define ESCAPE_TEST_FLOW_PROGRAM_H

#include "passes/flow_text.h"
#include "passes/summary_export.h"

struct flow_package {
    struct flow_unit *unit;
    struct summary_imports *imports;
    struct callees *callees;
    struct analysis *analysis;
    struct summary_section section;
    /* What summary_imports_add said.  */
    const char *import_problem;
};

/* A function or a table of any package.  */
struct program_symbol {
    struct flow_definition text;
    const struct flow_package *package;
    const struct flow_symbol *symbol;
    /* A function's points-to graph, once graph_of has been asked for it.  */
    struct graph *graph;
};

struct flow_program {
    struct pool *pool;
    struct settings settings;
    VECTOR(struct flow_package *) packages;
    VECTOR(struct program_symbol *) symbols;
    struct string_table *symbols_by_name;
    /* Null, or what is wrong with the text.  Such a program can only be destroyed.  */
    const char *error;
};

/* TEXT must outlive the program.  The first package imports the LENGTH bytes of SECTION.  */
struct flow_program *flow_program_importing(const char *text, const char *section, size_t length);
struct flow_program *flow_program_create(const char *text);
void flow_program_destroy(struct flow_program *program);

/* Null for a table.  */
struct function_analysis *analysis_of_symbol(const struct program_symbol *symbol);
const struct graph *graph_of(struct program_symbol *symbol);
/* Null if the call allocates nothing.  */
struct allocation *allocation_at(const struct function_analysis *function, uint32_t call);
bool barrier_is_removed(const struct function_analysis *function, uint32_t barrier);

/* Copies the line at *CURSOR, without its indentation, and moves on.  Gives null at END.  */
char *next_line(struct pool *pool, const char **cursor, const char *end);
bool has_prefix(const char *text, const char *prefix);
/* The caller frees it.  */
char *function_text(const struct flow_unit *unit, const struct flow_function *function);

struct limit_field {
    const char *name;
    size_t offset;
    /* A value at which it is reached by small programs.  */
    uint32_t low;
};

enum { LIMIT_FIELD_COUNT = sizeof(struct limits) / sizeof(uint32_t) };
extern const struct limit_field limit_fields[];

#endif
