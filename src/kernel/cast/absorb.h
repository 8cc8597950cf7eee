/* The narrow phase of absorption. Plain walls are decided in float with an error bound. The chords
 * of round segments are engine/absorb.c and sc_round_chord operation for operation, with no FMA. */
#ifndef SEGCAST_KERNEL_CAST_ABSORB_H
#define SEGCAST_KERNEL_CAST_ABSORB_H

#include "engine/absorb.h"
#include "kernel/cast/height_filter.h"
#include "kernel/cast/narrow_motion.h"

SC_INLINE vf gather_densities(const sc_set *set, const uint32_t *members) {
    return set->prisms ? vi_as_float(vi_gather(&set->prisms->density, members, sizeof(sc_prism)))
                       : vf_splat(1);
}

static void tally_crossings(const caster *cast, size_t pair, lane_mask lanes) {
    const sc_wave *wave = cast->wave;
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t at = pair + sc_lowest_bit(lanes);
        const uint32_t slot = cast->slot[at], member = cast->member[at];
        if (cast->set->layers[member] & (wave->filtered ? wave->mask[slot] : SEGCAST_ALL_LAYERS)) {
            sc_tally_crossing(wave->collector, slot, wave->path[slot], cast->set->lines[member]);
        }
    }
}

/* Deals with faces, seams and one-sided walls. The reference takes all but the thin faces that are
 * surely crossed or missed. Returns how many pairs are left. */
static size_t absorb_flagged(caster *cast, size_t count) {
    const sc_set *set = cast->set;
    stored_lane_mask plain[MAX_PAIRS / V_LANES];
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *members = cast->member + i;
        const vi flags = vi_gather(set->flags, members, 1);
        const lane_mask walls =
            vm_bits(vi_eq(vi_and(flags, vi_splat(sc_first_byte(SC_FACE))), vi_splat(0)));
        const lane_mask usual =
            walls &
            vm_bits(vi_eq(vi_and(flags, vi_splat(sc_first_byte(SC_ONE_SIDED))), vi_splat(0)));
        const lane_mask round =
            set->round ? vm_bits(vf_lt(vf_splat(0), vf_gather(set->radius, members))) : 0;
        const lane_mask faces = ~walls & ~round & v_live(count - i);
        const float_crossing found =
            cross_pair_in_float(vf_gather_lines(cast->wave->path, cast->slot + i),
                                vf_gather_lines(set->lines, members));
        plain[i / V_LANES] = (stored_lane_mask)usual;
        tally_crossings(cast, i, faces & vm_bits(found.hit));
        settle_lanes(cast, i,
                     ~usual & ~(faces & vm_bits(vm_or(found.hit, found.miss))) & v_live(count - i));
    }
    return keep_pairs(cast, count, plain);
}

/* Notes the amounts in `low`, of which most may be 0. */
SC_INLINE void tally_amounts(const caster *cast, size_t count) {
    sc_tally *tally = cast->wave->collector;
    const uint32_t first = cast->set->first;
    uint32_t pairs[MAX_PAIRS + V_LANES];
    size_t found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const lane_mask lanes =
            vm_bits(vf_lt(vf_splat(FLT_MIN), vf_load(cast->low + i))) & v_live(count - i);
        found = vi_append(pairs, found, vi_counting(i), lanes);
    }
    for (size_t i = 0; i < found; i++) {
        const size_t pair = pairs[i];
        sc_tally_add(tally, cast->slot[pair], sc_key(cast->low[pair], first + cast->member[pair]));
    }
}

/* Deals with the thin segments. Moves the round ones to the front, and returns their number. */
static size_t absorb_thin(caster *cast, size_t count) {
    const sc_set *set = cast->set;
    stored_lane_mask round[MAX_PAIRS / V_LANES];
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *members = cast->member + i;
        const vm has_radius =
            set->round ? vf_lt(vf_splat(0), vf_gather(set->radius, members)) : vm_splat(false);
        round[i / V_LANES] = (stored_lane_mask)vm_bits(has_radius);
        if (round[i / V_LANES] == V_ALL) {
            vf_store(cast->low + i, vf_splat(0));
            continue;
        }
        const float_crossing found =
            cross_pair_in_float(vf_gather_lines(cast->wave->path, cast->slot + i),
                                vf_gather_lines(set->lines, members));
        vi_store(cast->low + i, vi_only(vm_and_not(found.hit, has_radius),
                                        vf_bits_of(gather_densities(set, members))));
        const lane_mask unsure = ~vm_bits(vm_or(vm_or(found.hit, found.miss), has_radius));
        if (SC_RARELY(unsure & v_live(count - i))) {
            settle_lanes(cast, i, unsure & v_live(count - i));
        }
    }
    tally_amounts(cast, count);
    return set->round ? keep_pairs(cast, count, round) : 0;
}

/* When a path first is within reach: 0 if it starts so, and above 1 if it never is. */
SC_INLINE vd first_within(vd_line path, vd_line line, vd radius) {
    const pair_vectors v = vectors_of(path, line);
    const bool circles = are_circles(v);
    const vd entry = vd_select(vd_lt(vd_splat(0), vd_larger_axis(v.dx, v.dy)),
                               entry_of(path, line, v, radius, circles), vd_splat(T_MISS));
    return vd_unless(within_shape(line, radius, path.ax, path.ay, circles), entry);
}

static void absorb_round(caster *cast, size_t count) {
    const sc_set *set = cast->set;
    const sc_tally *tally = cast->wave->collector;
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_store(cast->high + i, gather_densities(set, cast->member + i));
    }
    for (size_t i = 0; i < count; i += VD_LANES) {
        const uint32_t *slots = cast->slot + i, *members = cast->member + i;
        const vd_line path = vd_gather_lines(cast->wave->path, slots),
                      back = {path.bx, path.by, path.ax, path.ay},
                      line = vd_gather_lines(set->lines, members);
        const vd radius = vd_gather_floats(set->radius, members);
        const vd until = vd_sub(vd_splat(1), first_within(back, line, radius));
        const vd share = vd_max(vd_sub(until, first_within(path, line, radius)), vd_splat(0));
        vd_store_floats(cast->low + i, vd_mul(vd_mul(share, vd_gather_floats(tally->length, slots)),
                                              vd_gather_floats(cast->high + i, v_ramp)));
    }
    tally_amounts(cast, count);
}

static SC_NOINLINE void absorb_pairs(caster *cast, size_t count) {
    const sc_set *set = cast->set;
    count = set->faces || set->one_sided ? absorb_flagged(cast, count) : count;
    count =
        count > 0 && (set->hidden || cast->wave->filtered) ? filter_by_mask(cast, count) : count;
    count = count > 0 && heights_matter(cast) ? height_filter(cast, count) : count;
    count = count > 0 ? absorb_thin(cast, count) : 0;
    if (count > 0) {
        absorb_round(cast, count);
    }
}

#endif
