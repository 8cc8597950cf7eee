/* Picks out the faces whose solids a ray with heights may land on. */
#ifndef SEGCAST_KERNEL_CAST_CAPS_H
#define SEGCAST_KERNEL_CAST_CAPS_H

#include "engine/caps.h"
#include "kernel/cast/height_filter.h"

SC_INLINE vi is_between(vf value, vf_interval bounds) {
    return vi_and(vf_le(bounds.low, value), vf_le(value, bounds.high));
}

/* Those are the faces that it may cross in plan, and whose top or bottom it reaches. */
static SC_NOINLINE void try_caps(caster *cast, size_t count) {
    const sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *slots = cast->slot + i, *members = cast->member + i;
        const vf_interval rise = gather_rises(wave, slots), span = gather_spans(set, members);
        const vf_interval z = {vf_min(rise.low, rise.high), vf_max(rise.low, rise.high)};
        const vi reached =
            vi_and(vi_or(is_between(span.low, z), is_between(span.high, z)), vf_lt(z.low, z.high));
        const float_crossing plan = cross_pair_in_float(vf_gather_lines(wave->path, slots),
                                                        vf_gather_lines(set->lines, members));
        lane_mask lanes = vi_bits(has_movers(cast) ? reached : vi_and_not(reached, plan.miss)) &
                          v_live(count - i);
        for (; lanes != 0; lanes &= lanes - 1) {
            const uint32_t lane = sc_lowest_bit(lanes);
            if (set->flags[members[lane]] & SC_FACE) {
                const sc_segment face = sc_set_segment(set, members[lane]);
                sc_try_caps_behind(cast->world, cast->wave, slots[lane], &face);
            }
        }
    }
}

#endif
