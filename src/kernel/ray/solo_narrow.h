/* The narrow phase for one ray and the lanes of one block. */
#ifndef SEGCAST_KERNEL_RAY_SOLO_NARROW_H
#define SEGCAST_KERNEL_RAY_SOLO_NARROW_H

#include "index/block.h"
#include "kernel/ray/narrow_phase.h"

SC_INLINE void add_lanes(caster *cast, const uint32_t *members, lane_mask lanes, uint32_t slot) {
    if (SC_RARELY(cast->pair_count + SC_BLOCK > cast->most_pairs)) {
        narrow_phase(cast);
    }
    size_t pair = cast->pair_count;
    for (; lanes != 0; lanes &= lanes - 1, pair++) {
        cast->slot[pair] = slot;
        cast->member[pair] = members[sc_lowest_bit(lanes)];
    }
    cast->pair_count = pair;
}

static SC_NOINLINE void narrow_lanes(caster *cast, const uint32_t *members, lane_mask lanes,
                                     uint32_t slot) {
    add_lanes(cast, members, lanes, slot);
    narrow_phase(cast);
}

SC_INLINE bool all_count(const caster *cast) {
    return !cast->wave->filtered && !cast->set->hidden;
}

/* Whether a ray's filters let a segment count. */
SC_INLINE bool member_counts(const sc_wave *wave, const sc_set *set, uint32_t slot,
                             uint32_t member) {
    const uint32_t flags = set->hidden ? set->flags[member] : 0;
    if (!wave->filtered) {
        return sc_counts(SEGCAST_ALL_LAYERS, SEGCAST_NONE, SEGCAST_NONE, set->layers[member],
                         SEGCAST_NONE, flags);
    }
    const uint32_t id = set->low_id <= set->high_id ? sc_set_id(set, member) : SEGCAST_NONE;
    return sc_counts(wave->mask[slot], wave->ignore[slot], wave->ignore2[slot], set->layers[member],
                     id, flags);
}

SC_INLINE lane_mask lanes_that_count(const caster *cast, const uint32_t *members, lane_mask lanes,
                                     uint32_t slot) {
    if (all_count(cast)) {
        return lanes;
    }
    lane_mask counting = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes);
        counting |= (lane_mask)member_counts(cast->wave, cast->set, slot, members[lane]) << lane;
    }
    return counting;
}

/* The common case of `narrow_phase` for one thin ray: a vector of candidates, with no list in
 * between.
 */
static SC_NOINLINE void narrow_solo(caster *cast, const uint32_t *members, lane_mask lanes,
                                    uint32_t slot) {
    sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    lanes = lanes_that_count(cast, members, lanes, slot);
    if (lanes == 0) {
        return;
    }
    if (set->round || set->one_sided || wave->goal == SC_EVERY ||
        sc_lane_counts[lanes] > VD_LANES) {
        narrow_lanes(cast, members, lanes, slot);
        return;
    }
    uint32_t chosen[VD_LANES];
    const uint32_t first_lane = sc_lowest_bit(lanes), same[VD_LANES] = {0};
    lane_mask rest = lanes;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++, rest &= rest - 1) {
        chosen[i] = members[rest != 0 ? sc_lowest_bit(rest) : first_lane];
    }
    crossing found = cross_pair(
        vectors_of(vd_gather_lines(wave->path + slot, same), vd_gather_lines(set->lines, chosen)));
    lane_mask hits = vd_bits(found.hit);
    if (wave->goal == SC_ANY && hits != 0) {
        wave->t[slot] = SC_DONE;
        wave->segment[slot] = set->first + chosen[sc_lowest_bit(hits)];
        return;
    }
    t_bounds result = thin_bounds(found, false);
    float low[VD_LANES], high[VD_LANES];
    vd_store_floats(low, result.low);
    vd_store_floats(high, result.high);
    uint64_t best = (uint64_t)sc_float_bits(wave->t[slot]) << 32 | wave->segment[slot],
             least = best;
    uint64_t keys[VD_LANES];
    bool plain = true;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++) {
        keys[i] = (uint64_t)sc_float_bits(low[i]) << 32 | (set->first + chosen[i]);
        least = keys[i] < least ? keys[i] : least;
        plain &= sc_float_bits(low[i]) == sc_float_bits(high[i]);
    }
    /* A tie is a key with the least one's t and another segment. */
    plain &= (best ^ least) - 1 >= UINT32_MAX;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++) {
        plain &= (keys[i] ^ least) - 1 >= UINT32_MAX;
    }
    if (SC_RARELY(!plain)) {
        narrow_lanes(cast, members, lanes, slot);
        return;
    }
    wave->t[slot] = sc_bits_float((uint32_t)(least >> 32));
    wave->segment[slot] = (uint32_t)least;
}

#endif
