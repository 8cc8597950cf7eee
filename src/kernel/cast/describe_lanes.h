/* What the kernels that describe thin and round contacts share. */
#ifndef SEGCAST_KERNEL_CAST_DESCRIBE_LANES_H
#define SEGCAST_KERNEL_CAST_DESCRIBE_LANES_H

#include "engine/wave.h"
#include "kernel/vector.h"

/* Zero unless the size's bits are above `most`. */
SC_INLINE vf flush(vf value, uint32_t most) {
    return vf_only(vi_gt(vf_bits_of(vf_abs(value)), vi_splat(most)), value);
}

SC_INLINE vd_line half_of(vf_line lines, size_t half) {
    return (vd_line){vd_half(lines.ax, half), vd_half(lines.ay, half), vd_half(lines.bx, half),
                     vd_half(lines.by, half)};
}

SC_INLINE vf clamp_between(vf value, vf a, vf b) {
    return vf_min(vf_max(value, vf_min(a, b)), vf_max(a, b));
}

/* Writes points (as `a`) and normals (as `b`) to their slots. The reference redoes those that are
 * `wrong`. */
SC_INLINE void scatter_surfaces(const sc_world *world, const sc_wave *wave, const uint32_t *slots,
                                vf_line values, lane_mask wrong, sc_surfaces *surfaces) {
    sc_line rows[V_LANES];
    vf_store_lines(rows, values);
    for (size_t lane = 0; lane < V_LANES; lane++) {
        surfaces->x[slots[lane]] = rows[lane].ax;
        surfaces->y[slots[lane]] = rows[lane].ay;
        surfaces->nx[slots[lane]] = rows[lane].bx;
        surfaces->ny[slots[lane]] = rows[lane].by;
    }
    for (; SC_RARELY(wrong != 0); wrong &= wrong - 1) {
        sc_wave_describe(world, wave, slots[sc_lowest_bit(wrong)], surfaces);
    }
}

#endif
