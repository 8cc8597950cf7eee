/* The peers that were found at build time. */
#ifndef BENCH_REGISTRY_H
#define BENCH_REGISTRY_H

#include "harness/settings.h"
#include "peers/peer.h"

/* NULL if that peer was not built in, or the command line leaves it out. */
const peer *registry_find(const settings *chosen, const char *name);
/* Names those that take part, with their versions. Exits if --peer names one that cannot. */
void registry_describe(const settings *chosen, char *text, size_t size);

#endif
