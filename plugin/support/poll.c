/* gccgo stops a goroutine for the collector only where it allocates or communicates, so code that
   has lost an allocation must offer the chance in its place.  */

#include "plugin/support/support.h"

enum { POLL_INTERVAL = 1024 };

bool try_send(void *channel, void *element) RUNTIME("selectnbsend");

__thread int32_t poll_countdown;

void poll_now(void)
{
    poll_countdown = POLL_INTERVAL;
    /* On a nil channel this does nothing but run the runtime's own guarded check.  */
    try_send(NULL, NULL);
}
