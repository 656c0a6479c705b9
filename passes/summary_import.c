/* A section is a run of blocks, one for each object that was linked into the file.  Definitions are
   indexed at once and parsed when they are asked for.  */

#include "passes/summary_import.h"

#include <stdlib.h>
#include <string.h>

#include <libiberty/md5.h>

struct summary_imports *summary_imports_create(struct flow_unit *unit)
{
    struct summary_imports *imports = POOL_NEW(unit->pool, struct summary_imports, 1);
    imports->unit = unit;
    imports->by_name = string_table_create();
    imports->packages_by_guard = string_table_create();
    return imports;
}

void summary_imports_destroy(struct summary_imports *imports)
{
    string_table_destroy(imports->by_name);
    string_table_destroy(imports->packages_by_guard);
    VECTOR_FREE(imports->definitions);
    VECTOR_FREE(imports->packages);
}

void summary_digest(const char *text, size_t length, char digest[SUMMARY_DIGEST_LENGTH + 1])
{
    uint32_t words[SUMMARY_DIGEST_LENGTH / 8];
    md5_buffer(text, length, words);
    for (size_t index = 0; index < sizeof words; index++)
        snprintf(digest + 2 * index, 3, "%02x", ((const unsigned char *)words)[index]);
}

static struct imported_package *package_of(struct summary_imports *imports, const char *guard)
{
    struct imported_package *package = string_table_get(imports->packages_by_guard, guard);
    if (!package) {
        package = POOL_NEW(imports->unit->pool, struct imported_package, 1);
        package->guard = guard;
        string_table_put(imports->packages_by_guard, guard, package);
        VECTOR_PUSH(imports->packages, package);
    }
    return package;
}

static void add_package(struct summary_imports *imports, const char *text, const char *end,
                        bool relayed)
{
    struct pool *pool = imports->unit->pool;
    const char *guard_end = memchr(text, '\n', (size_t)(end - text));
    if (!guard_end)
        return;
    struct imported_definition found = {.relayed = relayed};
    found.package = package_of(imports, pool_string(pool, text, (size_t)(guard_end - text)));
    while (flow_next_definition(pool, &text, end, &found.text)) {
        struct imported_definition *known = string_table_get(imports->by_name, found.text.name);
        if (!known) {
            known = POOL_NEW(pool, struct imported_definition, 1);
            *known = found;
            string_table_put(imports->by_name, known->text.name, known);
            VECTOR_PUSH(imports->definitions, known);
        } else if (known->relayed && !relayed) {
            /* A relayed copy may be out of date.  */
            *known = found;
        }
    }
}

static void add_block(struct summary_imports *imports, const char *text, const char *end)
{
    static const char heading[] = "\npackage ";
    /* The search starts at the newline that ends the block's own first line.  */
    const char *package = memmem(text - 1, (size_t)(end - text) + 1, heading, strlen(heading));
    for (bool relayed = false; package; relayed = true) {
        const char *start = package + strlen(heading);
        package = memmem(start, (size_t)(end - start), heading, strlen(heading));
        add_package(imports, start, package ? package + 1 : end, relayed);
    }
}

const char *summary_imports_add(struct summary_imports *imports, const char *text, size_t length)
{
    const char *end = text + length;
    while (text < end) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        if (!newline || strncmp(text, SUMMARY_MAGIC " ", strlen(SUMMARY_MAGIC " ")) != 0)
            return "it is damaged";
        char *field = pool_string(imports->unit->pool, text, (size_t)(newline - text));
        unsigned long version = strtoul(field + strlen(SUMMARY_MAGIC), &field, 10);
        if (version == 0 || version > SUMMARY_VERSION)
            return "it is of another version";
        size_t size = strtoul(field, &field, 10);
        text = newline + 1;
        if (size > (size_t)(end - text))
            return "it is truncated";
        char digest[SUMMARY_DIGEST_LENGTH + 1];
        summary_digest(text, size, digest);
        if (*field != ' ' || strcmp(field + 1, digest) != 0)
            return "it is damaged";
        add_block(imports, text, text + size);
        text += size;
    }
    return NULL;
}

static const struct flow_definition *use(struct summary_imports *imports, const char *name,
                                         bool is_table)
{
    struct imported_definition *definition = string_table_get(imports->by_name, name);
    if (!definition || definition->text.is_table != is_table)
        return NULL;
    definition->package->used = true;
    return &definition->text;
}

const struct flow_function *summary_imports_function(struct summary_imports *imports,
                                                     const char *name)
{
    const struct flow_definition *text = use(imports, name, false);
    return text ? flow_parse_function(imports->unit, text) : NULL;
}

const struct flow_table *summary_imports_table(struct summary_imports *imports, const char *name)
{
    const struct flow_definition *text = use(imports, name, true);
    return text ? flow_parse_table(imports->unit, text) : NULL;
}
