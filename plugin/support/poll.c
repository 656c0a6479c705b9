/* gccgo stops a goroutine for the collector only where it allocates or communicates, so code that
   has lost an allocation must offer the chance in its place.    */

#include "plugin/support/support.h"

enum {

    /* A stack keeps every page that it has ever touched, so goroutines share this much.  */
    ELASTIC_BYTES = 8 << 20,
    SMALLEST_ELASTIC_LIMIT = 256,
};

extern volatile uintptr_t goroutine_count RUNTIME("allglen");

uintptr_t elastic_limit = ELASTIC_BYTES;

bool try_send(void *channel, void *element) RUNTIME("selectnbsend");

__thread int32_t poll_countdown;

void poll_now(void)
{
    poll_countdown = barriers_enabled ? MARKING_POLL_INTERVAL : POLL_INTERVAL;
    uintptr_t limit = SMALLEST_ELASTIC_LIMIT + ELASTIC_BYTES / (goroutine_count + 1);
    if (limit != __atomic_load_n(&elastic_limit, __ATOMIC_RELAXED))
        __atomic_store_n(&elastic_limit, limit, __ATOMIC_RELAXED);
    /* On a nil channel this does nothing but run the runtime's own guarded check.  */
    try_send(NULL, NULL);
}
