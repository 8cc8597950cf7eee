/* Half planes in a fog's cells, and the spans of rows that lie in them. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_PLANES_H
#define SEGCAST_KERNEL_VIEW_FOG_PLANES_H

#include "engine/fog.h"
#include "kernel/view/polygon/vertex.h"

SC_INLINE vf vf_negated(vf value) {
    return vf_times_sign(value, vf_splat(-1));
}

SC_INLINE vf vf_clamped(vf value, float low, float high) {
    return vf_min(vf_max(value, vf_splat(low)), vf_splat(high));
}

typedef struct v_half_plane {
    vf slope, offset, error;
    vm falls; /* it lies toward higher x */
} v_half_plane;

/* What lies to the left of the line through (x, y), in cells from the eye, with a direction whose
 * ratio dx / dy is `slope`. The frame's margin covers the errors that grow with a cell's distance.
 * The rest grow with the point's: a few roundings of each coordinate, and the tilt of 2^-30 that a
 * level line is given. */
SC_INLINE v_half_plane left_of(float margin, vf x, vf y, vf slope, vf dy) {
    slope = vf_clamped(slope, -0x1p30F, 0x1p30F);
    const vf error_x = vf_fma(vf_abs(x), vf_splat(0x1p-20F), vf_splat(margin));
    const vf error_y = vf_fma(vf_abs(x), vf_splat(0x1p-29F),
                              vf_fma(vf_abs(y), vf_splat(0x1p-20F), vf_splat(margin)));
    return (v_half_plane){slope, vf_sub(x, vf_mul(slope, y)),
                          vf_fma(vf_abs(slope), error_y, error_x), vi_negative(vf_bits_of(dy))};
}

/* In the lanes that are `exact`, all that may be in the plane surely is. Those that are not
 * `bounded` hold every point. */
SC_INLINE void store_half_planes(sc_half_planes *planes, size_t at, v_half_plane plane, vm exact,
                                 vm bounded) {
    const vm has_low = vm_and(bounded, plane.falls), has_high = vm_and_not(bounded, plane.falls);
    const vf inward[2] = {vf_select(exact, vf_negated(plane.error), plane.error),
                          vf_negated(plane.error)};
    vf_store(planes->slope + at, plane.slope);
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        vf_store(planes->low[rule] + at,
                 vf_select(has_low, vf_add(plane.offset, inward[rule]), vf_splat(-SC_FOG_FAR)));
        vf_store(planes->high[rule] + at,
                 vf_select(has_high, vf_sub(plane.offset, inward[rule]), vf_splat(SC_FOG_FAR)));
    }
}

typedef struct v_span {
    vf low, high;
} v_span;

/* The values of x + shift, at each y, that are in three planes. */
SC_INLINE v_span span_within(const sc_half_planes *planes, const size_t at[3], size_t rule, vf y,
                             vf shift) {
    v_span span = {shift, shift};
    SC_UNROLL
    for (size_t k = 0; k < 3; k++) {
        const vf x = vf_fma(vf_splat(planes->slope[at[k]]), y, shift);
        const vf low = vf_add(x, vf_splat(planes->low[rule][at[k]])),
                 high = vf_add(x, vf_splat(planes->high[rule][at[k]]));
        span.low = k == 0 ? low : vf_max(span.low, low);
        span.high = k == 0 ? high : vf_min(span.high, high);
    }
    return span;
}

/* The bits from the nearest whole number n on are the integer -2^n. Adding 2^23 rounds to n, and
 * leaves the sign and exponent of that float in the lowest nine bits. */
SC_INLINE vi bits_from(vf place) {
    const vf rounded = vf_add(vf_clamped(place, 0, SC_PATCH_SIDE), vf_splat(0x1p23F + 256 + 127));
    return vf_truncate(vi_as_float(vi_shl(vf_bits_of(rounded), 23)));
}

/* The bits of the cells whose centres are in a span. */
SC_INLINE vi centres_in(v_span span) {
    return vi_and_not(bits_from(span.low), bits_from(span.high));
}

/* Whether each wedge's box meets a range along one axis. */
SC_INLINE vm light_meets(const sc_fog_light *light, size_t first, size_t axis, float low,
                         float high) {
    return vm_and(vf_le(vf_load(light->low[axis] + first), vf_splat(high)),
                  vf_le(vf_splat(low), vf_load(light->high[axis] + first)));
}

/* How far an angle of at most half a turn goes along an axis, within the square from -1 to 1: no
 * farther than its sides, unless it holds that axis. */
SC_INLINE v_span extent_of_angle(const vf *right, const vf *left, size_t axis) {
    const vf zero = vf_splat(0);
    const vf first = vf_div(right[axis], vf_max(vf_abs(right[0]), vf_abs(right[1]))),
             second = vf_div(left[axis], vf_max(vf_abs(left[0]), vf_abs(left[1])));
    const vf before = axis == 0 ? right[1] : left[0], after = axis == 0 ? left[1] : right[0];
    const vm holds_high = vm_and(vf_le(before, zero), vf_le(zero, after)),
             holds_low = vm_and(vf_le(zero, before), vf_le(after, zero));
    return (v_span){vf_select(holds_low, vf_splat(-1), vf_min(first, second)),
                    vf_select(holds_high, vf_splat(1), vf_max(first, second))};
}

/* A half plane meets a box if it holds the box's middle, once it has grown by the rest. */
static bool light_reaches(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box) {
    const sc_half_planes *planes = &light->planes;
    const vf x = vf_splat((box.low_x + box.high_x) / 2 - frame->axis[0].eye_cell),
             y = vf_splat((box.low_y + box.high_y) / 2 - frame->axis[1].eye_cell);
    const vf width = vf_splat((box.high_x - box.low_x) * (0.5F + 0x1p-20F)),
             height = vf_splat((box.high_y - box.low_y) * (0.5F + 0x1p-20F));
    for (size_t i = 0; i < light->count; i += V_LANES) {
        vm meets = vm_and(light_meets(light, i, 0, box.low_x, box.high_x),
                          light_meets(light, i, 1, box.low_y, box.high_y));
        if (vm_bits(meets) == 0) {
            continue;
        }
        SC_UNROLL
        for (size_t k = 0; k < 3; k++) {
            const size_t at = k * SC_FOG_STOPS + i;
            const vf slope = vf_load(planes->slope + at), offset = vf_sub(x, vf_mul(slope, y));
            const vf outside = vf_max(vf_sub(vf_load(planes->low[SC_MAYBE] + at), offset),
                                      vf_sub(offset, vf_load(planes->high[SC_MAYBE] + at)));
            meets = vm_and(meets, vf_le(outside, vf_fma(vf_abs(slope), height, width)));
        }
        if ((vm_bits(meets) & v_live(light->count - i)) != 0) {
            return true;
        }
    }
    return false;
}

#endif
