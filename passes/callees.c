/* Looks symbols up once, and only when they are called.  */

#include "passes/callees.h"

#include "passes/flow_text.h"
#include "passes/notes.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-suspicious-include): the text of passes/models, made by the Makefile.  */
static const char model_text[] =
#include "models.inc"
    ;
/* NOLINTEND(bugprone-suspicious-include) */

struct callee {
    bool looked_up, table_looked_up;
    /* At most one of these is set by the look-up.  */
    bool use_body;
    const struct flow_function *declared;
    const struct function_notes *notes;

    const struct flow_function *published, *translated_notes;
    const struct flow_table *table;
};

struct callees {
    struct flow_unit *unit;
    struct summary_imports *imports;
    struct export_data *export_data;
    struct string_table *models;
    /* By symbol.  */
    VECTOR(struct callee) known;
};

struct callees *callees_create(struct flow_unit *unit, struct summary_imports *imports,
                               struct export_data *export_data)
{
    struct callees *callees = POOL_NEW(unit->pool, struct callees, 1);
    *callees = (struct callees){unit, imports, export_data, string_table_create(), {0}};
    const char *cursor = model_text;
    struct flow_definition found;
    while (flow_next_definition(unit->pool, &cursor, model_text + sizeof model_text - 1, &found)) {
        struct flow_definition *model = POOL_NEW(unit->pool, struct flow_definition, 1);
        *model = found;
        string_table_put(callees->models, model->name, model);
    }
    return callees;
}

void callees_destroy(struct callees *callees)
{
    string_table_destroy(callees->models);
    VECTOR_FREE(callees->known);
}

static struct callee *record_of(struct callees *callees, const struct flow_symbol *symbol)
{
    while (callees->known.count <= symbol->index)
        VECTOR_ADD(callees->known);
    return &callees->known.items[symbol->index];
}

static struct callee *look_up(struct callees *callees, struct flow_symbol *symbol)
{
    struct callee *callee = record_of(callees, symbol);
    if (callee->looked_up)
        return callee;
    callee->looked_up = true;
    /* A private symbol has its unit's prefix after an at sign.  */
    const char *name = pool_string(callees->unit->pool, symbol->name, strcspn(symbol->name, "@"));
    const struct flow_definition *text = string_table_get(callees->models, name);
    const struct flow_function *model = text ? flow_parse_function(callees->unit, text) : NULL;
    bool own = symbol->body && !symbol->body->imported;
    if (model && model->overrides)
        callee->declared = model;
    else if (!own && callees->imports)
        callee->declared = summary_imports_function(callees->imports, symbol->name);
    if (!own && !callee->declared)
        callee->declared = model;
    callee->use_body = symbol->body && !callee->declared;
    if (!callee->declared && !callee->use_body && callees->export_data)
        callee->notes = export_data_notes(callees->export_data, symbol->name);
    return callee;
}

const struct flow_function *callees_summary(struct callees *callees, struct flow_symbol *symbol,
                                            const struct flow_call *call, enum reason *refusal)
{
    struct callee *callee = look_up(callees, symbol);
    if (callee->use_body) {
        /* Only an indirect call can reach a body that has not had its turn.  */
        if (!callee->published)
            *refusal = REASON_INDIRECT_CALL;
        return callee->published;
    }
    if (!callee->notes || callee->notes->parameter_count != call->signature.arguments)
        return callee->declared;
    /* The translation takes its slots from the call, so it serves only calls like that one.  */
    if (!callee->translated_notes ||
        callee->translated_notes->signature.words != call->signature.words)
        callee->translated_notes = translate_notes(callees->unit, symbol, callee->notes, call);
    return callee->translated_notes;
}

/* The func value of a top-level function F is the constant F..f, which holds only its code.  */
static const struct flow_table *func_value_table(struct flow_unit *unit, const char *name)
{
    size_t length = strlen(name);
    size_t suffix = strlen("..f");
    if (length <= suffix || strcmp(name + length - suffix, "..f") != 0)
        return NULL;
    struct flow_table *table = POOL_NEW(unit->pool, struct flow_table, 1);
    table->entries = POOL_NEW(unit->pool, struct flow_table_entry, 1);
    table->entries->value = flow_intern(unit, pool_string(unit->pool, name, length - suffix));
    table->count = 1;
    return table;
}

const struct flow_table *callees_table(struct callees *callees, struct flow_symbol *symbol)
{
    if (symbol->table)
        return symbol->table;
    struct callee *callee = record_of(callees, symbol);
    if (!callee->table_looked_up) {
        callee->table_looked_up = true;
        if (callees->imports)
            callee->table = summary_imports_table(callees->imports, symbol->name);
        if (!callee->table)
            callee->table = func_value_table(callees->unit, symbol->name);
    }
    return callee->table;
}

void callees_publish(struct callees *callees, const struct flow_function *summary)
{
    record_of(callees, summary->symbol)->published = summary;
}

bool callees_use_body(struct callees *callees, struct flow_symbol *symbol)
{
    return symbol->body && look_up(callees, symbol)->use_body;
}
