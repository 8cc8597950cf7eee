/* A contact's key is 1 / t, in double. For a thin segment that is linear in the ray's direction, so
 * all the rays from one eye share its terms. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_KEYS_H
#define SEGCAST_KERNEL_VIEW_SCAN_KEYS_H

#include "engine/scan.h"
#include "kernel/vector.h"

SC_INLINE vd load_doubles(const double *from) {
    vd value;
    memcpy(&value, from, sizeof value);
    return value;
}

SC_INLINE vd load_as_doubles(const float *from) {
    return vd_gather_floats(from, v_ramp);
}

SC_INLINE void store_doubles(double *to, vd value) {
    memcpy(to, &value, sizeof value);
}

/* |s|, for key_scale_of. The least value keeps every precise t far from underflow. */
SC_INLINE vd rough_length(vd sx, vd sy) {
    return vd_max(vd_add(vd_abs(sx), vd_abs(sy)), vd_splat(0x1p-40));
}

typedef struct key_scale {
    vd inverse; /* 1 / (w x s) */
    vd size;    /* (|w| + |s|) / |w x s| */
    vdm precise;
} key_scale;

/* A segment runs from w along s, as seen from the eye. A ray along d that meets it has the key
 * (d x s) / (w x s). Where |s| times `size` is below 2^12, neither cross product is below 2^-12 of
 * its terms, so the key is good to 2^-38. Any other segment is too nearly in line with the eye. */
SC_INLINE key_scale key_scale_of(vd wx, vd wy, vd sx, vd sy, vd length) {
    const vd inverse = vd_div(vd_splat(1), vd_fms(wx, sy, vd_mul(wy, sx)));
    const vd size = vd_mul(vd_add(vd_add(vd_abs(wx), vd_abs(wy)), length), vd_abs(inverse));
    return (key_scale){inverse, size, vd_lt(vd_mul(size, length), vd_splat(0x1p12))};
}

/* If the two are equal, that is the answer. */
typedef struct float_bounds {
    vf low, high;
} float_bounds;

/* From the two halves of a vector of 1 / key. */
SC_INLINE float_bounds bound_t(vd first, vd second) {
    const vd less = vd_splat(1 - 0x1p-37), more = vd_splat(1 + 0x1p-37);
    return (float_bounds){vf_join(vd_mul(first, less), vd_mul(second, less)),
                          vf_join(vd_mul(first, more), vd_mul(second, more))};
}

#endif
