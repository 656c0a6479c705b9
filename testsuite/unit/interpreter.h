/* Runs a flow-IR program with its plan applied, taking branches and indices at random.  */

#ifndef ESCAPE_TEST_INTERPRETER_H
#define ESCAPE_TEST_INTERPRETER_H

#include "testsuite/unit/flow_program.h"

/* What runs did, so that a test can tell that they were not idle.  */
struct run_counts {
    /* Objects by the placement of the call that made them.  */
    uint64_t in_slots, in_arenas, in_callers_arenas;
    uint64_t arenas_emptied_in_loops, devirtualised_calls, imported_clone_calls;
    uint64_t deferred_calls, removed_barriers, sunk_objects_moved, staged_arrays_moved;
};

/* Calls every function a few times.  Gives null, or the first fault, in the program's pool.  */
const char *interpret(const struct flow_program *program, uint64_t seed, struct run_counts *counts);

#endif
