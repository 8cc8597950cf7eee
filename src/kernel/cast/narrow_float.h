/* Round pairs in float, with an error bound: twice the lanes and far fewer steps than the formula.
 * It settles the plain misses, and the plain hits when no t is wanted. */
#ifndef SEGCAST_KERNEL_CAST_NARROW_FLOAT_H
#define SEGCAST_KERNEL_CAST_NARROW_FLOAT_H

#include "kernel/cast/narrow_thin.h"

/* A segment's direction, and that divided by its length squared. */
typedef struct float_axis {
    vf x, y, over_x, over_y;
} float_axis;

SC_INLINE float_axis axis_of(vf_line line) {
    vf x = vf_sub(line.bx, line.ax), y = vf_sub(line.by, line.ay);
    vf inverse = vf_div(vf_splat(1), vf_fma(x, x, vf_fma(y, y, vf_splat(0x1p-120F))));
    return (float_axis){x, y, vf_mul(x, inverse), vf_mul(y, inverse)};
}

/* The distance squared to a point at (x, y) from the segment's start. */
SC_INLINE vf distance2_from(float_axis axis, vf x, vf y) {
    vf share =
        vf_min(vf_max(vf_fma(x, axis.over_x, vf_mul(y, axis.over_y)), vf_splat(0)), vf_splat(1));
    x = vf_sub(x, vf_mul(share, axis.x));
    y = vf_sub(y, vf_mul(share, axis.y));
    return vf_fma(x, x, vf_mul(y, y));
}

SC_INLINE vf vf_axes_sum(vf x, vf y) {
    return vf_add(vf_abs(x), vf_abs(y));
}

/* Whether segments come within `reach`, give or take `doubt`.
 *
 * Each distance is off by less than 16 roundings of 2^-24 of the sizes, and the bound is twice
 * that. Its constant covers underflow, and any segment so short that axis_of is wrong. */
SC_INLINE float_crossing come_within_in_float(vf_line path, vf_line line, vf reach, vf doubt) {
    const vf zero = vf_splat(0);
    const float_axis ray = axis_of(path);
    vf wx = vf_sub(line.ax, path.ax), wy = vf_sub(line.ay, path.ay);
    vf length = vf_axes_sum(vf_sub(line.bx, line.ax), vf_sub(line.by, line.ay));
    vf size = vf_add(vf_add(vf_axes_sum(wx, wy), vf_axes_sum(ray.x, ray.y)), vf_add(length, reach));
    vf error = vf_fma(size, vf_splat(0x1p-19F), vf_add(doubt, vf_splat(0x1p-48F)));
    vf inner = vf_max(vf_sub(reach, error), zero), outer = vf_add(reach, error);
    inner = vf_mul(inner, inner), outer = vf_mul(outer, outer);
    vf distance2 = distance2_from(ray, wx, wy);
    if (vm_bits(vf_le(length, zero)) == V_ALL) {
        return (float_crossing){vf_lt(distance2, inner), vf_lt(outer, distance2)};
    }
    const float_axis axis = axis_of(line);
    distance2 = vf_min(
        vf_min(distance2, distance2_from(ray, vf_sub(line.bx, path.ax), vf_sub(line.by, path.ay))),
        vf_min(distance2_from(axis, vf_sub(zero, wx), vf_sub(zero, wy)),
               distance2_from(axis, vf_sub(path.bx, line.ax), vf_sub(path.by, line.ay))));
    float_crossing cores = cross_pair_in_float(path, line);
    return (float_crossing){vm_or(vf_lt(distance2, inner), vm_and(cores.hit, vf_le(doubt, reach))),
                            vm_and(vf_lt(outer, distance2), cores.miss)};
}

#endif
