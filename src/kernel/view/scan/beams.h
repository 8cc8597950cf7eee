/* A scan's rays and distances: engine/scan.h operation for operation, with no FMA. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_BEAMS_H
#define SEGCAST_KERNEL_VIEW_SCAN_BEAMS_H

#include "kernel/view/scan/keys.h"

static void spread_beams(sc_fan *fan, sc_spacing spacing) {
    sc_spread_beams(fan, spacing);
}

/* sc_unit, operation for operation. */
static void normalize_beams(sc_fan *fan) {
    for (size_t i = 0; i < fan->count; i += V_LANES) {
        const vm spare = vi_gt(vi_counting(i + 1), vi_splat((uint32_t)fan->count));
        const vf given[2] = {vf_select(spare, vf_splat(1), vf_load(fan->x + i)),
                             vf_load(fan->y + i)};
        vd unit[2][2];
        SC_UNROLL
        for (size_t half = 0; half < 2; half++) {
            const vd x = vd_half(given[0], half), y = vd_half(given[1], half);
            const vd scale = vd_div(vd_splat(1), vd_sqrt(vd_dot(x, y, x, y)));
            unit[0][half] = vd_mul(x, scale), unit[1][half] = vd_mul(y, scale);
        }
        SC_UNROLL
        for (size_t a = 0; a < 2; a++) {
            const vf value = vf_join(unit[a][0], unit[a][1]);
            vi_store((a == 0 ? fan->x : fan->y) + i,
                     vi_only(vf_lt(vf_splat(FLT_MIN), vf_abs(value)), vf_bits_of(value)));
        }
    }
}

/* sc_narrow_input. */
SC_INLINE vf join_as_input(vd low, vd high) {
    const vf value = vf_join(low, high);
    return vf_only(vf_lt(vf_splat(0x1p-100F), vf_abs(value)), value);
}

SC_INLINE vd share_that_fits(vd start, vd delta) {
    const vd room = vd_sub(vd_splat(SEGCAST_MAX_COORDINATE), vd_xor(start, vd_sign(delta)));
    return vd_select(vd_lt(room, vd_abs(delta)), vd_div(room, vd_abs(delta)), vd_splat(1));
}

SC_INLINE void aim_run(sc_wave *wave, const sc_beam_run *given, const sc_fan *fan, size_t beam,
                       bool clips) {
    const sc_beam_run run = *given;
    const sc_sensor sensor = *run.sensor;
    const vd x = vd_splat(sensor.observer.x), y = vd_splat(sensor.observer.y);
    const vd reach_x = vd_splat(sensor.reach_x), reach_y = vd_splat(sensor.reach_y);
    const sc_wave to = *wave;
    for (size_t i = 0; i < run.count; i += V_LANES) {
        vd end_x[2], end_y[2];
        SC_UNROLL
        for (size_t half = 0; half < 2; half++) {
            const vd along = load_as_doubles(fan->x + beam + i + half * VD_LANES),
                     across = load_as_doubles(fan->y + beam + i + half * VD_LANES);
            vd dx = vd_sub(vd_mul(reach_x, along), vd_mul(reach_y, across));
            vd dy = vd_add(vd_mul(reach_x, across), vd_mul(reach_y, along));
            if (clips) {
                const vd share = vd_min(share_that_fits(x, dx), share_that_fits(y, dy));
                dx = vd_mul(dx, share), dy = vd_mul(dy, share);
            }
            end_x[half] = vd_add(x, dx), end_y[half] = vd_add(y, dy);
        }
        vf_store(run.end_x + run.slot + i, join_as_input(end_x[0], end_x[1]));
        vf_store(run.end_y + run.slot + i, join_as_input(end_y[0], end_y[1]));
        vf_store(to.t + run.slot + i, vf_splat(1));
        vi_store(to.segment + run.slot + i, vi_splat(SEGCAST_NONE));
    }
}

static void aim_beams(sc_wave *wave, const sc_beam_run *run, const sc_fan *fan, size_t beam) {
    if (run->sensor->clips) {
        aim_run(wave, run, fan, beam, true);
    } else {
        aim_run(wave, run, fan, beam, false);
    }
}

static void measure_beams(const sc_wave *wave, const sc_beam_run *given, float *distances) {
    const sc_beam_run run = *given;
    const vd x = vd_splat(run.sensor->observer.x), y = vd_splat(run.sensor->observer.y);
    const vf range = vf_splat(run.sensor->range);
    const vm whole = vm_splat(!run.sensor->clips);
    for (size_t slot = run.slot; slot < run.slot + run.count; slot += V_LANES) {
        vd distance[2];
        SC_UNROLL
        for (size_t half = 0; half < 2; half++) {
            const vd dx = vd_sub(load_as_doubles(run.end_x + slot + half * VD_LANES), x),
                     dy = vd_sub(load_as_doubles(run.end_y + slot + half * VD_LANES), y);
            distance[half] = vd_mul(load_as_doubles(wave->t + slot + half * VD_LANES),
                                    vd_sqrt(vd_dot(dx, dy, dx, dy)));
        }
        const vm missed = vi_eq(vi_load(wave->segment + slot), vi_splat(SEGCAST_NONE));
        vf_store(distances + slot,
                 vf_select(vm_and(missed, whole), range,
                           vf_min(join_as_input(distance[0], distance[1]), range)));
    }
}

/* The margin covers the error of a round contact, which grows with the whole ray's length. */
static sc_box bound_beams(const sc_wave *wave, const sc_beam_run *given) {
    const sc_beam_run run = *given;
    const sc_observer *eye = &run.sensor->observer;
    const vf zero = vf_splat(0);
    vf_line box = {zero, zero, zero, zero};
    for (size_t i = 0, slot = run.slot; i < run.count; i += V_LANES, slot += V_LANES) {
        const vf t = vf_only(vi_gt(vi_splat((uint32_t)run.count), vi_counting(i)),
                             vf_mul(vf_load(wave->t + slot), vf_splat(1 + 0x1p-18F)));
        const vf x = vf_mul(t, vf_sub(vf_load(run.end_x + slot), vf_splat(eye->x))),
                 y = vf_mul(t, vf_sub(vf_load(run.end_y + slot), vf_splat(eye->y)));
        box = (vf_line){vf_min(box.ax, x), vf_min(box.ay, y), vf_max(box.bx, x), vf_max(box.by, y)};
    }
    return sc_box_around((sc_box){eye->x - vf_greatest(vf_sub(zero, box.ax)),
                                  eye->y - vf_greatest(vf_sub(zero, box.ay)),
                                  eye->x + vf_greatest(box.bx), eye->y + vf_greatest(box.by)},
                         eye->range * 0x1p-44F + 0x1p-100F);
}

#endif
