/* Where beams meet the walls that they are known to head for. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_MEET_H
#define SEGCAST_KERNEL_VIEW_SCAN_MEET_H

#include "kernel/view/scan/keys.h"

SC_INLINE vd gather_target_terms(const sc_beam_targets *targets, const uint32_t *at, size_t axis) {
    double lanes[VD_LANES];
    SC_UNROLL
    for (size_t lane = 0; lane < VD_LANES; lane++) {
        lanes[lane] = targets->terms[at[lane]][axis];
    }
    return load_doubles(lanes);
}

/* The division is slow to finish, so one pass finds every t and the next decides by them. */
static size_t meet_walls(const sc_beam_targets *targets, sc_wave *wave, const sc_beam_run *run,
                         const uint32_t *row, uint32_t *unsure) {
    const vd x = vd_splat(run->sensor->observer.x), y = vd_splat(run->sensor->observer.y);
    const size_t rays = run->count, slot = run->slot;
    const float *end_x = run->end_x + slot, *end_y = run->end_y + slot;
    float *best_t = wave->t + slot;
    uint32_t *best_segment = wave->segment + slot;
    double *fine = wave->work;
    for (size_t i = 0; i < (rays + V_LANES - 1) / V_LANES * V_LANES; i += VD_LANES) {
        const vd dx = vd_sub(load_as_doubles(end_x + i), x),
                 dy = vd_sub(load_as_doubles(end_y + i), y);
        const vd key = vd_fms(dx, gather_target_terms(targets, row + i, 0),
                              vd_mul(dy, gather_target_terms(targets, row + i, 1)));
        store_doubles(fine + i, vd_div(vd_splat(1), vd_abs(key)));
    }
    const vf one = vf_splat(1);
    size_t count = 0;
    for (size_t i = 0; i < rays; i += V_LANES) {
        const float_bounds t = bound_t(load_doubles(fine + i), load_doubles(fine + i + VD_LANES));
        const vm hit = vm_and(vf_lt(t.high, one), vf_le(t.high, t.low)), miss = vf_lt(one, t.low);
        vf_store(best_t + i, vf_select(hit, t.low, one));
        vi_store(best_segment + i,
                 vi_or(vi_of_mask(miss), vi_gather(targets->wall, row + i, sizeof *targets->wall)));
        const lane_mask settled = vm_bits(vm_or(hit, miss));
        if (SC_RARELY(settled != V_ALL)) {
            count = vi_append(unsure, count, vi_counting(slot + i), ~settled & v_live(rays - i));
        }
    }
    return count;
}

#endif
