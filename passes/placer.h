/* The budgets of one frame, while its objects are placed.

   A fixed frame is paid for by every activation, however deep the recursion, so it may grow only a
   little.  Anything more is taken at run time, and only while the stack has plenty of room.  */

#ifndef ESCAPE_PLACER_H
#define ESCAPE_PLACER_H

#include "passes/analysis.h"

enum {
    /* Fixed growth, for a function that cannot be active twice on a stack, and for one that can. */
    FIXED_BUDGET = 1024,
    REENTRANT_BUDGET = 128,
    /* A demand for bytes that has no bound.  */
    UNBOUNDED = 1 << 30,
};

struct placer {
    const struct analysis *analysis;
    struct function_analysis *function;
    const struct control_flow *flow;
    uint32_t fixed_left, total_left;
};

static inline uint32_t smaller(uint32_t left, uint32_t right)
{
    return left < right ? left : right;
}

static inline uint32_t round_up(uint64_t bytes)
{
    return bytes >= UNBOUNDED ? UNBOUNDED : (uint32_t)(bytes + 7) & ~7U;
}

static inline void take_fixed(struct placer *self, uint32_t bytes)
{
    self->fixed_left -= bytes;
    self->total_left -= bytes;
    self->function->fixed_growth += bytes;
}

static inline void mark_sunk(struct verdict *verdict)
{
    if (verdict->placement == PLACEMENT_HEAP)
        verdict->placement = PLACEMENT_SUNK;
}

/* placement.c */
bool can_change(const struct placer *self, uint32_t allocation);
/* What a call takes from an arena that is emptied at the header LOOP, or never.  */
uint32_t demand_of(const struct placer *self, const struct allocation *allocation, uint32_t group,
                   uint32_t loop);
void send_to_heap(struct verdict *verdict, enum reason reason);

/* place_slots.c */
void place_slots(struct placer *self);
/* Comes after the arenas are placed.  */
void finish_slots(struct placer *self);

/* place_arenas.c */
void place_arenas(struct placer *self);

#endif
