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
    vi falls; /* it lies toward higher x */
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
                          vf_fma(vf_abs(slope), error_y, error_x), vi_sar(vf_bits_of(dy), 31)};
}

/* In the lanes that are `exact`, all that may be in the plane surely is. Those that are not
 * `bounded` hold every point. */
SC_INLINE void store_half_planes(sc_half_planes *planes, size_t at, v_half_plane plane, vi exact,
                                 vi bounded) {
    const vi has_low = vi_and(bounded, plane.falls), has_high = vi_and_not(bounded, plane.falls);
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
SC_INLINE vi light_meets(const sc_fog_light *light, size_t first, size_t axis, float low,
                         float high) {
    return vi_and(vf_le(vf_load(light->low[axis] + first), vf_splat(high)),
                  vf_le(vf_splat(low), vf_load(light->high[axis] + first)));
}

static bool light_reaches(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box) {
    const sc_half_planes *planes = &light->planes;
    const float eye_x = frame->axis[0].eye_cell, eye_y = frame->axis[1].eye_cell;
    lane_mask any = 0;
    for (size_t i = 0; i < light->count; i += V_LANES) {
        vi meets = vi_and(light_meets(light, i, 0, box.low_x, box.high_x),
                          light_meets(light, i, 1, box.low_y, box.high_y));
        SC_UNROLL
        for (size_t k = 0; k < 3; k++) {
            const size_t at = k * SC_FOG_STOPS + i;
            const vf slope = vf_load(planes->slope + at);
            const vf bottom = vf_mul(slope, vf_splat(box.low_y - eye_y)),
                     top = vf_mul(slope, vf_splat(box.high_y - eye_y));
            const vf low = vf_add(vf_load(planes->low[SC_MAYBE] + at), vf_min(bottom, top));
            const vf high = vf_add(vf_load(planes->high[SC_MAYBE] + at), vf_max(bottom, top));
            meets = vi_and(meets, vi_and(vf_le(low, vf_splat(box.high_x - eye_x)),
                                         vf_le(vf_splat(box.low_x - eye_x), high)));
        }
        any |= vi_bits(meets) & v_live(light->count - i);
    }
    return any != 0;
}

#endif
