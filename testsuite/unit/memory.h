/* The interpreter's memory: real objects, each of which knows whether its place has been given up.
   It shares nothing with the analysis, and is what the analysis is judged by.  */

#ifndef ESCAPE_TEST_MEMORY_H
#define ESCAPE_TEST_MEMORY_H

#include "passes/flow.h"

enum { WORD_BYTES = 8, OBJECT_WORDS = 6, OBJECT_BYTES = OBJECT_WORDS * WORD_BYTES };

/* A slot or an arena.  It is never full, which is the hardest case.  */
struct region {
    uint32_t times_emptied;
    bool is_set_up;
};

/* An address in an object or in a symbol; nil if it has neither.  */
struct value {
    struct memory_object *object;
    const char *symbol;
    int64_t offset;
};

struct memory_object {
    struct value words[OBJECT_WORDS];
    /* Null on the heap.  The object is dead once its region has been emptied again.  */
    struct region *region;
    uint32_t born;
    /* For a slot or a variable: the frame, of which only the identity matters.  */
    const void *frame;
    /* Another goroutine could reach it.  */
    bool shared;
    bool inert, box;
    /* The epoch in which all that it reaches was last found to be alive.  */
    uint32_t verified;
    /* When and where it was made.  */
    uint32_t serial;
    const char *function;
    uint32_t call;
};

struct memory {
    struct pool *pool;
    uint64_t random;
    /* Counts the emptyings of all regions, from 1.  */
    uint32_t epoch;
    uint32_t objects_made;
    VECTOR(struct value) shared;
    /* The first thing that went wrong, or null.  */
    const char *fault;
};

struct memory_object *memory_allocate(struct memory *memory, struct region *region);
void memory_empty(struct memory *memory, struct region *region);
/* Copies OBJECT into REGION, and empties the region that it was in.  */
struct memory_object *memory_move(struct memory *memory, struct memory_object *object,
                                  struct region *region);

/* It is a fault if VALUE can reach a dead object.  */
void memory_use(struct memory *memory, struct value value);
/* It is a fault if VALUE can reach, now or later, an object that is not on the heap.  */
void memory_share(struct memory *memory, struct value value);
struct value memory_any_shared(struct memory *memory);

/* Outside an object there is no word: a load gives nil, and a store does nothing.  */
struct value *memory_word(struct value address);
struct value memory_load(struct memory *memory, struct value address);
void memory_store(struct memory *memory, struct value address, struct value value);
/* Picks one of the offsets.  */
struct value memory_displace(struct memory *memory, struct value value, struct flow_offset by);

#endif
