/* A summary in the making.  Its nodes are named by the path that leads to them, and adding a thing
   twice adds it once, so the draft of a recursive function only grows, and stops growing.  */

#ifndef ESCAPE_SUMMARY_DRAFT_H
#define ESCAPE_SUMMARY_DRAFT_H

#include "passes/flow.h"

/* A variable of the draft, which stands for every object of the graph that has its name.  */
struct draft_node {
    uint64_t name;
    /* The same for nodes that are likely to have one fate: those under one root, or under any
       results but errors.  */
    uint64_t kin;
    /* The node that it was first reached from, or NONE, and at which offsets.  */
    uint32_t parent;
    struct flow_offset at;
    uint32_t depth;
    /* It stands for everything below its parent, so offsets within it mean nothing.  */
    bool deep;
    /* The draft's object, if it is made here, or NONE.  */
    uint32_t object;
    uint32_t variable;
};

struct draft_call {
    uint64_t name;
    /* The variables for its code, then its arguments, then its results, follow from here.  */
    uint32_t first_variable;
};

struct summary_draft {
    struct flow_unit *unit;
    const struct flow_function *body;
    const struct limits *limits;
    struct flow_function *function;
    VECTOR(struct draft_node) nodes;
    VECTOR(struct draft_call) calls;
    /* Nodes further than this from a parameter or a result are merged.  */
    uint32_t depth;
    bool recursive;
    /* It has given up, and says that everything escapes.  */
    bool opaque;
    /* That, or it has merged nodes to fit.  */
    bool coarse;
    /* Since it was last published.  */
    bool changed;
};

struct summary_draft *draft_create(struct flow_unit *unit, const struct flow_function *body,
                                   const struct limits *limits, bool recursive);
void draft_destroy(struct summary_draft *draft);

bool draft_overflows(const struct summary_draft *draft);
/* Starts again with deeper merging, or when there is none left, gives up.  */
void draft_coarsen(struct summary_draft *draft);
void draft_give_up(struct summary_draft *draft);
/* A copy that will not change.  */
struct flow_function *draft_publish(struct summary_draft *draft);

/* The node of this name, which is added as given if it is new.  */
uint32_t draft_node(struct summary_draft *draft, struct draft_node node);
/* The node for what is reached from PARENT at those offsets.  KIND keeps apart what must not merge.
 */
uint32_t draft_child(struct summary_draft *draft, uint32_t parent, struct flow_offset at,
                     uint64_t kind);
/* Makes a node stand also for an object like MEMBER, which the function allocates.  */
void draft_make_fresh(struct summary_draft *draft, uint32_t index, struct flow_object member,
                      bool grouped);
/* The group of such a node, or NONE.  */
uint32_t draft_group(const struct summary_draft *draft, uint32_t index);
/* Makes one group of those of two such nodes, if they are kin.  */
void draft_join_groups(struct summary_draft *draft, uint32_t left, uint32_t right);
/* The pending call of this name, modelled on CALL, or null if there is no room for it.  */
const struct draft_call *draft_call(struct summary_draft *draft, uint64_t name,
                                    const struct flow_call *call);
/* Gives the operation if it is new, and otherwise null.  */
struct flow_operation *draft_add(struct summary_draft *draft, struct flow_operation operation);

#endif
