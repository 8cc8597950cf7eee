/* Where beams meet the walls that they are known to head for. */
#ifndef SEGCAST_KERNEL_SCAN_MEET_H
#define SEGCAST_KERNEL_SCAN_MEET_H

#include "engine/scan.h"
#include "kernel/vector.h"

/* A lane with no wall gets any line at all. */
SC_INLINE vf_line gather_walls(const segcast_scene *scene, vi numbers, vi is_wall) {
    uint32_t at[V_LANES];
    if (scene->chunks.count == 0 || scene->still.count == 0) {
        const sc_set *set = scene->chunks.count == 0 ? &scene->still : &scene->chunks;
        vi_store(at, vi_and(vi_sub(numbers, vi_splat(set->first)), is_wall));
        return vf_gather_lines(set->lines, at);
    }
    sc_line lines[V_LANES];
    vi_store(at, vi_and(numbers, is_wall));
    for (size_t lane = 0; lane < V_LANES; lane++) {
        const sc_set *set = at[lane] < SEGCAST_FIRST_CHUNK_SEGMENT ? &scene->still : &scene->chunks;
        lines[lane] = set->lines[at[lane] - set->first];
    }
    return vf_gather_lines(lines, v_ramp);
}

/* t = (w x s) / (d x s), as in kernel/ray/narrow_thin.h, and it is positive. Where neither cross
 * product is below 2^-12 of one of its terms, each is good to 2^-38. Returns those lanes. */
SC_INLINE lane_mask bound_crossing(vd x, vd y, vf_line path, vf_line wall, size_t half, vd *t) {
    const vd ax = vd_half(wall.ax, half), ay = vd_half(wall.ay, half);
    const vd sx = vd_sub(vd_half(wall.bx, half), ax), sy = vd_sub(vd_half(wall.by, half), ay);
    const vd over_term = vd_mul(vd_sub(ay, y), sx);
    const vd under_term = vd_mul(vd_sub(vd_half(path.by, half), y), sx);
    const vd over = vd_fms(vd_sub(ax, x), sy, over_term);
    const vd under = vd_fms(vd_sub(vd_half(path.bx, half), x), sy, under_term);
    const vd most = vd_splat(0x1p12);
    *t = vd_div(over, under);
    return vd_bits(vd_and(vd_lt(vd_abs(over_term), vd_mul(vd_abs(over), most)),
                          vd_lt(vd_abs(under_term), vd_mul(vd_abs(under), most))));
}

static size_t meet_walls(const segcast_scene *scene, sc_wave *wave, sc_beam_run run,
                         const uint32_t *walls, uint32_t *unsure) {
    const vd x = vd_splat(run.sensor->observer.x), y = vd_splat(run.sensor->observer.y);
    const vd less = vd_splat(1 - 0x1p-36), more = vd_splat(1 + 0x1p-36);
    const vf one = vf_splat(1);
    const vi none = vi_splat(SEGCAST_NONE);
    const sc_wave to = *wave;
    size_t count = 0;
    for (size_t i = 0, slot = run.slot; i < run.count; i += V_LANES, slot += V_LANES) {
        const vi numbers = vi_load(walls + i), is_wall = vi_gt(numbers, none);
        lane_mask settled = vi_bits(vi_eq(numbers, none));
        if (vi_bits(is_wall) & v_live(run.count - i)) {
            const vf_line path = vf_gather_lines(to.path + slot, v_ramp);
            const vf_line wall = gather_walls(scene, numbers, is_wall);
            vd first, second;
            const lane_mask precise = bound_crossing(x, y, path, wall, 0, &first) |
                                      bound_crossing(x, y, path, wall, 1, &second) << VD_LANES;
            const vf low = vf_join(vd_mul(first, less), vd_mul(second, less));
            const vf high = vf_join(vd_mul(first, more), vd_mul(second, more));
            const vi inside = vi_and(vf_lt(vf_splat(0x1p-100F), low), vf_lt(high, one));
            const vi hit = vi_and(vi_and(is_wall, inside), vf_le(high, low));
            settled |= vi_bits(vi_or(hit, vi_and(is_wall, vf_lt(one, low)))) & precise;
            vf_store(to.t + slot, vf_select(hit, low, one));
            vi_store(to.segment + slot, vi_select(hit, numbers, none));
        }
        for (lane_mask left = ~settled & v_live(run.count - i); SC_RARELY(left); left &= left - 1) {
            const size_t at = slot + sc_lowest_bit(left);
            to.t[at] = 1;
            to.segment[at] = SEGCAST_NONE;
            unsure[count++] = (uint32_t)at;
        }
    }
    return count;
}

#endif
