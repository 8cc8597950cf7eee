/* Picks out the faces whose solids a ray with heights may land on. */
#ifndef SEGCAST_KERNEL_CAST_CAPS_H
#define SEGCAST_KERNEL_CAST_CAPS_H

#include "engine/caps.h"
#include "kernel/cast/height_filter.h"

SC_INLINE vm is_between(vf value, vf_interval bounds) {
    return vm_and(vf_le(bounds.low, value), vf_le(value, bounds.high));
}

/* Lists the pairs in which the ray may cross a face in plan, and after that reach its top or
 * bottom. Seams and faces that are switched off bound solid too. Returns their number. */
static size_t list_overflown(caster *cast, size_t count, uint32_t *slots, uint32_t *members) {
    const sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    size_t found = 0;
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        const vf_line path = vf_gather_lines(wave->path, cast->slot + i),
                      line = vf_gather_lines(set->lines, cast->member + i);
        const vf_interval rise = gather_rises(wave, cast->slot + i),
                          span = gather_spans(set, cast->member + i);
        const vf_interval there = has_movers(cast) ? (vf_interval){rise.low, rise.low}
                                                   : heights_near(cast, i, path, line, false);
        const vf_interval rest = {vf_min(there.low, rise.high), vf_max(there.high, rise.high)};
        const vm reached = vm_and(vm_or(is_between(span.low, rest), is_between(span.high, rest)),
                                  vm_or(vf_lt(rise.low, rise.high), vf_lt(rise.high, rise.low)));
        const vm missed = has_movers(cast) ? vm_splat(false) : cross_pair_in_float(path, line).miss;
        const lane_mask lanes = vm_bits(vm_and_not(reached, missed)) & v_live(count - i);
        vi_store_packed(slots + found, vi_load(cast->slot + i), lanes);
        found = vi_append(members, found, vi_load(cast->member + i), lanes);
    }
    return found;
}

static void try_caps(const caster *cast, const uint32_t *slots, const uint32_t *members,
                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (cast->wave->t[slots[i]] != SC_DONE && (cast->set->flags[members[i]] & SC_FACE)) {
            const sc_segment face = sc_set_segment(cast->set, members[i]);
            sc_try_caps_behind(cast->world, cast->wave, slots[i], &face);
        }
    }
}

#endif
