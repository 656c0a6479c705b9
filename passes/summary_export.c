/* Exports the public functions and tables, and every private or imported one that those mention. */

#include "passes/summary_export.h"

#include <stdlib.h>
#include <string.h>

struct exporter {
    const struct analysis *analysis;
    const struct summary_imports *imports;
    struct string_table *seen;
    VECTOR(struct flow_symbol *) symbols;
    VECTOR(const struct imported_definition *) relayed;
};

static void include(struct exporter *self, struct flow_symbol *symbol)
{
    if (!symbol || string_table_get(self->seen, symbol->name))
        return;
    string_table_put(self->seen, symbol->name, symbol);
    VECTOR_PUSH(self->symbols, symbol);
}

static void include_mentions(struct exporter *self, const struct flow_function *function,
                             const struct flow_table *table)
{
    for (uint32_t index = 0; table && index < table->count; index++)
        include(self, table->entries[index].value);
    if (function)
        VECTOR_EACH (operation, function->operations)
            if (operation->opcode == FLOW_SYMBOL)
                include(self, self->analysis->unit->symbols.items[operation->index]);
}

static void write_symbol(struct exporter *self, FILE *stream, struct flow_symbol *symbol)
{
    struct flow_unit *unit = self->analysis->unit;
    const struct function_analysis *own = analysis_of(self->analysis, symbol);
    const struct imported_definition *imported =
        string_table_get(self->imports->by_name, symbol->name);
    if (own) {
        struct flow_function summary = *own->summary;
        summary.entry = own->entry;
        /* An importer can name only a public clone.  */
        summary.entry.groups = symbol->is_public ? summary.entry.groups : 0;
        flow_print_function(stream, unit, &summary);
        include_mentions(self, &summary, NULL);
    } else if (symbol->table) {
        flow_print_table(stream, symbol, symbol->table);
        include_mentions(self, NULL, symbol->table);
    } else if (imported) {
        VECTOR_PUSH(self->relayed, imported);
        if (imported->text.is_table)
            include_mentions(self, NULL, flow_parse_table(unit, &imported->text));
        else
            include_mentions(self, flow_parse_function(unit, &imported->text), NULL);
    }
}

/* A method's symbol is PACKAGE.TYPE.METHOD, and a descriptor's PACKAGE.TYPE..d.  */
static bool belongs_to(struct pool *pool, const char *symbol, const struct string_table *types)
{
    const char *type = strchr(symbol, '.');
    const char *end = type ? strchr(type + 1, '.') : NULL;
    return end && string_table_get(types, pool_string(pool, type + 1, (size_t)(end - type - 1)));
}

static void write_relayed(const struct exporter *self, FILE *stream)
{
    const struct imported_package *package = NULL;
    VECTOR_EACH (each, self->relayed) {
        const struct imported_definition *definition = *each;
        if (definition->package != package)
            fprintf(stream, "package %s\n", definition->package->guard);
        package = definition->package;
        fwrite(definition->text.start, 1, (size_t)(definition->text.end - definition->text.start),
               stream);
    }
}

struct summary_section summary_export(const struct analysis *analysis,
                                      const struct summary_imports *imports,
                                      const struct string_table *relayed_types)
{
    struct flow_unit *unit = analysis->unit;
    struct exporter self = {analysis, imports, string_table_create(), {0}, {0}};
    VECTOR_EACH (symbol, unit->symbols)
        if ((*symbol)->is_public &&
            ((*symbol)->table || ((*symbol)->body && !(*symbol)->body->imported)))
            include(&self, *symbol);
    VECTOR_EACH (definition, imports->definitions)
        if (belongs_to(unit->pool, (*definition)->text.name, relayed_types))
            include(&self, flow_intern(unit, (*definition)->text.name));

    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (uint32_t next = 0; next < self.symbols.count; next++)
        write_symbol(&self, stream, self.symbols.items[next]);
    fflush(stream);
    char digest[SUMMARY_DIGEST_LENGTH + 1];
    summary_digest(text, length, digest);
    struct summary_section section = {
        .guard = pool_format(unit->pool, "%s..escape.%.16s", unit->prefix, digest)};
    write_relayed(&self, stream);
    fclose(stream);

    const char *block = pool_format(unit->pool, "package %s\n%s", section.guard, text);
    summary_digest(block, strlen(block), digest);
    section.text = pool_format(unit->pool, SUMMARY_MAGIC " %d %zu %s\n%s", SUMMARY_VERSION,
                               strlen(block), digest, block);
    section.length = strlen(section.text);
    free(text);
    string_table_destroy(self.seen);
    VECTOR_FREE(self.symbols);
    VECTOR_FREE(self.relayed);
    return section;
}
