/* Reads the summaries that imported packages carry.  docs/flow-ir.md describes the section.  */

#ifndef ESCAPE_SUMMARY_IMPORT_H
#define ESCAPE_SUMMARY_IMPORT_H

#include "passes/flow_text.h"

#define SUMMARY_SECTION ".go_escape"
#define SUMMARY_MAGIC "escape-summaries"
/* Covers the text form, what its operations mean, and the layout of an arena.  */
/* Each version so far only adds words to the one before.  */
enum { SUMMARY_VERSION = 2, SUMMARY_DIGEST_LENGTH = 32 };

struct imported_package {
    /* The symbol that only this build of the package defines.  */
    const char *guard;
    /* A verdict may rest on it.  */
    bool used;
};

struct imported_definition {
    struct flow_definition text;
    struct imported_package *package;
    /* It comes by way of another package.  */
    bool relayed;
};

struct summary_imports {
    struct flow_unit *unit;
    struct string_table *by_name, *packages_by_guard;
    VECTOR(struct imported_definition *) definitions;
    VECTOR(struct imported_package *) packages;
};

struct summary_imports *summary_imports_create(struct flow_unit *unit);
void summary_imports_destroy(struct summary_imports *imports);

/* Adds the contents of a section, which must outlive IMPORTS.  Gives null, or why some or all of it
   was ignored.  */
const char *summary_imports_add(struct summary_imports *imports, const char *text, size_t length);

/* Each gives null if there is no such thing, and otherwise marks its package as used.  */
const struct flow_function *summary_imports_function(struct summary_imports *imports,
                                                     const char *name);
const struct flow_table *summary_imports_table(struct summary_imports *imports, const char *name);

/* Writes the digest of TEXT in hexadecimal, with a terminator.  */
void summary_digest(const char *text, size_t length, char digest[SUMMARY_DIGEST_LENGTH + 1]);

#endif
