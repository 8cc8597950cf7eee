/* Where beams meet the walls that they are known to head for. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_MEET_H
#define SEGCAST_KERNEL_VIEW_SCAN_MEET_H

#include "engine/scan.h"
#include "kernel/vector.h"

/* t = (w x s) / (d x s), as in kernel/cast/narrow_thin.h, and it is positive. Where neither cross
 * product is below 2^-12 of one of its terms, each is good to 2^-38. Returns those lanes. */
SC_INLINE lane_mask bound_crossing(vd x, vd y, vd end_x, vd end_y, vd_line wall, vd *t) {
    const vd sx = vd_sub(wall.bx, wall.ax), sy = vd_sub(wall.by, wall.ay);
    const vd over_term = vd_mul(vd_sub(wall.ay, y), sx), under_term = vd_mul(vd_sub(end_y, y), sx);
    const vd over = vd_fms(vd_sub(wall.ax, x), sy, over_term);
    const vd under = vd_fms(vd_sub(end_x, x), sy, under_term);
    const vd most = vd_splat(0x1p12);
    *t = vd_div(over, under);
    return vd_bits(vd_and(vd_lt(vd_abs(over_term), vd_mul(vd_abs(over), most)),
                          vd_lt(vd_abs(under_term), vd_mul(vd_abs(under), most))));
}

/* The division is slow to finish, so one pass bounds every t and the next decides by them. */
typedef struct beam_crossings {
    SC_ALIGNED float low[SC_WAVE + SC_PAD];
    float high[SC_WAVE + SC_PAD];
    uint32_t line[SC_WAVE + SC_PAD];
    sc_line copies[SC_WAVE + SC_PAD];
    stored_lane_mask precise[(SC_WAVE + SC_PAD) / VD_LANES];
} beam_crossings;

_Static_assert(sizeof(beam_crossings) <= SC_KERNEL_BYTES, "it lies in the wave's working memory");

/* Returns lines, and sets each ray's index in them. A ray with no wall gets any line at all. */
SC_INLINE const sc_line *list_walls(const segcast_scene *scene, const uint32_t *walls, size_t count,
                                    beam_crossings *found) {
    const bool mixed = scene->still.count > 0 && scene->chunks.count > 0;
    const sc_set *set = scene->still.count > 0 ? &scene->still : &scene->chunks;
    for (size_t i = 0; i < count; i += V_LANES) {
        const vi numbers = vi_load(walls + i);
        vi_store(found->line + i, vi_and(vi_sub(numbers, vi_splat(set->first)),
                                         vi_gt(numbers, vi_splat(SEGCAST_NONE))));
    }
    for (uint32_t i = 0; mixed && i < (count + V_LANES - 1) / V_LANES * V_LANES; i++) {
        set = found->line[i] < SEGCAST_FIRST_CHUNK_SEGMENT ? &scene->still : &scene->chunks;
        found->copies[i] = set->lines[found->line[i] - set->first];
        found->line[i] = i;
    }
    return mixed || set->count == 0 ? found->copies : set->lines;
}

static size_t meet_walls(const segcast_scene *scene, sc_wave *wave, sc_beam_run run,
                         const uint32_t *walls, uint32_t *unsure) {
    const vd x = vd_splat(run.sensor->observer.x), y = vd_splat(run.sensor->observer.y);
    const sc_wave to = *wave;
    beam_crossings *found = to.work;
    found->copies[0] = (sc_line){0, 0, 0, 0};
    const sc_line *lines = list_walls(scene, walls, run.count, found);
    for (size_t i = 0; i < (run.count + V_LANES - 1) / V_LANES * V_LANES; i += VD_LANES) {
        vd t;
        found->precise[i / VD_LANES] =
            (stored_lane_mask)bound_crossing(x, y, vd_half(vf_load(run.end_x + run.slot + i), 0),
                                             vd_half(vf_load(run.end_y + run.slot + i), 0),
                                             vd_gather_lines(lines, found->line + i), &t);
        vd_store_floats(found->low + i, vd_mul(t, vd_splat(1 - 0x1p-36)));
        vd_store_floats(found->high + i, vd_mul(t, vd_splat(1 + 0x1p-36)));
    }
    const vf one = vf_splat(1);
    const vi none = vi_splat(SEGCAST_NONE);
    size_t count = 0;
    for (size_t i = 0, slot = run.slot; i < run.count; i += V_LANES, slot += V_LANES) {
        const vi numbers = vi_load(walls + i), is_wall = vi_gt(numbers, none);
        const vf low = vf_load(found->low + i), high = vf_load(found->high + i);
        const lane_mask precise =
            found->precise[i / VD_LANES] | (lane_mask)found->precise[i / VD_LANES + 1] << VD_LANES;
        const vi inside = vi_and(vf_lt(vf_splat(0x1p-100F), low), vf_lt(high, one));
        const vi hit = vi_and(vi_and(is_wall, inside), vf_le(high, low));
        const lane_mask settled = vi_bits(vi_eq(numbers, none)) |
                                  (vi_bits(vi_or(hit, vi_and(is_wall, vf_lt(one, low)))) & precise);
        vf_store(to.t + slot, vf_select(hit, low, one));
        vi_store(to.segment + slot, vi_select(hit, numbers, none));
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
