/* Counts of what a set's segments have, so that the set's summary can clear again as they change.
 */
#ifndef SEGCAST_SCENE_TRAITS_H
#define SEGCAST_SCENE_TRAITS_H

#include "index/set.h"

typedef struct sc_traits {
    uint32_t round, one_sided, moving, switched, seams, faces, heights;
    uint32_t named;           /* with an id other than SEGCAST_NONE */
    uint32_t low_id, high_id; /* while any is named; this range only widens */
    uint32_t in_layer[32];    /* but for the seams that no ray can meet or land within */
    uint32_t layers;          /* those that have any */
    uint32_t seam_layers;     /* at least the union of those seams' */
} sc_traits;

/* Count some of a set's places in or out. Motion is read only if the set `moves`. */
void sc_traits_add(sc_traits *traits, const sc_set *set, sc_range places);
void sc_traits_remove(sc_traits *traits, const sc_set *set, sc_range places);
/* Changes one segment's layers, and the set's summary with them. */
void sc_traits_relayer(sc_traits *traits, sc_set *set, uint32_t index, uint32_t layers);
/* Starts again from the whole set, and summarises it. */
void sc_traits_recount(sc_traits *traits, sc_set *set);

/* Writes what the set says of all its segments, and their range of ids. */
void sc_traits_summarise(const sc_traits *traits, sc_set *set);

static inline bool sc_is_switched(const sc_set *set, size_t index) {
    return ((set->flags[index] & SC_SWITCHED_OFF) != 0) | (set->layers[index] == 0);
}

#endif
