/* One contact per collidable. */
#ifndef SEGCAST_QUERY_CAST_REPEATS_H
#define SEGCAST_QUERY_CAST_REPEATS_H

#include "query/cast/collector.h"

/* A prime, so that ids with a common factor still spread over the bits. */
enum { SC_ID_BITS = 65521 };

/* The ids that a ray met in the earlier parts of its list, modulo SC_ID_BITS. That is exact while
 * their range is no wider. */
typedef struct sc_met_ids {
    uint32_t low, high;
    uint8_t bits[SC_ID_BITS / 8 + 1];
} sc_met_ids;

/* Drops from a ray's list each contact whose collidable comes earlier in it, and returns how many
 * are left. */
size_t sc_drop_repeats(sc_collector *collector, size_t slot);

void sc_forget_ids(sc_met_ids *met);
/* The same for a part of a list that goes on from the collector's `after`, whose wave holds this
 * ray alone. If `met` is not exact, the ray may be cast again. */
size_t sc_drop_repeats_since(sc_collector *collector, sc_met_ids *met);

#endif
