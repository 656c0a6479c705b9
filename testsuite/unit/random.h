/* Seeded random numbers, the same on every machine.  */

#ifndef ESCAPE_TEST_RANDOM_H
#define ESCAPE_TEST_RANDOM_H

#include "passes/flow.h"

#include <stdlib.h>

static inline uint32_t random_below(uint64_t *state, uint32_t bound)
{
    *state += 1;
    return (uint32_t)(flow_hash(*state, 0) >> 24) % bound;
}

static inline bool one_in(uint64_t *state, uint32_t odds)
{
    return random_below(state, odds) == 0;
}

/* States that are far apart, so that no two seeds share a run of numbers.  */
static inline uint64_t random_state(uint64_t seed)
{
    return flow_hash(seed, 1);
}

/* The seeds of a randomised test: ESCAPE_SEED is the first, and ESCAPE_SCALE multiplies COUNT.  */
struct seeds {
    uint64_t first, end;
};

static inline struct seeds chosen_seeds(uint32_t count)
{
    const char *seed = getenv("ESCAPE_SEED");
    const char *scale = getenv("ESCAPE_SCALE");
    uint64_t first = seed ? strtoull(seed, NULL, 10) : 0;
    return (struct seeds){first, first + count * (scale ? strtoull(scale, NULL, 10) : 1)};
}

#endif
