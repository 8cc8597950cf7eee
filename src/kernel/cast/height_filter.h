/* Sorts out the pairs of a wave with heights, in float with an error bound. Where the ray is surely
 * within the segment's span wherever the two may touch, the plan alone decides. Where it is surely
 * above or below, there is no contact. The reference takes the few that are left. */
#ifndef SEGCAST_KERNEL_CAST_HEIGHT_FILTER_H
#define SEGCAST_KERNEL_CAST_HEIGHT_FILTER_H

#include "exact/height.h"
#include "kernel/cast/mask_filter.h"
#include "kernel/cast/narrow_float.h"

typedef struct vf_interval {
    vf low, high;
} vf_interval;

/* From the start's height to the end's, whichever is lower. These two read a little beyond the last
 * element, for which the arrays have room. */
SC_INLINE vf_interval gather_rises(const sc_wave *wave, const uint32_t *slots) {
    const vf_line rows = vf_gather_rows(wave->rise, slots, sizeof(sc_rise));
    return (vf_interval){rows.ax, rows.ay};
}

SC_INLINE vf_interval gather_spans(const sc_set *set, const uint32_t *members) {
    const vf_line rows = vf_gather_rows(set->prisms, members, sizeof(sc_prism));
    return (vf_interval){rows.ax, rows.ay};
}

SC_INLINE vf clamp_to(vf value, vf_interval bounds) {
    return vf_min(vf_max(value, bounds.low), bounds.high);
}

/* The t at which a path may be within `reach` of a segment's line: |t (d x s) - w x s| is at most
 * reach |s|. Each cross product is off by less than 2^-22 of its terms, and the margin is four
 * times that. Its constant covers underflow, and the one that keeps the divisor above 0. */
SC_INLINE vf_interval near_line(vf_line path, vf_line line, vf reach, bool round) {
    const vf dx = vf_sub(path.bx, path.ax), dy = vf_sub(path.by, path.ay);
    const vf sx = vf_sub(line.bx, line.ax), sy = vf_sub(line.by, line.ay);
    const vf under_q = vf_mul(dy, sx), over_q = vf_mul(vf_sub(line.ay, path.ay), sx);
    const vf under = vf_sub(vf_mul(dx, sy), under_q);
    const vf over = vf_times_sign(vf_sub(vf_mul(vf_sub(line.ax, path.ax), sy), over_q), under);
    const vf size = vf_add(vf_axes_sum(under_q, over_q), vf_axes_sum(under, over));
    vf margin = vf_fma(size, vf_splat(0x1p-19F), vf_splat(0x1p-118F));
    margin = round ? vf_fma(reach, vf_axes_sum(sx, sy), margin) : margin;
    const vf inverse = vf_div(vf_splat(1), vf_add(vf_abs(under), vf_splat(0x1p-120F)));
    return (vf_interval){vf_mul(vf_sub(over, margin), inverse),
                         vf_mul(vf_add(over, margin), inverse)};
}

/* The t at which a path may be abreast of a segment, give or take `reach`, which covers rounding.
 */
SC_INLINE vf_interval abreast(vf_line path, vf_line line, vf reach) {
    const vf dx = vf_sub(path.bx, path.ax), dy = vf_sub(path.by, path.ay);
    const vf a = vf_fma(vf_sub(line.ax, path.ax), dx, vf_mul(vf_sub(line.ay, path.ay), dy));
    const vf b = vf_fma(vf_sub(line.bx, path.ax), dx, vf_mul(vf_sub(line.by, path.ay), dy));
    const vf margin = vf_fma(reach, vf_axes_sum(dx, dy), vf_splat(0x1p-118F));
    const vf inverse = vf_div(vf_splat(1), vf_fma(dx, dx, vf_fma(dy, dy, vf_splat(0x1p-120F))));
    return (vf_interval){vf_mul(vf_sub(vf_min(a, b), margin), inverse),
                         vf_mul(vf_add(vf_max(a, b), margin), inverse)};
}

/* The radii and any travel, with room for the round formula's error, rounding and a mover's skin.
 */
SC_INLINE vf generous_reach(const caster *cast, size_t pair, vf_line path, vf_line line) {
    const uint32_t *slots = cast->slot + pair, *members = cast->member + pair;
    const sc_set *set = cast->set;
    vf reach = cast->wave->max_radius > 0 ? vf_gather(cast->wave->radius, slots) : vf_splat(0);
    reach = set->round ? vf_add(reach, vf_gather(set->radius, members)) : reach;
    if (has_movers(cast)) {
        reach = vf_add(
            reach, vf_axes_sum(vf_gather(set->move_x, members), vf_gather(set->move_y, members)));
    }
    const vf size = vf_add(vf_add(vf_axes_sum(path.ax, path.ay), vf_axes_sum(path.bx, path.by)),
                           vf_add(vf_axes_sum(line.ax, line.ay), vf_axes_sum(line.bx, line.by)));
    return vf_fma(vf_add(size, reach), vf_splat(0x1p-19F), reach);
}

/* The heights that a vector of pairs' rays may have where they touch their segments in plan. They
 * are kept within the rays' own, so a level ray's are exact. */
SC_INLINE vf_interval heights_near(const caster *cast, size_t pair, vf_line path, vf_line line,
                                   bool round) {
    const uint32_t *slots = cast->slot + pair;
    const sc_wave *wave = cast->wave;

    const vf reach = round ? generous_reach(cast, pair, path, line) : vf_splat(0);
    const vf_interval whole = {vf_splat(0), vf_splat(1)},
                      bounds = round ? abreast(path, line, reach) : whole,
                      t = near_line(path, line, reach, round);
    const vf_interval rise = gather_rises(wave, slots);
    const vf az = rise.low, bz = rise.high, dz = vf_sub(bz, az);
    const vf first = vf_fma(clamp_to(round ? vf_max(t.low, bounds.low) : t.low, whole), dz, az),
             last = vf_fma(clamp_to(round ? vf_min(t.high, bounds.high) : t.high, whole), dz, az);
    const vf error = vf_fma(vf_axes_sum(az, dz), vf_splat(0x1p-20F), vf_splat(0x1p-120F));
    return (vf_interval){vf_max(vf_sub(vf_min(first, last), error), vf_min(az, bz)),
                         vf_min(vf_add(vf_max(first, last), error), vf_max(az, bz))};
}

static SC_NOINLINE void settle_lanes(const caster *cast, size_t pair, lane_mask lanes) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t at = pair + sc_lowest_bit(lanes);
        const sc_segment segment = sc_set_segment(cast->set, cast->member[at]);
        sc_wave_settle(cast->world, cast->wave, cast->slot[at], &segment);
    }
}

/* A round contact at the very top or bottom may be with the cap, and absorption has rules for those
 * heights too. Thin pairs are also tested in plan, which takes the same terms. With `blocks`, a
 * sure contact answers its ray at once. */
SC_INLINE size_t keep_within_span(caster *cast, size_t count, bool round, bool blocks) {
    const sc_wave *wave = cast->wave;
    const bool strict = round || wave->absorbing;
    const vi spare = vi_splat((uint32_t)wave->capacity);
    stored_lane_mask kept[MAX_PAIRS / V_LANES];
    uint32_t blocked[MAX_PAIRS];
    lane_mask any_kept = 0;
    pad_pairs(cast, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        const vf_line path = vf_gather_lines(wave->path, cast->slot + i),
                      line = vf_gather_lines(cast->set->lines, cast->member + i);
        const float_crossing plan = round ? (float_crossing){vm_splat(false), vm_splat(false)}
                                          : cross_pair_in_float(path, line);
        const vf_interval z = heights_near(cast, i, path, line, round),
                          span = gather_spans(cast->set, cast->member + i);
        const vm within = strict ? vm_and(vf_lt(span.low, z.low), vf_lt(z.high, span.high))
                                 : vm_and(vf_le(span.low, z.low), vf_le(z.high, span.high));
        const lane_mask unsure = vm_bits(vm_and_not(
            vm_and(vf_le(span.low, z.high), vf_le(z.low, span.high)), vm_or(within, plan.miss)));
        const lane_mask left =
            vm_bits(vm_and_not(within, blocks ? vm_or(plan.hit, plan.miss) : plan.miss));
        kept[i / V_LANES] = (stored_lane_mask)left;
        any_kept |= left;
        if (blocks) {
            vi_store(blocked + i,
                     vi_select(vm_and(within, plan.hit), vi_load(cast->slot + i), spare));
        }
        if (SC_RARELY(unsure != 0)) {
            settle_lanes(cast, i, unsure & v_live(count - i));
        }
    }
    if (blocks) {
        block_pairs(cast, blocked, count);
    }
    return any_kept ? keep_pairs(cast, count, kept) : 0;
}

/* Moves the pairs that are left to the plan alone to the front, and returns their number. */
static SC_NOINLINE size_t height_filter(caster *cast, size_t count) {
    if (cast->set->round || cast->wave->max_radius > 0) {
        return keep_within_span(cast, count, true, false);
    }
    return cast->wave->goal == SC_ANY ? keep_within_span(cast, count, false, true)
                                      : keep_within_span(cast, count, false, false);
}

#endif
