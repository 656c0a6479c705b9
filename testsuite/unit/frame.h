/* The interpreter's frames, and what a plan does in them.  */

#ifndef ESCAPE_TEST_FRAME_H
#define ESCAPE_TEST_FRAME_H

#include "testsuite/unit/interpreter.h"
#include "testsuite/unit/memory.h"

enum { SLOT_LIMIT = 8 };

struct machine {
    const struct flow_program *program;
    struct memory memory;
    struct run_counts *counts;
    int steps_left, depth;
};

struct slots {
    struct {
        uint32_t slot;
        struct value value;
    } items[SLOT_LIMIT];
    uint32_t count;
};

/* What passes between a caller and a callee.  */
struct transfer {
    struct slots arguments, results;
    struct region *arenas[GROUP_LIMIT];
    const struct flow_call *call;
};

struct deferred {
    struct value record, code, argument;
};

/* An operation that has run, and the first object that it may have made.  */
struct making {
    const struct flow_operation *operation;
    uint32_t first_serial;
};

struct frame {
    struct machine *machine;
    const struct analysis *analysis;
    const struct function_analysis *plan;
    struct transfer *transfer;
    struct value *variables;
    /* One for each arena of the plan, and then one for each call.  */
    struct region *regions;
    /* For each call, the last object that it put in its slot.  */
    struct memory_object **latest;
    VECTOR(struct deferred) deferred;
    const struct graph *graph;
    VECTOR(struct making) makings;
};

void frame_fault(struct frame *frame, const char *problem);

/* Sets up and empties arenas, and moves what is about to leave the frame.  */
void frame_enter_block(struct frame *frame, uint32_t block);
/* Fills in TRANSFER's arenas for a call of TARGET.  */
void frame_pass_arenas(struct frame *frame, const struct allocation *allocation, const char *target,
                       struct transfer *transfer);
/* The object that a call of the runtime makes.  */
struct value frame_allocate(struct frame *frame, const struct transfer *transfer);
void frame_store_barrier(struct frame *frame, uint32_t barrier, struct value address);

#endif
