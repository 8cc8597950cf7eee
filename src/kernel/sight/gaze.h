/* The plane as an observer sees it: from its own spot, and turned so that it looks along y.
 *
 * With e = 2^-24, a point at distance D is off by 4 e D after the subtraction and the turn, and the
 * turn scales all lengths alike, by 2 e at most. A bearing changes no faster than the angle, so it
 * is off by 4 e and its own 4 e of rounding. GAZE_ERROR is 64 e. */
#ifndef SEGCAST_KERNEL_SIGHT_GAZE_H
#define SEGCAST_KERNEL_SIGHT_GAZE_H

#include "engine/tile.h"
#include "kernel/vector.h"

#define GAZE_ERROR 0x1p-18F

enum {
    GAZE_BIN_BITS = 10, /* the bearings ahead fall into bins */
    GAZE_BINS = 1 << GAZE_BIN_BITS,
    GAZE_BIN_SHIFT = 32 - GAZE_BIN_BITS, /* where a candidate keeps its bin */
    GAZE_TIERS = 512,
    GAZE_TIER_SHIFT = 13 /* and its tier */
};

_Static_assert(SC_CLOSE < 1 << GAZE_TIER_SHIFT &&
                   GAZE_TIERS << GAZE_TIER_SHIFT <= 1 << GAZE_BIN_SHIFT,
               "the fields of a candidate overlap");

typedef struct vf_point {
    vf x, y;
} vf_point;

typedef struct gaze_frame {
    vf_point spot, ahead;
} gaze_frame;

SC_INLINE gaze_frame eye_of(const sc_gaze *gaze) {
    float sign = gaze->behind ? -1.0F : 1.0F;
    return (gaze_frame){{vf_splat(gaze->observer.x), vf_splat(gaze->observer.y)},
                        {vf_splat(sign * gaze->ahead_x), vf_splat(sign * gaze->ahead_y)}};
}

SC_INLINE vf vf_cross(vf_point a, vf_point b) {
    return vf_sub(vf_mul(a.x, b.y), vf_mul(a.y, b.x));
}

SC_INLINE vf vf_dot(vf_point a, vf_point b) {
    return vf_fma(a.x, b.x, vf_mul(a.y, b.y));
}

/* At least the length, and at most 1.42 times it. */
SC_INLINE vf vf_taxicab(vf_point point) {
    return vf_add(vf_abs(point.x), vf_abs(point.y));
}

SC_INLINE vf_point seen_from(const gaze_frame *from, vf x, vf y) {
    vf_point offset = {vf_sub(x, from->spot.x), vf_sub(y, from->spot.y)};
    return (vf_point){vf_cross(offset, from->ahead), vf_dot(offset, from->ahead)};
}

/* A bearing stands for an angle: -1 is left, 0 ahead, 1 right, and -2 and 2 are straight behind.
 * Opposite bearings differ by 2. This one is for a point that is not behind. */
SC_INLINE vf bearing_ahead(vf_point point) {
    return vf_div(point.x, vf_max(vf_taxicab(point), vf_splat(SC_TINY)));
}

SC_INLINE vf bearing_of(vf_point point) {
    vf ahead = bearing_ahead(point);
    return vf_select(vf_lt(point.y, vf_splat(0)), vf_sub(vf_with_sign(vf_splat(2), ahead), ahead),
                     ahead);
}

/* It keeps order, and half as many bins merge them exactly in pairs. */
SC_INLINE vi bin_of(vf bearing, float bins) {
    const vf middle = vf_splat(bins / 2);
    vf bin = vf_max(vf_fma(bearing, middle, middle), vf_splat(0));
    return vf_truncate(vf_min(bin, vf_splat(bins - 1)));
}

/* A taxicab distance, in steps of four to each doubling from SC_TINY up. It keeps order. */
SC_INLINE vi tier_of(vf size) {
    const vf least = vf_splat(SC_TINY);
    return vi_shr(vi_sub(vf_bits_of(vf_max(size, least)), vf_bits_of(least)), 21);
}

/* Some CPUs hold back every load until the addresses of all earlier stores are known. So loops that
 * scatter read a batch of addresses before they store to any, and lanes are chosen in one loop and
 * packed in another. */
enum { SCATTER_BATCH = 8 };

/* Packs the chosen lanes of some vectors, and returns their number. `to` may be `from`. */
SC_INLINE size_t pack_vectors(void *to, const void *from, const uint8_t *lanes, size_t vectors) {
    size_t count = 0;
    for (size_t i = 0; i < vectors; i++) {
        vi packed = vi_pack(vi_load((const uint32_t *)from + i * V_LANES), v_packing_of(lanes[i]));
        vi_store((uint32_t *)to + count, packed);
        count += sc_lane_counts[lanes[i]];
    }
    return count;
}

/* A range of bearings. */
typedef struct arc {
    vf low, high;
} arc;

/* A radius, grown to cover the errors of itself, of its centre, and of a path that passes it. */
SC_INLINE vf radius_error(vf radius, vf distance, vf least) {
    return vf_fma(vf_add(radius, distance), vf_splat(GAZE_ERROR), least);
}

/* The bearings between a circle's tangents, or all of them if it is very near. Otherwise it spans
 * under 90 degrees, so if it lies across the bearing 2, its `low` is above 1: it is behind. */
SC_INLINE arc arc_of_circle(vf_point centre, vf distance, vf radius) {
    vf tangent2 = vf_mul(vf_sub(distance, radius), vf_add(distance, radius));
    vf slope = vf_div(radius, vf_sqrt(vf_max(tangent2, vf_splat(SC_TINY * SC_TINY))));
    vf aside_x = vf_mul(slope, centre.y), aside_y = vf_mul(slope, centre.x);
    vf left = bearing_of((vf_point){vf_sub(centre.x, aside_x), vf_add(centre.y, aside_y)}),
       right = bearing_of((vf_point){vf_add(centre.x, aside_x), vf_sub(centre.y, aside_y)});
    vi apart = vf_lt(vf_mul(radius, vf_splat(1.5F)), distance);
    return (arc){vf_select(apart, left, vf_splat(-2)), vf_select(apart, right, vf_splat(2))};
}

#endif
