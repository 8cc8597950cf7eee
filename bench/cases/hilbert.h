#ifndef BENCH_HILBERT_H
#define BENCH_HILBERT_H

#include "harness/support.h"

/* The agents' indices, in their order along a Hilbert curve. Their columns are packed. */
const uint32_t *hilbert_order(scope *owner, const segcast_agents *agents);

#endif
