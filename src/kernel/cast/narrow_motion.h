/* Contacts with movers: exact/motion.c, operation for operation, with no FMA. */
#ifndef SEGCAST_KERNEL_CAST_NARROW_MOTION_H
#define SEGCAST_KERNEL_CAST_NARROW_MOTION_H

#include "exact/motion.h"
#include "kernel/cast/narrow_round.h"

/* How far each lane's segment travels in the frame, and the part of it that the ray takes. */
typedef struct v_travel {
    vd x, y, from, until;
} v_travel;

SC_INLINE v_travel gather_travel(const sc_wave *wave, const uint32_t *slots, vd x, vd y) {
    if (!wave->timed) {
        return (v_travel){x, y, vd_splat(0), vd_splat(1)};
    }
    const float *times = (const void *)wave->span;
    uint32_t words[VD_LANES];
    for (size_t lane = 0; lane < VD_LANES; lane++) {
        words[lane] = 2 * slots[lane];
    }
    return (v_travel){x, y, vd_gather_floats(times, words), vd_gather_floats(times + 1, words)};
}

SC_INLINE vd_line relative_path(vd_line path, v_travel by) {
    return (vd_line){vd_sub(path.ax, vd_mul(by.from, by.x)), vd_sub(path.ay, vd_mul(by.from, by.y)),
                     vd_sub(path.bx, vd_mul(by.until, by.x)),
                     vd_sub(path.by, vd_mul(by.until, by.y))};
}

SC_INLINE vdm within_shape(vd_line line, vd reach, vd x, vd y, bool circles) {
    vd limit = vd_mul(reach, reach);
    return circles ? within_circle(line.ax, line.ay, limit, x, y)
                   : within_capsule(line, limit, x, y);
}

SC_INLINE vd skin_of(vd_line line, v_travel by) {
    vd size = vd_max(vd_larger_axis(line.ax, line.ay), vd_larger_axis(line.bx, line.by));
    return vd_mul(vd_add(size, vd_larger_axis(by.x, by.y)), vd_splat(SC_SKIN));
}

/* A miss that ends in the mover's skin is left to the reference. So is a thin start on what may be
 * a face. */
SC_INLINE t_bounds motion_bounds(const sc_world *world, vd_line ray, vd_line line, vd reach,
                                 v_travel by, const round_rules *rules, bool any, bool faces) {
    const vd zero = vd_splat(0), one = vd_splat(1);
    const vdm all = vdm_splat(true);
    const vd_line path = relative_path(ray, by);
    const pair_vectors v = vectors_of(path, line);
    const bool circles = are_circles(v);
    vd least = vd_mul(vd_add(vd_larger_axis(v.wx, v.wy), vd_larger_axis(v.sx, v.sy)),
                      vd_splat(SC_LEAST_REACH));
    vdm round = vd_lt(least, reach);
    vd widened = vd_max(reach, least);
    vdm start = within_shape(line, widened, path.ax, path.ay, circles);
    vdm end = within_shape(line, widened, path.bx, path.by, circles);
    vd t = entry_of(path, line, v, widened, circles);
    vdm enters = vdm_and(vd_lt(zero, vd_larger_axis(v.dx, v.dy)), vd_le(t, one));
    t = vd_unless(start, vd_select(enters, t, one));
    vdm hit = vdm_or(vdm_or(start, end), enters);
    hit = world->skip_start ? vdm_and_not(hit, start) : hit;
    hit = world->skip_end ? vdm_and_not(hit, end) : hit;
    if (rules) {
        vdm against = vd_lt(vd_mul(v.dx, v.sy), vd_mul(v.dy, v.sx));
        vdm excused = vdm_and(round, breaks_rules(path, line, v, t, *rules, circles));
        hit = vdm_and_not(hit, vdm_or(excused, vdm_and_not(rules->one_sided, against)));
    }
    vdm miss = vdm_xor(hit, all);
    if (world->in_flight) {
        vdm in_skin = within_shape(line, skin_of(line, by), path.bx, path.by, circles);
        miss = vdm_and_not(miss, vdm_and(in_skin, vd_eq(by.until, one)));
    }
    hit = faces ? vdm_and_not(hit, vdm_and_not(start, round)) : hit;
    if (any) {
        return bounds_of(hit, miss, vd_splat(SC_DONE), vd_splat(SC_DONE));
    }
    return bounds_of(vdm_and(hit, vdm_or(start, vd_le(vd_splat(FLT_MIN), t))), miss, t, t);
}

#endif
