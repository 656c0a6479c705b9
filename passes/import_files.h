/* Finds the files from which the front end took this package's imports, and reads their sections.
 */

#ifndef ESCAPE_IMPORT_FILES_H
#define ESCAPE_IMPORT_FILES_H

#include "passes/containers.h"

struct import_section {
    /* The file, for messages.  */
    const char *path;
    /* The name that was asked for.  */
    const char *name;
    /* Followed by a zero byte that LENGTH does not count.  */
    const char *contents;
    size_t length;
};

typedef VECTOR(struct import_section) import_section_vector;

/* Appends each section of the open file whose name is in NAMES, a list that ends with NULL.  The
   file may be an object, a shared library, an archive of objects, or anything else.  Its position
   is left as it was.  */
void import_file_read(struct pool *pool, int descriptor, const char *path, const char *const *names,
                      import_section_vector *sections);

/* The same for every file that this process has open for reading, in the order of opening.  */
void import_files_read_open(struct pool *pool, const char *const *names,
                            import_section_vector *sections);

#endif
