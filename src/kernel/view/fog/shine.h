/* Turns stopped wedges into triangles of light, one in each lane. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHINE_H
#define SEGCAST_KERNEL_VIEW_FOG_SHINE_H

#include "kernel/view/fog/stretches.h"

/* Whether a point is on the lattice and is no centre, and is so near that every point of the
 * lattice which is off the line to it is more than two margins off. */
SC_INLINE vm is_on_lattice(const sc_fog_frame *frame, const vf *point, const vf *way) {
    enum { MOST = 1024 };
    vm on = vm_splat(true);
    vi odd = vi_splat(1);
    vf size = vf_splat(0);
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const sc_fog_axis *axis = &frame->axis[a];
        const vf rough = vf_clamped(vf_mul(way[a], vf_splat(2 * axis->scale)), -MOST, MOST);
        const vi halves = vi_sub(vf_truncate(vf_add(rough, vf_splat(MOST + 0.5F))), vi_splat(MOST));
        const vf steps = vf_from_int(halves);
        on = vm_and(on, vf_eq(point[a], vf_fma(steps, vf_splat((float)axis->pitch / 2),
                                               vf_splat(axis->eye))));
        odd = vi_and(odd, vi_add(halves, vi_splat((uint32_t)(int32_t)(2 * axis->eye_cell))));
        size = vf_add(size, vf_abs(steps));
    }
    return vm_and(vm_and(on, vi_eq(odd, vi_splat(0))),
                  vf_lt(vf_mul(size, vf_splat(frame->margin)), vf_splat(0.125F)));
}

SC_INLINE v_side side_through(const sc_fog_frame *frame, vf x, vf y, vf end_x, vf end_y) {
    v_side side = {
        {vf_sub(x, vf_splat(frame->axis[0].eye)), vf_sub(y, vf_splat(frame->axis[1].eye))},
        {end_x, end_y},
        vm_and(vf_eq(x, end_x), vf_eq(y, end_y)),
        vm_splat(false)};
    if (frame->on_lattice) {
        side.exact = is_on_lattice(frame, (const vf[]){x, y}, side.way);
    }
    return side;
}

SC_INLINE void store_wedge_planes(const sc_fog_frame *frame, const v_side *side, vm has_wall,
                                  sc_half_planes *planes, size_t i) {
    const sc_fog_axis *x = &frame->axis[0], *y = &frame->axis[1];
    const vf zero = vf_splat(0), aspect = vf_splat(x->scale / y->scale);
    SC_UNROLL
    for (size_t k = 0; k < 2; k++) {
        const vf slope = vf_mul(vf_div(side[k].way[0], side[k].way[1]), aspect);
        const vf dy = k == 0 ? side[k].way[1] : vf_negated(side[k].way[1]);
        store_half_planes(planes, k * SC_FOG_STOPS + i,
                          left_of(frame->margin, zero, zero, slope, dy), side[k].exact,
                          vm_splat(true));
    }
    const vf *from = side[0].vertex, *to = side[1].vertex;
    const vm is_point = vm_and(vf_eq(from[0], to[0]), vf_eq(from[1], to[1]));
    const vf dy = vf_select(is_point, vf_splat(1), vf_sub(to[1], from[1]));
    const v_half_plane wall =
        left_of(frame->margin, vf_mul(vf_sub(from[0], vf_splat(x->eye)), vf_splat(x->scale)),
                vf_mul(vf_sub(from[1], vf_splat(y->eye)), vf_splat(y->scale)),
                vf_mul(vf_div(vf_sub(to[0], from[0]), dy), aspect), dy);
    store_half_planes(planes, (size_t)2 * SC_FOG_STOPS + i, wall, vm_splat(false),
                      vm_and_not(has_wall, is_point));
}

/* A wedge is within the box of the eye and its edge, and within the square round the range. */
SC_INLINE void store_wedge_boxes(const sc_fog_frame *frame, const v_side *side, sc_fog_light *light,
                                 size_t i, vf *all) {
    const vf zero = vf_splat(0), range = vf_splat(frame->range[SC_MAYBE]);
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const sc_fog_axis *axis = &frame->axis[a];
        const v_span share = extent_of_angle(side[0].way, side[1].way, a);
        const vf first = vf_sub(side[0].vertex[a], vf_splat(axis->eye)),
                 second = vf_sub(side[1].vertex[a], vf_splat(axis->eye));
        vf low = vf_min(vf_max(vf_mul(share.low, range), vf_min(first, second)), zero);
        vf high = vf_max(vf_min(vf_mul(share.high, range), vf_max(first, second)), zero);
        low = vf_fma(low, vf_splat(axis->scale), vf_splat(axis->eye_cell - 2 * frame->margin));
        high = vf_fma(high, vf_splat(axis->scale), vf_splat(axis->eye_cell + 2 * frame->margin));
        vf_store(light->low[a] + i, low);
        vf_store(light->high[a] + i, high);
        all[a] = vf_max(all[a], vf_negated(low));
        all[a + 2] = vf_max(all[a + 2], high);
    }
}

static void shine_light(const sc_fog_frame *shared, const sc_fog_stops *stops,
                        sc_fog_light *light) {
    const sc_fog_frame frame = *shared;
    const size_t count = light->count = stops->count;
    const vf least = vf_splat(-SC_FOG_FAR);
    vf all[4] = {least, least, least, least};
    light->walls[SC_SURE].count = light->walls[SC_MAYBE].count = 0;
    light->walls_differ = light->slants = false;
    for (size_t i = 0; i < count; i += V_LANES) {
        uint32_t at[V_LANES]; /* Spare lanes repeat the first wedge. */
        const vm live = vi_gt(vi_splat((uint32_t)count), vi_counting(i));
        vi_store(at, vi_only(live, vi_counting(i)));
        const vf_line points = vf_gather_lines(stops->sides, at),
                      edge = vf_gather_lines(stops->edge, at);
        const vm has_wall = vm_and(live, vi_gt(vi_load(stops->wall + i), vi_splat(SEGCAST_NONE)));
        const v_side side[2] = {side_through(&frame, points.ax, points.ay, edge.ax, edge.ay),
                                side_through(&frame, points.bx, points.by, edge.bx, edge.by)};
        store_wedge_planes(&frame, side, has_wall, &light->planes, i);
        store_wedge_boxes(&frame, side, light, i, all);
        if (frame.has_solids) {
            add_stretches(&frame, side, has_wall, light);
        }
    }
    light->all = (sc_box){-vf_greatest(all[0]), -vf_greatest(all[1]), vf_greatest(all[2]),
                          vf_greatest(all[3])};
}

#endif
