/* Blinds: for each bin, a tier beyond which the nearest walls hide everything. They drop most of a
 * large crowd for much less than it costs to sort it. */
#ifndef SEGCAST_KERNEL_SIGHT_BLINDS_H
#define SEGCAST_KERNEL_SIGHT_BLINDS_H

#include "kernel/sight/shadow.h"

enum { BLIND_COARSENESS = 1, BLINDS = GAZE_BINS >> BLIND_COARSENESS };

/* By wall: the bins that it wholly covers, and a tier that none of it lies beyond. */
typedef struct slats {
    SC_ALIGNED uint32_t first[SHADOWS];
    uint32_t end[SHADOWS];
    float tier[SHADOWS];
} slats;

SC_INLINE vi blind_edge(vf bearing, float shift) {
    const float middle = BLINDS * 0.5F;
    vf edge = vf_fma(bearing, vf_splat(middle), vf_splat(middle + shift));
    return vf_truncate(vf_min(vf_max(edge, vf_splat(0)), vf_splat(BLINDS)));
}

/* A wall that decides has a negative offset. No point of it is further off than both its ends. */
SC_INLINE void cut_slats(slats *to, pairings *list, const shadows *cast, size_t count) {
    const vf error = vf_splat(GAZE_ERROR);
    for (size_t i = 0; i < count; i += V_LANES) {
        vi first = blind_edge(vf_add(vf_load(cast->low + i), error), 1);
        vi end = vi_and(blind_edge(vf_sub(vf_load(cast->high + i), error), 0),
                        vf_lt(vf_load(cast->walls.offset + i), vf_splat(0)));
        vf size = vf_max(vf_taxicab((vf_point){vf_load(cast->ax + i), vf_load(cast->ay + i)}),
                         vf_taxicab((vf_point){vf_load(cast->bx + i), vf_load(cast->by + i)}));
        vi_store(to->first + i, first), vi_store(list->first + i, first);
        vi_store(to->end + i, end), vi_store(list->end + i, end);
        vf_store(to->tier + i, vf_from_int(tier_of(vf_fma(size, error, size))));
    }
}

SC_INLINE void lower_blinds(float *blinds, size_t i, const slats *walls, size_t wall) {
    vi bins = vi_counting(i);
    vi covered = vi_and_not(vi_gt(vi_splat(walls->end[wall]), bins),
                            vi_gt(vi_splat(walls->first[wall]), bins));
    vf tier = vf_select(covered, vf_splat(walls->tier[wall]), vf_splat(GAZE_TIERS));
    vf_store(blinds + i, vf_min(vf_load(blinds + i), tier));
}

static void hang_slats(float *blinds, const lighting *shared, const uint32_t *bunches,
                       size_t count) {
    const lighting light = *shared;
    shadows cast;
    pairings list;
    slats walls;
    for (size_t i = 0; i < count; i++) {
        load_bunch(&cast, i * SC_BUNCH, &light, bunches[i], false);
    }
    project_shadows(&cast, count * SC_BUNCH, &light, false);
    cut_slats(&walls, &list, &cast, count * SC_BUNCH);
    pair_shadows(&list, count * SC_BUNCH);
    for (size_t i = 0, length = list.length; i < length; i++) {
        const strands batch = strands_at(&list, length, i);
        SC_UNROLL
        for (size_t j = 0; j < STRANDS; j++) {
            lower_blinds(blinds, batch.pairing[j] & 0xFFFFU, &walls, batch.pairing[j] >> 16);
        }
    }
    for (size_t i = 0; i < list.long_count; i++) {
        const size_t wall = list.longs[i] >> 16, end = list.end[wall];
        for (size_t first = list.longs[i] & 0xFFFFU; first < end; first += V_LANES) {
            lower_blinds(blinds, first, &walls, wall);
        }
    }
}

SC_INLINE void drop_behind_blinds(sc_candidates *candidates, const float *blinds) {
    uint8_t lanes[SC_TILE_TARGETS / V_LANES];
    uint32_t *words = candidates->word;
    const size_t count = candidates->count;
    size_t vectors = 0;
    vi_store(words + count, vi_splat(0));
    for (size_t i = 0; i < count; i += V_LANES) {
        uint32_t bins[V_LANES];
        for (size_t lane = 0; lane < V_LANES; lane++) {
            bins[lane] = words[i + lane] >> (GAZE_BIN_SHIFT + BLIND_COARSENESS);
        }
        vi tier = vi_and(vi_shr(vi_load(words + i), GAZE_TIER_SHIFT), vi_splat(GAZE_TIERS - 1));
        lanes[vectors++] = (uint8_t)vi_bits(vf_le(vf_from_int(tier), vf_gather(blinds, bins)));
    }
    lanes[vectors - 1] &= (uint8_t)v_live(count - (vectors - 1) * V_LANES);
    candidates->count = pack_vectors(words, words, lanes, vectors);
}

/* For some candidates, and bunches of walls. */
static SC_NOINLINE void draw_blinds(sc_candidates *candidates, const lighting *light,
                                    const uint32_t *bunches, size_t count) {
    SC_ALIGNED float blinds[BLINDS];
    for (size_t i = 0; i < BLINDS; i += V_LANES) {
        vf_store(blinds + i, vf_splat(GAZE_TIERS));
    }
    for (size_t first = 0; first < count; first += SHADOW_BUNCHES) {
        hang_slats(blinds, light, bunches + first, sc_minz(count - first, SHADOW_BUNCHES));
    }
    drop_behind_blinds(candidates, blinds);
}

#endif
