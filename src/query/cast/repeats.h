/* One contact per collidable. */
#ifndef SEGCAST_QUERY_CAST_REPEATS_H
#define SEGCAST_QUERY_CAST_REPEATS_H

#include "query/cast/collector.h"

enum { SC_ID_GROUP_BITS = 14, SC_ID_GROUPS = 1 << SC_ID_GROUP_BITS };

/* The ids that a ray met in the earlier parts of its list: a hash table of groups of 32 in a row.
 */
typedef struct sc_met_ids {
    size_t used;
    bool partial; /* some found no room */
    struct sc_id_group {
        uint32_t number, bits; /* empty if it has no bits */
    } groups[SC_ID_GROUPS];
} sc_met_ids;

/* Drops from a ray's list each contact whose collidable comes earlier in it, and returns how many
 * are left. */
size_t sc_drop_repeats(sc_collector *collector, size_t slot);

void sc_forget_ids(sc_met_ids *met);
/* The same for a part of a list that goes on from the collector's `after`, whose wave holds this
 * ray alone. If `met` is partial, the ray may be cast again. */
size_t sc_drop_repeats_since(sc_collector *collector, sc_met_ids *met);

#endif
