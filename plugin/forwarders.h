/* A function whose arenas fit in spare argument registers needs no second copy of its body.  Its
   own symbol becomes a forwarder, which clears those registers and jumps to the clone.  */

#ifndef ESCAPE_FORWARDERS_H
#define ESCAPE_FORWARDERS_H

#include "plugin/support_code.h"

/* How many arenas a forwarder could pass for this function, which must be the current one.  */
uint32_t count_spare_registers(tree function);

void make_forwarder(support_code &support, cgraph_node *original, cgraph_node *clone,
                    uint32_t arenas);

#endif
