/* Points and normals of round contacts, with movers or not: exact/surface.c operation for
 * operation, with no FMA. Grazes and contacts on a core are left to that file. */
#ifndef SEGCAST_KERNEL_CAST_DESCRIBE_ROUND_H
#define SEGCAST_KERNEL_CAST_DESCRIBE_ROUND_H

#include "kernel/cast/describe_lanes.h"
#include "kernel/cast/narrow_motion.h"

typedef struct round_extent {
    float radius, ray_radius, move_x, move_y;
} round_extent;

typedef struct round_list {
    size_t count;
    uint32_t slot[SC_WAVE + SC_PAD];
    sc_line lines[SC_WAVE + SC_PAD];
    sc_line extents[SC_WAVE + SC_PAD]; /* each a round_extent */
} round_list;

SC_INLINE void round_list_add(round_list *list, uint32_t slot, sc_line line, round_extent extent) {
    list->slot[list->count] = slot;
    list->lines[list->count] = line;
    list->extents[list->count++] =
        (sc_line){extent.radius, extent.ray_radius, extent.move_x, extent.move_y};
}

/* The point as `a` and the normal as `b`. *right receives the bits of the lanes that are right. */
SC_INLINE vd_line describe_entries(const sc_wave *wave, const round_list *list, size_t at,
                                   lane_mask *right) {
    const vd zero = vd_splat(0), one = vd_splat(1);
    const vd_line ray = vd_gather_lines(wave->path, list->slot + at);
    const vd_line line = vd_gather_lines(list->lines + at, v_ramp);
    const vd_line extent = vd_gather_lines(list->extents + at, v_ramp);
    const vd_line path =
        relative_path(ray, gather_travel(wave, list->slot + at, extent.bx, extent.by));
    const pair_vectors v = vectors_of(path, line);
    const bool circles = are_circles(v);
    vd reach = vd_add(extent.ay, extent.ax);
    vdm start = within_shape(line, reach, path.ax, path.ay, circles);
    vd t = vd_unless(start, entry_of(path, line, v, reach, circles));
    v_bearing from = bearing_at(path, line, v, t, circles);
    vd side = vd_sign(from.height);
    vd nx = vd_select(from.flat, vd_xor(v.sy, side), from.x);
    vd ny = vd_select(from.flat, vd_xor(vd_sub(zero, v.sx), side), from.y);
    vd length2 = vd_dot(nx, ny, nx, ny), scale = vd_div(one, vd_sqrt(length2));

    /* Well off the core, the side at the contact is the start's, and the normal has a length. */
    vd distance = vd_select(from.flat, vd_mul(vd_abs(from.height), scale), vd_larger_axis(nx, ny));
    vdm sure = vdm_and(outweighs_rounding(v, vd_mul(distance, vd_splat(0x1p20))),
                       vd_le(vd_splat(DBL_MIN), length2));
    vdm moves = vd_lt(zero, vd_larger_axis(v.dx, v.dy));
    vdm enters = vdm_and(moves, vdm_and(vd_le(vd_splat(FLT_MIN), t), vd_le(t, one)));
    /* A mover's contact at t = 1 may be with its skin, after an entry that did not count. */
    vd given = vd_gather_floats(wave->t, list->slot + at);
    *right = vdm_bits(vdm_and(vdm_and(sure, vd_lt(given, one)), vdm_or(start, enters)));
    return (vd_line){vd_add(ray.ax, vd_mul(t, vd_sub(ray.bx, ray.ax))),
                     vd_add(ray.ay, vd_mul(t, vd_sub(ray.by, ray.ay))), vd_mul(nx, scale),
                     vd_mul(ny, scale)};
}

static SC_NOINLINE void describe_round(const sc_world *world, const sc_wave *wave, round_list *list,
                                       sc_surfaces *surfaces) {
    const uint32_t least = sc_float_bits(FLT_MIN);
    for (size_t i = list->count; i % V_LANES != 0; i++) {
        list->slot[i] = list->slot[i - 1];
        list->lines[i] = list->lines[i - 1];
        list->extents[i] = list->extents[i - 1];
    }
    for (size_t i = 0; i < list->count; i += V_LANES) {
        lane_mask low_right, high_right;
        vd_line low = describe_entries(wave, list, i, &low_right);
        vd_line high = describe_entries(wave, list, i + VD_LANES, &high_right);
        vf_line path = vf_gather_lines(wave->path, list->slot + i);
        vf_line values = {flush(clamp_between(vf_join(low.ax, high.ax), path.ax, path.bx), least),
                          flush(clamp_between(vf_join(low.ay, high.ay), path.ay, path.by), least),
                          flush(vf_join(low.bx, high.bx), least),
                          flush(vf_join(low.by, high.by), least)};
        lane_mask wrong = ~(low_right | high_right << VD_LANES) & v_live(list->count - i);
        scatter_surfaces(world, wave, list->slot + i, values, wrong, surfaces);
    }
}

#endif
