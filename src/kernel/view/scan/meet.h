/* Where beams meet the walls that they are known to head for. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_MEET_H
#define SEGCAST_KERNEL_VIEW_SCAN_MEET_H

#include "engine/scan.h"
#include "kernel/vector.h"

SC_INLINE vd gather_target_terms(const sc_beam_targets *targets, const uint32_t *at, size_t axis) {
    double lanes[VD_LANES];
    SC_UNROLL
    for (size_t lane = 0; lane < VD_LANES; lane++) {
        lanes[lane] = targets->terms[at[lane]][axis];
    }
    vd terms;
    memcpy(&terms, lanes, sizeof terms);
    return terms;
}

/* The terms share an error of 2^-38. Where their difference is not below 2^-12 of one of them, it
 * adds less than as much again. Returns those lanes. */
SC_INLINE lane_mask bound_crossing(vd dx, vd dy, const sc_beam_targets *targets, const uint32_t *at,
                                   vd *t) {
    const vd second = vd_mul(dy, gather_target_terms(targets, at, 1));
    const vd under = vd_abs(vd_fms(dx, gather_target_terms(targets, at, 0), second));
    *t = vd_div(vd_splat(1), under);
    return vdm_bits(vd_le(vd_abs(second), vd_mul(under, vd_splat(0x1p12))));
}

/* The division is slow to finish, so one pass bounds every t and the next decides by them. */
typedef struct beam_crossings {
    SC_ALIGNED float low[SC_WAVE + SC_PAD];
    float high[SC_WAVE + SC_PAD];
    stored_lane_mask precise[(SC_WAVE + SC_PAD) / VD_LANES];
} beam_crossings;

_Static_assert(sizeof(beam_crossings) <= SC_KERNEL_BYTES, "it lies in the wave's working memory");

static size_t meet_walls(const sc_beam_targets *targets, sc_wave *wave, sc_beam_run run,
                         const uint32_t *row, uint32_t *unsure) {
    const vd x = vd_splat(run.sensor->observer.x), y = vd_splat(run.sensor->observer.y);
    const sc_wave to = *wave;
    beam_crossings *found = to.work;
    for (size_t i = 0; i < (run.count + V_LANES - 1) / V_LANES * V_LANES; i += VD_LANES) {
        vd t;
        found->precise[i / VD_LANES] = (stored_lane_mask)bound_crossing(
            vd_sub(vd_half(vf_load(run.end_x + run.slot + i), 0), x),
            vd_sub(vd_half(vf_load(run.end_y + run.slot + i), 0), y), targets, row + i, &t);
        vd_store_floats(found->low + i, vd_mul(t, vd_splat(1 - 0x1p-36)));
        vd_store_floats(found->high + i, vd_mul(t, vd_splat(1 + 0x1p-36)));
    }
    const vf one = vf_splat(1);
    size_t count = 0;
    for (size_t i = 0, slot = run.slot; i < run.count; i += V_LANES, slot += V_LANES) {
        const vf low = vf_load(found->low + i), high = vf_load(found->high + i);
        const lane_mask precise =
            found->precise[i / VD_LANES] | (lane_mask)found->precise[i / VD_LANES + 1] << VD_LANES;
        const vm inside = vm_and(vf_lt(vf_splat(0x1p-100F), low), vf_lt(high, one));
        const vm hit = vm_and(inside, vf_le(high, low));
        const lane_mask settled = vm_bits(vm_or(hit, vf_lt(one, low))) & precise;
        vf_store(to.t + slot, vf_select(hit, low, one));
        vi_store(to.segment + slot,
                 vi_select(hit, vi_gather(targets->wall, row + i, sizeof *targets->wall),
                           vi_splat(SEGCAST_NONE)));
        if (SC_RARELY(settled != V_ALL)) {
            for (lane_mask left = ~settled & v_live(run.count - i); left != 0; left &= left - 1) {
                const size_t at = slot + sc_lowest_bit(left);
                to.t[at] = 1;
                to.segment[at] = SEGCAST_NONE;
                unsure[count++] = (uint32_t)at;
            }
        }
    }
    return count;
}

#endif
