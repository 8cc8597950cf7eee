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
#include "kernel/vector.h"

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
    /* Empties the pairs when they are full. */
    void (*drain)(near_search *search);
    /* Takes a probe whose reach is more than `widest` of a grid's cells. */
    void (*take_wide)(near_search *search, const sc_set *set, const sc_grid *grid, uint32_t slot);
    float widest;
    /* By slot: x and y as `a`; the reach that is being searched, and the probe's radius, as `b`. */
    sc_line circle[SC_PROBE_ROOM];
    uint32_t slots[SC_PROBE_ROOM];
    near_walk walk;
    near_pairs pairs;
};

/* Sets the circles of a vector of slots. The reach is rounded up, so that it takes in all whose
 * distance, as a float, is no more than was asked for. */
SC_INLINE void near_aim(near_search *search, size_t slot, vf reach) {
    const sc_probe_wave *wave = search->wave;
    reach = vf_fma(reach, vf_splat(1 + 0x1p-21F), vf_splat(0x1p-124F));
    vf_store_lines(search->circle + slot,
                   (vf_line){vf_load(wave->x + slot), vf_load(wave->y + slot), reach,
                             vf_load(wave->radius + slot)});
}

/* Appends the chosen lanes to a list, and returns its new length. */
SC_INLINE size_t near_append(uint32_t *list, size_t count, vi values, lane_mask chosen) {
    vi_store(list + count, vi_pack(values, v_packing_of(chosen)));
    return count + sc_lane_counts[chosen];
}

/* Appends a block's members. Spare lanes come last and are alike, so all but one are left out. */
SC_INLINE size_t near_append_members(uint32_t *list, size_t count, const uint32_t *members) {
    const uint32_t last = members[SC_BLOCK - 1];
    SC_UNROLL
    for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES) {
        vi some = vi_load(members + lane);
        count = near_append(list, count, some, vi_bits(vi_eq(some, vi_splat(last))) ^ V_ALL);
    }
    list[count] = last;
    return count + 1;
}

/* Fills up the last vector of a list that is not empty, with repeats. */
SC_INLINE void near_pad(uint32_t *list, size_t count) {
    vi_store(list + count, vi_splat(list[count - 1]));
}

/* Drains the `count` pairs if there is no room for a block more. Returns how many there then are.
 */
SC_INLINE size_t near_make_room(near_search *search, size_t count) {
    if (SC_RARELY(count >= NEAR_PAIRS)) {
        search->pairs.count = count;
        search->drain(search);
        return 0;
    }
    return count;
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
