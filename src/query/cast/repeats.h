/* One contact per collidable. */
#ifndef SEGCAST_QUERY_CAST_REPEATS_H
#define SEGCAST_QUERY_CAST_REPEATS_H

#include "query/cast/collector.h"

enum { SC_OWN_ID_GROUPS = 1 << 14 };

/* Of 32 ids in a row. It is empty if it has no bits. */
typedef struct sc_id_group {
    uint32_t number, bits;
} sc_id_group;

/* The ids that a ray met in the earlier parts of its list, in a hash table. If that outgrows `own`
 * it moves to a loan, unless the query has a workspace. */
typedef struct sc_met_ids {
    sc_id_group *groups;
    size_t size, used;
    bool partial; /* some found no room */
    bool may_borrow;
    sc_loan loan;
    sc_id_group own[SC_OWN_ID_GROUPS];
} sc_met_ids;

/* Drops from a ray's list each contact whose collidable comes earlier in it, and returns how many
 * are left. */
size_t sc_drop_repeats(sc_collector *collector, size_t slot);

void sc_open_met_ids(sc_met_ids *met, const segcast_query_options *options);
void sc_close_met_ids(const sc_met_ids *met);
/* sc_drop_repeats for a part of a list that goes on from the collector's `after`, whose wave holds
 * this ray alone. If `met` is partial, the ray may be cast again. */
size_t sc_drop_repeats_since(sc_collector *collector, sc_met_ids *met);

#endif
