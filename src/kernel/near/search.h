/* What the steps of a proximity search share.
 *
 *   cull.h          takes probes down the indexes' trees to the grids that they reach
 *   broad_phase.h   walks a grid's leaves, and pairs probes with the segments that may be in reach
 *   wide.h          finds the leaves of a probe that reaches too far for that
 *   fetch.h         reads the pairs' segments, and filters them by mask
 *   narrow_phase.h  measures pairs
 *   nearest.h and overlaps.h run those. */
#ifndef SEGCAST_KERNEL_NEAR_SEARCH_H
#define SEGCAST_KERNEL_NEAR_SEARCH_H

#include "engine/near.h"
#include "kernel/near/lists.h"

enum { NEAR_PAIRS = 4096, NEAR_PAIR_ROOM = NEAR_PAIRS + 2 * SC_BLOCK };

typedef struct near_pairs {
    size_t count;
    uint32_t slot[NEAR_PAIR_ROOM], number[NEAR_PAIR_ROOM];
} near_pairs;

/* Probes on their way through one grid. */
typedef struct near_walk {
    /* By place in the list of slots: the centre and the reach, packed like a block. */
    uint32_t middle[SC_PROBE_ROOM], reach[SC_PROBE_ROOM];
    /* For those still walking, as in sc_leaves. Pairs of cells are packed like corners. */
    uint32_t place[SC_PROBE_ROOM], at[SC_PROBE_ROOM], last[SC_PROBE_ROOM];
    uint32_t next_row[SC_PROBE_ROOM], cell[SC_PROBE_ROOM];
} near_walk;

typedef struct near_search near_search;
struct near_search {
    const sc_world *world;
    const sc_probe_wave *wave;
    struct near_strip *strip; /* what the narrow phase works in */
    /* Takes the pairs when they are full. */
    void (*drain)(near_search *search);
    /* Takes a probe whose reach is more than `widest` of a grid's cells. */
    void (*take_wide)(near_search *search, const sc_set *set, const sc_grid *grid, uint32_t slot);
    float widest;
    /* If not NULL, by slot: the reach that has been searched. A thin grid may then cut a probe's
     * reach to the distance of the nearest segment in its own leaf, which is a guess. */
    float *searched;
    /* By slot: x and y as `a`; the reach that is being searched, and the probe's radius, as `b`. */
    sc_line circle[SC_PROBE_ROOM];
    uint32_t slots[SC_PROBE_ROOM];
    near_walk walk;
    near_pairs pairs;
};

/* A circle's reach is rounded up by this factor and this term, so that it takes in all whose
 * distance, as a float, is no more than was asked for. */
#define NEAR_ROUNDED_UP (1 + 0x1p-21F)
#define NEAR_LEAST_REACH 0x1p-124F

/* Sets the circles of a vector of slots. */
SC_INLINE void near_aim(near_search *search, size_t slot, vf reach) {
    const sc_probe_wave *wave = search->wave;
    reach = vf_fma(reach, vf_splat(NEAR_ROUNDED_UP), vf_splat(NEAR_LEAST_REACH));
    vf_store_lines(search->circle + slot,
                   (vf_line){vf_load(wave->x + slot), vf_load(wave->y + slot), reach,
                             vf_load(wave->radius + slot)});
}

/* Leaves room for NEAR_STAGED pairs more, and returns the place of the next. */
SC_INLINE size_t near_make_room(near_search *search) {
    if (SC_RARELY(search->pairs.count > NEAR_PAIRS - NEAR_STAGED)) {
        search->drain(search);
        search->pairs.count = 0;
    }
    return search->pairs.count;
}

/* The flat segments are numbered from here up to the world's `count`. */
SC_INLINE uint32_t near_first_flat(const sc_world *world) {
    return world->flat_count > 0 ? world->flat[0].first : world->count;
}

/* A bound on the round formula's error, as a share of a segment's largest coordinate. */
#define NEAR_ERROR 0x1p-40F

SC_INLINE sc_box near_padded(sc_box box) {
    return sc_box_around(box, sc_box_magnitude(box) * NEAR_ERROR);
}

#endif
