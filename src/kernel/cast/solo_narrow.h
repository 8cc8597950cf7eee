/* The narrow phase for one ray and the lanes of one block. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_NARROW_H
#define SEGCAST_KERNEL_CAST_SOLO_NARROW_H

#include "index/block.h"
#include "kernel/cast/narrow_phase.h"

/* Drops the pairs whose segment is a copy of the ray's best with a higher number, and so cannot
 * come first. That pays where a block's lanes all pass, as they do in a pile of bodies. */
static SC_NOINLINE void drop_copies(caster *cast) {
    if (!copies_go_by_number(cast)) {
        return;
    }
    const sc_set set = *cast->set;
    const uint32_t *segments = cast->wave->segment;
    uint32_t *slots = cast->slot, *members = cast->member;
    size_t kept = 0;
    for (size_t i = 0; i < cast->pair_count; i++) {
        const uint32_t best = segments[slots[i]] - set.first;
        if (best > members[i] || !have_one_shape(&set, best, members[i])) {
            slots[kept] = slots[i];
            members[kept++] = members[i];
        }
    }
    cast->pair_count = kept;
}

SC_INLINE void add_lanes(caster *cast, const uint32_t *members, lane_mask lanes, uint32_t slot) {
    if (SC_RARELY(cast->pair_count + sc_maxz(SC_BLOCK, V_LANES) > cast->most_pairs)) {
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
    if (SC_RARELY(lanes == SC_ALL_LANES)) {
        drop_copies(cast);
    }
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

/* The members of up to VD_LANES lanes. Spare places repeat the first. */
SC_INLINE void choose_members(const uint32_t *members, lane_mask lanes, uint32_t chosen[VD_LANES]) {
    const uint32_t first_lane = sc_lowest_bit(lanes);
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++, lanes &= lanes - 1) {
        chosen[i] = members[lanes != 0 ? sc_lowest_bit(lanes) : first_lane];
    }
}

/* Keeps the first of a ray's best contact and those chosen, each as a key with its t above its
 * number. Returns false, having changed nothing, if one is unsure or the first are tied. */
SC_INLINE bool record_first(const caster *cast, uint32_t slot, const uint32_t *chosen,
                            t_bounds result, bool round) {
    sc_wave *wave = cast->wave;
    float low[VD_LANES], high[VD_LANES];
    vd_store_floats(low, result.low);
    vd_store_floats(high, result.high);
    const uint64_t best = (uint64_t)sc_float_bits(wave->t[slot]) << 32 | wave->segment[slot];
    uint64_t keys[VD_LANES], least = best;
    bool sure = true, alone = true;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++) {
        keys[i] = (uint64_t)sc_float_bits(low[i]) << 32 | (cast->set->first + chosen[i]);
        least = keys[i] < least ? keys[i] : least;
        sure &= sc_float_bits(low[i]) == sc_float_bits(high[i]);
    }
    /* A tie is a key with the least one's t and another segment. A round contact is sure of t = 0
     * only at the very start, where the numbers do decide, but for those in chunks. */
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++) {
        alone &= (keys[i] ^ least) - 1 >= UINT32_MAX;
    }
    alone |= round && least >> 32 == 0 && best >> 32 != 0 && !sc_is_in_chunk(cast->set->first);
    if (SC_RARELY(!(sure & alone & ((best ^ least) - 1 >= UINT32_MAX)))) {
        return false;
    }
    wave->t[slot] = sc_bits_float((uint32_t)(least >> 32));
    wave->segment[slot] = (uint32_t)least;
    return true;
}

/* Returns whether a vector of candidates settles the matter, with no list in between. */
SC_INLINE bool narrow_vector(const caster *cast, const uint32_t *members, lane_mask lanes,
                             uint32_t slot, bool round) {
    sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    const bool any = wave->goal == SC_ANY;
    const uint32_t same[VD_LANES] = {0};
    uint32_t chosen[VD_LANES];
    choose_members(members, lanes, chosen);
    const vd_line path = vd_gather_lines(wave->path + slot, same),
                  line = vd_gather_lines(set->lines, chosen);
    const t_bounds result = round ? round_bounds(cast->world, path, line,
                                                 vd_gather_floats(set->radius, chosen), NULL, any)
                                  : thin_bounds(cross_pair(vectors_of(path, line)), any);
    if (!any) {
        return record_first(cast, slot, chosen, result, round);
    }
    const lane_mask hits = vdm_bits(vd_eq(result.low, vd_splat(SC_DONE)));
    if (hits != 0) {
        wave->t[slot] = SC_DONE;
        wave->segment[slot] = set->first + chosen[sc_lowest_bit(hits)];
    }
    return hits != 0 || vdm_bits(vd_eq(result.low, result.high)) == VD_ALL;
}

static SC_NOINLINE bool narrow_round_vector(const caster *cast, const uint32_t *members,
                                            lane_mask lanes, uint32_t slot) {
    return !cast->world->skip_leaving && !has_movers(cast) &&
           narrow_vector(cast, members, lanes, slot, true);
}

/* `narrow_phase` for one thin ray, with a shortcut for the common case. */
static SC_NOINLINE void narrow_solo(caster *cast, const uint32_t *members, lane_mask lanes,
                                    uint32_t slot) {
    if (SC_RARELY(cast->wave->goal == SC_EVERY || heights_matter(cast))) {
        narrow_lanes(cast, members, lanes, slot);
        return;
    }
    lanes = lanes_that_count(cast, members, lanes, slot);
    if (lanes == 0) {
        return;
    }
    const bool common = V_LANES < 16 && !cast->set->one_sided && v_count(lanes) <= VD_LANES;
    if (!common || !(cast->set->round ? narrow_round_vector(cast, members, lanes, slot)
                                      : narrow_vector(cast, members, lanes, slot, false))) {
        narrow_lanes(cast, members, lanes, slot);
    }
}

#endif
