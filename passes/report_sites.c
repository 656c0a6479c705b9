/* Makes a record for each allocating call of a body, and for each site that the front end needed no
   call for, and finds its expression.  Without source, a site is described by its type.  */

#include "passes/report_names.h"
#include "passes/report_parts.h"
#include "passes/report_words.h"
#include "passes/source_expressions.h"
#include "passes/source_text.h"

#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

/* A site on its way to having an expression.  */
struct subject {
    struct report *report;
    struct report_site site;
    /* Null where the source has none.  */
    const struct token *token;
    /* The symbol that is called, or "".  */
    const char *callee;
    const char *variable_name, *type_name;
    bool in_interface;
    struct operand_clues operand;
};

/* These all tell whether they found an expression.  */

static bool name_as(struct subject *self, const struct syntax *node, const char *text)
{
    if (!node)
        return false;
    self->site.at = node->first->at;
    self->site.expression = text ? text : source_text(self->report->pool, node);
    return true;
}

static bool name_variable(struct subject *self)
{
    const struct token *name = source_receiver(self->token) ?: self->token;
    /* Both variables of a range clause are placed at the first.  */
    if (name && self->variable_name && token_is(name + 1, ",") &&
        !token_is(name, self->variable_name) && token_is(name + 2, self->variable_name))
        name += 2;
    bool in_source = name && name->kind == TOKEN_NAME && name->owner->kind == SYNTAX_NAME;
    self->site.kind = SITE_VARIABLE;
    if (self->variable_name)
        self->site.expression = self->variable_name;
    else if (in_source)
        self->site.expression = pool_string(self->report->pool, name->text, name->length);
    if (in_source)
        self->site.at = name->at;
    return self->site.expression != NULL;
}

/* A descriptor's name has the package's path between tabs, before the package's name.  */
static const char *type_text(const struct subject *self)
{
    if (!self->type_name)
        return "T";
    char *text = pool_string(self->report->pool, self->type_name, strlen(self->type_name));
    for (char *open, *close; (open = strchr(text, '\t')) && (close = strchr(open + 1, '\t'));) {
        const char *prefix = self->report->analysis->unit->prefix;
        size_t length = (size_t)(close - open - 1);
        bool own = strlen(prefix) == length && strncmp(open + 1, prefix, length) == 0;
        const char *rest = own && strchr(close, '.') ? strchr(close, '.') + 1 : close + 1;
        memmove(open, rest, strlen(rest) + 1);
    }
    return text;
}

static bool is_declared_name(const struct syntax *node)
{
    return node->kind == SYNTAX_NAME && node->parent &&
           (node->parent->kind == SYNTAX_FIELDS ||
            (node->parent->kind == SYNTAX_STATEMENT && node->first <= node->parent->pivot));
}

static bool name_object(struct subject *self, const struct syntax *node)
{
    struct pool *pool = self->report->pool;
    if (syntax_calls(node, "new") ||
        (node->kind == SYNTAX_UNARY && node->child && node->child->kind == SYNTAX_COMPOSITE))
        return name_as(self, node, NULL);
    if (node->kind == SYNTAX_COMPOSITE && node->first == node->pivot)
        return name_as(self, node,
                       pool_format(pool, "&%s%s", type_text(self), source_text(pool, node)));
    if (is_declared_name(node) || (node->kind == SYNTAX_FUNCTION && !node->parent))
        return name_variable(self);
    if (node->kind == SYNTAX_FUNCTION || token_is(self->token, ".")) {
        self->site.kind = SITE_CLOSURE;
        return name_as(self, self->token->owner, NULL);
    }
    if (node->kind == SYNTAX_CALL && self->in_interface) {
        self->site.kind = SITE_BOX;
        return name_as(self, node, NULL);
    }
    if (!token_is_among(self->token, " go defer ") || !self->site.verdict)
        return false;
    bool deferred = token_is(self->token, "defer");
    self->site.kind = deferred ? SITE_DEFER : SITE_CLOSURE;
    self->site.known_to_gc = false;
    return name_as(self, node,
                   deferred ? "the deferred call's argument list"
                            : "the goroutine's argument list");
}

static bool name_array(struct subject *self, const struct syntax *node)
{
    if (is_declared_name(node))
        return name_variable(self);
    if (syntax_calls(node, "make"))
        self->site.kind = SITE_MAKE_SLICE;
    else if (node->kind == SYNTAX_CALL && node->child->kind != SYNTAX_TYPE &&
             !syntax_calls(node, "new"))
        return name_as(self, node, "... argument");
    return (node->kind == SYNTAX_CALL || node->kind == SYNTAX_COMPOSITE) ? name_as(self, node, NULL)
                                                                         : name_object(self, node);
}

static bool name_string(struct subject *self, const struct syntax *node)
{
    /* A string that is at once converted to a slice is placed at that conversion.  */
    if (node->kind == SYNTAX_CALL && token_is(node->first, "[") &&
        !strstr(self->callee, ".stringto"))
        node = node->last_child;
    if (strcmp(self->callee, "runtime.concatstrings") != 0)
        return node->kind == SYNTAX_CALL && name_as(self, node, NULL);
    const struct syntax *sum = source_concatenation(self->token);
    if (!sum || sum->kind == SYNTAX_BINARY)
        return name_as(self, sum, NULL);
    struct pool *pool = self->report->pool;
    return name_as(self, sum,
                   pool_format(pool, "%s + %s", source_text(pool, sum->child),
                               source_text(pool, sum->last_child)));
}

static bool name_from_source(struct subject *self)
{
    const struct syntax *node = source_head(self->token);
    if (self->site.kind == SITE_VARIABLE)
        return name_variable(self);
    if (!node)
        return false;
    switch (self->site.kind) {
    case SITE_NEW:
        return name_object(self, node);
    case SITE_SLICE_LITERAL:
        return name_array(self, node);
    case SITE_STRING:
        return name_string(self, node);
    case SITE_BOX:
        node = source_boxed_operand(self->report->sources, self->token, &self->operand,
                                    position_at(self->report, self->operand.position),
                                    self->site.constant);
        return name_as(self, node, NULL);
    case SITE_CLOSURE:
        return name_as(self, self->token->owner, NULL);
    case SITE_DEFER:
        return false;
    default:
        return (node->kind == SYNTAX_CALL || node->kind == SYNTAX_COMPOSITE) &&
               name_as(self, node, NULL);
    }
}

static const char *describe_by_type(const struct subject *self)
{
    struct pool *pool = self->report->pool;
    const char *type = type_text(self);
    switch (self->site.kind) {
    case SITE_CALL:
        return pool_format(pool, "%s(...)", function_name(pool, self->callee) ?: "func");
    case SITE_BOX:
        return self->operand.variable ?: pool_format(pool, "%s(...)", type);
    case SITE_CLOSURE:
        return "func literal";
    case SITE_SLICE_LITERAL:
        return pool_format(pool, "[%s{...}", strchr(type, ']') ?: "]T");
    case SITE_MAKE_SLICE:
        return pool_format(pool, "make([]%s, ...)", type);
    case SITE_APPEND:
        return "append(...)";
    case SITE_STRING:
        return "string(...)";
    case SITE_MAP:
    case SITE_CHANNEL:
        return pool_format(pool, "make(%s)", type);
    case SITE_DEFER:
        return "the deferred call's record";
    default:
        return pool_format(pool, "new(%s)", type);
    }
}

/* Only the source tells a front end's allocation from its other temporaries.  */
static bool find_expression(struct subject *self)
{
    struct report_site *site = &self->site;
    site->at = position_at(self->report, site->code_position);
    site->known_to_gc =
        site->kind != SITE_CALL && site->kind != SITE_DEFER && site->kind != SITE_CHANNEL;
    site->generated = !site->at.line ||
                      !function_name(self->report->pool, symbol_of(self->report, site->function));
    self->token = source_token_at(self->report->sources, site->at);
    if (!site->verdict && site->generated)
        return false;
    if (name_from_source(self))
        return true;
    /* A call with no source of its own is a wrapper's, or an initialiser's.  */
    site->generated |= site->kind == SITE_CALL && self->token;
    site->expression = describe_by_type(self);
    return site->verdict || site->kind == SITE_BOX || site->kind == SITE_CLOSURE;
}

static struct report_site with_verdict(struct subject subject, const struct verdict *verdict)
{
    struct report *report = subject.report;
    struct report_site *site = &subject.site;
    site->verdict = verdict;
    find_expression(&subject);
    site->reason = verdict->reason;
    if (site->reason == REASON_NONE && verdict->placement == PLACEMENT_HEAP)
        site->reason = REASON_RUNTIME;
    site->cause = cause_text(report->pool, site->reason, verdict->detail);
    site->flow = report_flow_of(report, verdict->trace, site);
    return *site;
}

static struct subject subject_of(struct report *report, uint32_t function, uint32_t number,
                                 const struct census_site *counted)
{
    const char *name = symbol_of(report, function);
    return (struct subject){
        .report = report,
        .site = {.code_position = counted->position,
                 .id = (uint32_t)flow_hash(flow_hash_text(name, strlen(name)), number),
                 .function = function,
                 .call = counted->call,
                 .kind = counted->kind,
                 .size_is_known = !counted->constant,
                 .size = counted->size,
                 .constant = counted->constant},
        .callee = "",
        .variable_name = counted->variable_name,
        .type_name = counted->type_name,
        .in_interface = counted->in_interface,
        .operand = counted->operand,
    };
}

/* A callee's heap objects are reported where it makes them, unless an assertion asks here.  */
static bool is_worth_a_record(const struct subject *subject, const struct allocation *allocation,
                              uint32_t group)
{
    const struct verdict *verdict = &allocation->verdicts[group];
    EACH_GROUP (earlier, allocation->summary->entry.groups & ((1U << group) - 1))
        if (allocation->verdicts[earlier].placement == verdict->placement)
            return false;
    return subject->site.kind != SITE_CALL || verdict->placement != PLACEMENT_HEAP ||
           source_line_has_directive(subject->report->sources,
                                     position_at(subject->report, subject->site.code_position));
}

/* COUNTED and ALLOCATION may be null.  */
static void add_call(struct report *report, uint32_t function, uint32_t index,
                     const struct census_site *counted, const struct allocation *allocation)
{
    static const struct verdict by_runtime = {.reason = REASON_RUNTIME};
    static const struct verdict past_limit = {.reason = REASON_LIMIT};
    const struct flow_call *call = &report->analysis->functions[function].body->calls.items[index];
    struct census_site plain = {.kind = call->site.kind,
                                .call = index,
                                .position = call->position,
                                .variable_name = call->site.variable_name,
                                .operand.from_end = NONE};
    struct subject subject = subject_of(report, function, index, counted ? counted : &plain);
    subject.callee = (allocation ? allocation->callee : call->callee)->name;
    subject.type_name = call->site.type_name ?: subject.type_name;
    subject.site.size_is_known = call->site.size_is_known;
    subject.site.size = call->site.size;
    if (!allocation) {
        VECTOR_PUSH(
            report->sites,
            with_verdict(subject, call->site.kind == SITE_CHANNEL ? &by_runtime : &past_limit));
        return;
    }
    subject.site.id = allocation->id;
    EACH_GROUP (group, allocation->summary->entry.groups) {
        const struct verdict *verdict = &allocation->verdicts[group];
        if (is_worth_a_record(&subject, allocation, group))
            VECTOR_PUSH(report->sites, with_verdict(subject, verdict));
        if (report->analysis->settings->json_directory && subject.site.kind == SITE_CALL &&
            verdict->placement == PLACEMENT_HEAP && verdict->reason != REASON_NONE)
            VECTOR_PUSH(report->heap_calls, with_verdict(subject, verdict));
    }
}

void report_add_sites(struct report *report, uint32_t function)
{
    const struct function_analysis *analysed = &report->analysis->functions[function];
    uint32_t call_count = analysed->body->calls.count;
    uint32_t number = call_count;
    const struct census_site **counted = XCNEWVEC(const struct census_site *, call_count);
    const struct allocation **allocations = XCNEWVEC(const struct allocation *, call_count);
    VECTOR_EACH (site, report->census->functions[function].sites) {
        struct subject subject = subject_of(report, function, number++, site);
        if (site->call != NONE)
            counted[site->call] = site;
        else if (find_expression(&subject))
            VECTOR_PUSH(report->sites, subject.site);
    }
    VECTOR_EACH (allocation, analysed->allocations)
        allocations[allocation->call] = allocation;
    for (uint32_t call = 0; call < call_count; call++)
        if (allocations[call] || analysed->body->calls.items[call].site.kind != SITE_CALL)
            add_call(report, function, call, counted[call], allocations[call]);
    free(counted);
    free(allocations);
}
