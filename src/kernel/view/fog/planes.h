/* Half planes in a fog's cells. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_PLANES_H
#define SEGCAST_KERNEL_VIEW_FOG_PLANES_H

#include "engine/fog.h"
#include "kernel/vector.h"

typedef struct v_half_plane {
    vf slope, low, high, error;
} v_half_plane;

SC_INLINE vf vf_negated(vf value) {
    return vf_times_sign(value, vf_splat(-1));
}

SC_INLINE vf vf_clamped(vf value, float low, float high) {
    return vf_min(vf_max(value, vf_splat(low)), vf_splat(high));
}

/* What lies to the left of the line through (x, y) along (dx, dy). Both are in the world's units,
 * and the point is from the eye. The frame's margin covers the errors that grow with a cell's
 * distance. The rest grow with the point's: a few roundings of each coordinate, and the tilt of
 * 2^-30 that a level line is given. */
SC_INLINE v_half_plane left_of(const sc_fog_frame *frame, vf x, vf y, vf dx, vf dy) {
    const float scale_x = frame->axis[0].scale, scale_y = frame->axis[1].scale;
    const vf slope = vf_clamped(vf_mul(vf_div(dx, dy), vf_splat(scale_x / scale_y)),
                                -SC_FOG_STEEPEST, SC_FOG_STEEPEST);
    x = vf_mul(x, vf_splat(scale_x)), y = vf_mul(y, vf_splat(scale_y));
    const vf offset = vf_sub(x, vf_mul(slope, y)), margin = vf_splat(frame->margin);
    const vf error_x = vf_fma(vf_abs(x), vf_splat(0x1p-20F), margin);
    const vf error_y =
        vf_fma(vf_abs(x), vf_splat(0x1p-29F), vf_fma(vf_abs(y), vf_splat(0x1p-20F), margin));
    const vi falls = vi_sar(vf_bits_of(dy), 31);
    return (v_half_plane){slope, vf_select(falls, offset, vf_splat(-SC_FOG_FAR)),
                          vf_select(falls, vf_splat(SC_FOG_FAR), offset),
                          vf_fma(vf_abs(slope), error_y, error_x)};
}

SC_INLINE v_half_plane left_of_line(const sc_fog_frame *frame, vf_line line) {
    return left_of(frame, vf_sub(line.ax, vf_splat(frame->axis[0].eye)),
                   vf_sub(line.ay, vf_splat(frame->axis[1].eye)), vf_sub(line.bx, line.ax),
                   vf_sub(line.by, line.ay));
}

static void find_half_planes(const sc_fog_frame *frame, const sc_line *lines, size_t count,
                             sc_half_plane *planes) {
    _Static_assert(sizeof(sc_half_plane) == sizeof(sc_line), "a plane is written as a line");
    for (size_t i = 0; i < count; i += V_LANES) {
        uint32_t at[V_LANES];
        sc_line found[V_LANES];
        vi_store(at, vi_and(vi_counting(i), vi_gt(vi_splat((uint32_t)count), vi_counting(i))));
        const v_half_plane plane = left_of_line(frame, vf_gather_lines(lines, at));
        vf_store_lines(found, (vf_line){plane.slope, plane.low, plane.high, plane.error});
        for (size_t lane = 0; lane < V_LANES && i + lane < count; lane++) {
            memcpy(planes + i + lane, found + lane, sizeof *planes);
        }
    }
}

/* The lanes of the wedges from `first` on whose boxes meet a box. */
SC_INLINE lane_mask light_near(const sc_fog_light *light, size_t first, sc_box box) {
    const vi across = vi_and(vf_le(vf_load(light->box[0] + first), vf_splat(box.high_x)),
                             vf_le(vf_splat(box.low_x), vf_load(light->box[2] + first)));
    const vi along = vi_and(vf_le(vf_load(light->box[1] + first), vf_splat(box.high_y)),
                            vf_le(vf_splat(box.low_y), vf_load(light->box[3] + first)));
    return vi_bits(vi_and(across, along)) & v_live(light->count - first);
}

static bool light_reaches(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box) {
    const float eye_x = frame->axis[0].eye_cell, eye_y = frame->axis[1].eye_cell;
    for (size_t i = 0; i < light->count; i += V_LANES) {
        lane_mask lanes = light_near(light, i, box);
        for (size_t k = 0; k < 3 && lanes != 0; k++) {
            const float(*plane)[SC_FOG_STOPS] = light->plane[k];
            const vf slope = vf_load(plane[SC_SLOPE] + i), error = vf_load(plane[SC_ERROR] + i);
            const vf bottom = vf_mul(slope, vf_splat(box.low_y - eye_y)),
                     top = vf_mul(slope, vf_splat(box.high_y - eye_y));
            const vf low = vf_sub(vf_add(vf_load(plane[SC_LOW] + i), vf_min(bottom, top)), error);
            const vf high = vf_add(vf_add(vf_load(plane[SC_HIGH] + i), vf_max(bottom, top)), error);
            lanes &= vi_bits(vi_and(vf_le(low, vf_splat(box.high_x - eye_x)),
                                    vf_le(vf_splat(box.low_x - eye_x), high)));
        }
        if (lanes != 0) {
            return true;
        }
    }
    return false;
}

#endif
