/* The descriptor of a closure together with the variables that share its allocation.  */

#ifndef ESCAPE_JOINT_TYPES_H
#define ESCAPE_JOINT_TYPES_H

#include "plugin/gcc.h"

/* A bit for each word of TYPE that the collector must follow.  It has at most JOINT_WORD_LIMIT.  */
uint64_t pointer_mask(tree type);

/* The address of a descriptor that has only what the allocator reads.  */
tree make_joint_descriptor(uint64_t size, uint64_t mask);

#endif
