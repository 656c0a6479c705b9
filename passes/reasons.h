/* Why an object is on the heap.  The codes are stable: summaries and JSON reports store them.  */

#ifndef ESCAPE_REASONS_H
#define ESCAPE_REASONS_H

#include <stdbool.h>

#define EACH_REASON(X)                                                                             \
    X(NONE, "none", "no reason")                                                                   \
    X(GLOBAL, "global", "stored in a package variable or in memory that has escaped")              \
    X(GOROUTINE, "goroutine", "handed to another goroutine")                                       \
    X(CHANNEL, "channel", "sent on a channel")                                                     \
    X(PANIC, "panic", "used as a panic value")                                                     \
    X(INTEGER, "integer", "converted to an integer or viewed as bytes")                            \
    X(UNKNOWN_CALLEE, "unknown-callee", "passed to an unknown callee")                             \
    X(INDIRECT_CALL, "indirect-call", "passed to an indirect call whose target is not known")      \
    X(NOTE, "note", "passed to an imported function whose note lets it escape")                    \
    X(FORMATTED, "formatted", "formatted by fmt, which may call its methods")                      \
    X(RETURNED, "returned", "returned to a caller that has no arena for it")                       \
    X(PARAMETER, "parameter", "stored through a parameter by a call that has no arena for it")     \
    X(MIXED_FATES, "mixed-fates", "allocated together with objects of another lifetime")           \
    X(RETENTION, "retention", "replaced in a loop, after which it would keep its garbage alive")   \
    X(TOO_LARGE, "too-large", "too large for stack")                                               \
    X(ZERO_SIZE, "zero-size", "of size zero, which costs no allocation")                           \
    X(FRAME_BUDGET, "frame-budget", "over the frame budget")                                       \
    X(FIXED_FRAME, "fixed-frame", "in a function whose frame must not change")                     \
    X(RUNTIME, "runtime", "always allocated by the runtime")                                       \
    X(UNSUPPORTED, "unsupported", "used by a construct that the analysis does not understand")     \
    X(LIMIT, "limit", "analysis limit")                                                            \
    X(BISECT, "bisect", "outside the bisect range")

enum reason {
#define X(name, code, text) REASON_##name,
    EACH_REASON(X)
#undef X
        REASON_COUNT
};

const char *reason_code(enum reason reason);
const char *reason_text(enum reason reason);
bool reason_from_code(const char *code, enum reason *reason);

#endif
