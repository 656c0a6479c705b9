/* Every structure of the analysis that can grow has its cap here.  Caps are counts, never times, so
   that output is reproducible.  Past a cap the answer is coarser and still sound.  */

#ifndef ESCAPE_LIMITS_H
#define ESCAPE_LIMITS_H

#include <stdint.h>

/* Fixed, because they shape data.  */
enum {
    /* Hidden arena parameters of one function.  Further objects share their holder's.  */
    GROUP_LIMIT = 4,
    /* Pointers of one value that are followed one by one.  A wider value is followed as a whole. */
    VALUE_WORD_LIMIT = 16,
    /* Objects of one function whose liveness in loops is computed.  Others last for the frame.  */
    LOOP_OBJECT_LIMIT = 256,
    /* Bytes of one object whose size is known.  */
    LARGEST_STACK_OBJECT = 64 * 1024,
    /* Bytes of an arena whose demand has no bound, and the most that its header takes.  */
    OPEN_ARENA_BYTES = 128 * 1024,
    ARENA_HEADER_BYTES = 32,
    /* Arenas of one frame.  Further loops share the frame's arena.  */
    ARENA_LIMIT = 6,
    /* Objects, and slices, of one function that are considered for moving as they leave.  */
    SINK_LIMIT = 32,
    STAGE_LIMIT = 4,
    /* For each of those: its appends, its variables, and the places where it moves.  */
    MOVE_LIMIT = 12,
    /* Words of a closure together with the variables that share its allocation.  */
    JOINT_WORD_LIMIT = 64,
    /* Steps of one explanation.  */
    TRACE_LIMIT = 64,
};

struct limits {
    /* Objects that one variable or field may point to.  Past it they all escape.  */
    uint32_t set_size;
    /* Fields of one object that are told apart.  The rest are one field.  */
    uint32_t fields;
    /* Functions that one call may reach through indirect calls.  The rest are unknown.  */
    uint32_t targets;
    /* Operations pasted into a function, and steps of its solution: a floor plus so many for each
       operation.  Past the first, callees are unknown; past the second, sets are cut to a quarter,
       and then everything escapes.  */
    uint32_t pasted_floor, pasted_ratio;
    uint32_t work_floor, work_ratio;
    /* A summary.  Past these it merges deep objects, and at last lets its arguments escape.  */
    uint32_t summary_nodes, summary_operations, summary_depth;
    /* Indirect calls that a summary leaves to its callers.  The rest are unknown.  */
    uint32_t pending_calls;
    /* Solutions of one recursive function.  Past it, its arguments escape.  */
    uint32_t rounds;
    /* Nesting of loops.  Deeper ones count as part of the loop around them.  */
    uint32_t loop_depth;
};

#define DEFAULT_LIMITS                                                                             \
    {                                                                                              \
        64, 48, 32, 20000, 24, 400000, 300, 64, 160, 5, 8, 12, 8                                   \
    }

#endif
