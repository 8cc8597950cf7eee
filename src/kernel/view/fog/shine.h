/* Turns stopped wedges into triangles of light, one in each lane. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHINE_H
#define SEGCAST_KERNEL_VIEW_FOG_SHINE_H

#include "kernel/view/fog/ties.h"

SC_INLINE void store_plane(sc_fog_light *light, size_t k, size_t i, v_half_plane plane) {
    vf_store(light->plane[k][SC_SLOPE] + i, plane.slope);
    vf_store(light->plane[k][SC_LOW] + i, plane.low);
    vf_store(light->plane[k][SC_HIGH] + i, plane.high);
    vf_store(light->plane[k][SC_ERROR] + i, plane.error);
}

SC_INLINE void store_planes(const sc_fog_frame *frame, sc_fog_light *light, size_t i,
                            const v_side *side, vf_line edge, vi has_wall) {
    const vf zero = vf_splat(0);
    store_plane(light, 0, i, left_of(frame, zero, zero, side[0].way[0], side[0].way[1]));
    store_plane(light, 1, i,
                left_of(frame, zero, zero, vf_negated(side[1].way[0]), vf_negated(side[1].way[1])));
    v_half_plane last = left_of_line(frame, edge);
    last.low = vf_select(has_wall, last.low, vf_splat(-SC_FOG_FAR));
    last.high = vf_select(has_wall, last.high, vf_splat(SC_FOG_FAR));
    store_plane(light, 2, i, last);
}

/* Dividing by the larger axis first keeps the squares clear of underflow and overflow. */
SC_INLINE v_side side_through(const sc_fog_frame *frame, vf x, vf y, vf end_x, vf end_y) {
    v_side side = {.at_vertex = vi_and(vi_eq(vf_bits_of(x), vf_bits_of(end_x)),
                                       vi_eq(vf_bits_of(y), vf_bits_of(end_y))),
                   .vertex = {end_x, end_y}};
    x = vf_sub(x, vf_splat(frame->axis[0].eye)), y = vf_sub(y, vf_splat(frame->axis[1].eye));
    const vf size = vf_max(vf_abs(x), vf_abs(y));
    x = vf_div(x, size), y = vf_div(y, size);
    const vf inverse = vf_div(vf_splat(1), vf_sqrt(vf_fma(x, x, vf_mul(y, y))));
    side.way[0] = vf_mul(x, inverse), side.way[1] = vf_mul(y, inverse);
    return side;
}

/* Sets each side's end to a point that is no nearer than where it meets the edge. Returns the lanes
 * in which both are within 2^-19 of it, as they are for a wall that is parallel to an axis. */
SC_INLINE vi find_ends(const sc_fog_frame *frame, v_side *side, vf_line edge) {
    const vf tiny = vf_splat(0x1p-100F), rounding = vf_splat(0x1p-21F);
    vf sx = vf_sub(edge.bx, edge.ax), sy = vf_sub(edge.by, edge.ay);
    const vf size = vf_max(vf_abs(sx), vf_abs(sy));
    sx = vf_div(sx, size), sy = vf_div(sy, size);
    const vf first = vf_mul(vf_sub(edge.ax, vf_splat(frame->axis[0].eye)), sy),
             second = vf_mul(vf_sub(edge.ay, vf_splat(frame->axis[1].eye)), sx);
    const vf over = vf_abs(vf_sub(first, second));
    const vf most_over =
        vf_add(over, vf_fma(vf_add(vf_abs(first), vf_abs(second)), rounding, tiny));
    vi precise = vf_lt(vf_splat(0x1p-70F), over);
    SC_UNROLL
    for (size_t k = 0; k < 2; k++) {
        const vf p = vf_mul(side[k].way[0], sy), q = vf_mul(side[k].way[1], sx);
        const vf under = vf_abs(vf_sub(p, q));
        const vf least_under = vf_sub(under, vf_fma(vf_add(vf_abs(p), vf_abs(q)), rounding, tiny));
        const vf length = vf_div(most_over, vf_max(least_under, vf_splat(0x1p-70F)));
        const vi bounded = vf_lt(vf_splat(0x1p-70F), least_under);
        const vf reach = vf_select(bounded, vf_min(length, vf_splat(0x1p70F)), vf_splat(0x1p70F));
        precise = vi_and(precise, vi_and(bounded, vf_lt(length, vf_splat(0x1p70F))));
        side[k].end[0] = vf_mul(side[k].way[0], reach);
        side[k].end[1] = vf_mul(side[k].way[1], reach);
    }
    return precise;
}

/* Within range, a wedge lies in the triangle whose far side touches the circle halfway. */
SC_INLINE void store_boxes(const sc_fog_frame *frame, sc_fog_light *light, size_t i,
                           const v_side *side, vi has_wall, vf *all) {
    const vf zero = vf_splat(0);
    const vf x = vf_add(side[0].way[0], side[1].way[0]), y = vf_add(side[0].way[1], side[1].way[1]);
    const vf twice_cosine = vf_sub(vf_sqrt(vf_fma(x, x, vf_mul(y, y))), vf_splat(0x1p-19F));
    const vf reach =
        vf_div(vf_splat(2 * frame->outer_range), vf_max(twice_cosine, vf_splat(0x1p-60F)));
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const sc_fog_axis *axis = &frame->axis[a];
        const vf right = vf_mul(side[0].way[a], reach), left = vf_mul(side[1].way[a], reach);
        vf low = vf_min(right, left), high = vf_max(right, left);
        low = vf_select(has_wall, vf_max(low, vf_min(side[0].end[a], side[1].end[a])), low);
        high = vf_select(has_wall, vf_min(high, vf_max(side[0].end[a], side[1].end[a])), high);
        low = vf_sub(in_cells(axis, vf_min(low, zero)), vf_splat(frame->margin));
        high = vf_add(in_cells(axis, vf_max(high, zero)), vf_splat(frame->margin));
        vf_store(light->box[a] + i, low);
        vf_store(light->box[a + 2] + i, high);
        all[a] = vf_max(all[a], vf_negated(low));
        all[a + 2] = vf_max(all[a + 2], high);
    }
}

static void shine_light(const sc_fog_frame *shared, const sc_fog_stops *stops, bool with_walls,
                        sc_fog_light *light) {
    const sc_fog_frame frame = *shared;
    const size_t count = light->count = stops->count;
    const vf least = vf_splat(-SC_FOG_FAR);
    vf all[4] = {least, least, least, least};
    memset(light->ties, 0, sizeof light->ties);
    for (size_t i = 0; i < count; i += V_LANES) {
        uint32_t at[V_LANES]; /* Spare lanes repeat the first wedge. */
        const vi live = vi_gt(vi_splat((uint32_t)count), vi_counting(i));
        vi_store(at, vi_and(vi_counting(i), live));
        const vf_line points = vf_gather_lines(stops->sides, at),
                      edge = vf_gather_lines(stops->edge, at);
        const vi has_wall =
            vi_gt(vi_gather(stops->wall, at, sizeof *stops->wall), vi_splat(SEGCAST_NONE));
        v_side side[2] = {side_through(&frame, points.ax, points.ay, edge.ax, edge.ay),
                          side_through(&frame, points.bx, points.by, edge.bx, edge.by)};
        const vi precise = find_ends(&frame, side, edge);
        store_planes(&frame, light, i, side, edge, has_wall);
        store_boxes(&frame, light, i, side, has_wall, all);
        store_points(light, i, points, side, has_wall);
        if (with_walls) {
            store_wall_cells(&frame, light, i, side, vi_and(has_wall, live), precise);
        } else {
            vi_store(light->doubtful + i, vi_splat(0));
            for (size_t k = 0; k < 4; k++) {
                vi_store(light->wall_cells[k] + i, vi_splat(0));
            }
        }
    }
    light->all = (sc_box){-vf_greatest(all[0]), -vf_greatest(all[1]), vf_greatest(all[2]),
                          vf_greatest(all[3])};
}

#endif
