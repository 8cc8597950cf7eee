/* Casts in which a bullet's own state decides which contacts count. */
#ifndef SEGCAST_QUERY_FLY_SIEVE_H
#define SEGCAST_QUERY_FLY_SIEVE_H

#include "engine/wave.h"

typedef bool (*sc_sieve)(const void *user, size_t slot, const sc_segment *segment);

/* Finds each ray's first contact among those that `counts` accepts. */
void sc_cast_sieved(const sc_world *world, sc_wave *wave, sc_sieve counts, const void *user);

#endif
