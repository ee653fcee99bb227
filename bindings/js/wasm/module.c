/* Gives the bridge a host that JavaScript supplies. The linker exports the bridge's other functions. */
#include "bridge.h"

#include <time.h>

__attribute__((import_module("unshade"), import_name("host"))) bridge_host javascript_host;
__attribute__((export_name("create_call"))) bridge_call *create_call(uint32_t random);

static uint32_t seed;

bridge_call *create_call(uint32_t random) {
    seed = random;
    return bridge_create(javascript_host);
}

/* The library reads the clock only to seed its hash tables. A random number does that better, at no cost. */
time_t time(time_t *copy) {
    return copy ? *copy = seed : seed;
}
