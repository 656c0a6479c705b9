/* Reports: the verdicts and the plan in the terms of the Go source, and the ways to write them.
   docs/reports.md describes each form.  */

#ifndef ESCAPE_REPORT_H
#define ESCAPE_REPORT_H

#include "passes/analysis.h"
#include "passes/report_census.h"

#include <stdio.h>

/* One step of a flow, in gc's terms: EXPRESSION moves the pointer into HOLDER.  */
struct report_step {
    struct flow_position at;
    const char *expression, *why, *holder;
    /* It reads through the pointer.  */
    bool loads;
};

struct report_flow {
    struct report_step *steps;
    uint32_t count;
};

struct report_site {
    /* Where its expression is, and the index of the position that its code has.  */
    struct flow_position at;
    uint32_t code_position;
    uint32_t id, function;
    /* The call of the body, or NONE.  */
    uint32_t call;
    enum site_kind kind;
    const char *expression;
    /* gc prints a verdict for such a site.  */
    bool known_to_gc;
    /* It is in a function that the compiler made, and has no source.  */
    bool generated;
    bool size_is_known;
    uint64_t size;
    /* Null if the front end needed no allocation.  */
    const struct verdict *verdict;
    /* With no verdict: it is read-only data.  */
    bool constant;
    /* Why it is, or without an arena would be, on the heap: a code, and words or null.  */
    enum reason reason;
    const char *cause;
    struct report_flow flow;
};

enum leak_kind { LEAK_NONE, LEAK_HEAP, LEAK_RESULT };

/* One thing that a function does with a parameter.  */
struct report_parameter {
    struct flow_position at;
    uint32_t function;
    const char *name;
    enum leak_kind leak;
    /* The loads between the parameter and what leaks.  */
    uint32_t level;
    /* LEAK_RESULT: its name.  */
    const char *result;
    /* LEAK_HEAP: it is only left where the caller can see it, and the caller may keep it local.  */
    bool caller_decides;
    enum reason reason;
    const char *cause;
    struct report_flow flow;
};

struct report_function {
    struct flow_position at;
    uint32_t function;
};

/* A `//escape:stack` comment that does not hold.  */
struct failed_assertion {
    struct flow_position at;
    const char *message;
    struct report_flow flow;
};

typedef VECTOR(struct failed_assertion) failure_vector;

struct report {
    const struct analysis *analysis;
    const struct census *census;
    struct pool *pool;
    struct source_files *sources;
    const char *package;
    /* All are sorted by position.  */
    VECTOR(struct report_site) sites;
    /* For JSON alone: each group of a callee's objects that a call leaves on the heap.  */
    VECTOR(struct report_site) heap_calls;
    VECTOR(struct report_parameter) parameters;
    /* Those whose summaries a limit has made coarser.  */
    VECTOR(struct report_function) coarse_functions;
};

struct report *report_create(const struct analysis *analysis, const struct census *census);
void report_destroy(struct report *report);

failure_vector report_check_assertions(const struct report *report);

/* LEVEL is that of gc's -m.  */
void report_messages(FILE *stream, const struct report *report, int level);
void report_dump(FILE *stream, const struct report *report, bool details);
void report_graph(FILE *stream, const struct report *report);
void report_json(FILE *stream, const struct report *report);
/* Creates DIRECTORY if need be, and replaces the unit's file there.  Sets errno if it fails.  */
bool report_json_file(const char *directory, const struct report *report);

#endif
