/* Drops the pairs whose segment does not count for the ray, before any geometry. */
#ifndef SEGCAST_KERNEL_CAST_MASK_FILTER_H
#define SEGCAST_KERNEL_CAST_MASK_FILTER_H

#include "exact/expansion.h"
#include "kernel/cast/pairs.h"

/* The rule of sc_counts. */
static SC_NOINLINE size_t filter_by_mask(caster *cast, size_t count) {
    const sc_wave *wave = cast->wave;
    const sc_set set = *cast->set;
    const bool filtered = wave->filtered;
    const size_t word = sizeof(uint32_t);
    stored_lane_mask counts[MAX_PAIRS / V_LANES];
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *slots = cast->slot + i, *members = cast->member + i;
        vi layers = filtered || set.switched ? vi_gather(set.layers, members, word) : vi_splat(1);
        vm out = vm_splat(false);
        if (filtered) {
            if (sc_set_has_ids(&set)) {
                vi id = vi_gather(set.id, members, word);
                out = vm_or(vi_eq(id, vi_gather(wave->ignore, slots, word)),
                            vi_eq(id, vi_gather(wave->ignore2, slots, word)));
                out = vm_and_not(out, vi_eq(id, vi_splat(SEGCAST_NONE)));
            }
            layers = vi_and(layers, vi_gather(wave->mask, slots, word));
        }
        if (set.hidden) {
            vi off = vi_and(vi_gather(set.flags, members, 1), vi_splat(sc_first_byte(SC_OFF)));
            layers = vi_only(vi_eq(off, vi_splat(0)), layers);
        }
        counts[i / V_LANES] = (stored_lane_mask)~vm_bits(vm_or(out, vi_eq(layers, vi_splat(0))));
    }
    return keep_pairs(cast, count, counts);
}

SC_INLINE bool has_movers(const caster *cast) {
    return cast->set->moves && cast->world->with_motion;
}

SC_INLINE bool set_member_moves(const sc_set *set, uint32_t member) {
    return (set->move_x[member] != 0) | (set->move_y[member] != 0);
}

/* A thin one-sided wall also bears on a sight line that runs along it; and a face, on one that may
 * end on it. */
static SC_NOINLINE bool may_graze(sc_line path, const sc_set *set, uint32_t member) {
    const sc_line line = set->lines[member];
    const bool starts = sc_side(line, path.ax, path.ay) == 0,
               ends = sc_side(line, path.bx, path.by) == 0;
    return sc_set_radius(set, member) == 0 &&
           (set->flags[member] & SC_FACE ? starts || ends : starts && ends);
}

/* Which way a ray heads against a mover is for the narrow phase. */
static size_t filter_by_side(caster *cast, size_t count) {
    const sc_set set = *cast->set;
    const bool movers = has_movers(cast);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = cast->slot[i], member = cast->member[i];
        cast->slot[kept] = slot;
        cast->member[kept] = member;
        kept += !(set.flags[member] & SC_ONE_SIDED) || (movers && set_member_moves(&set, member)) ||
                sc_cross_sign(cast->wave->path[slot], set.lines[member]) < 0 ||
                (cast->wave->grazing && may_graze(cast->wave->path[slot], cast->set, member));
    }
    return kept;
}

SC_INLINE size_t mask_filter(caster *cast, size_t count) {
    if (cast->set->hidden || cast->wave->filtered) {
        count = filter_by_mask(cast, count);
    }
    return cast->set->one_sided ? filter_by_side(cast, count) : count;
}

#endif
