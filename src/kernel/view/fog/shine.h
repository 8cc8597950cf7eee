/* Turns stopped wedges into shapes and stretches, one in each lane. Tile walls lie on the grid's
 * lines and end at its corners, so those ties are decided here, exactly. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHINE_H
#define SEGCAST_KERNEL_VIEW_FOG_SHINE_H

#include "kernel/view/fog/fill.h"
#include "kernel/view/fog/stops.h"

/* In the world. */
typedef struct v_stop {
    v_way sides[2], ends[2]; /* right and left: a point on each side, and the wall's ends */
    vm has_wall;
} v_stop;

SC_INLINE v_stop gather_stops(const sc_mesh *mesh, const sc_fog_stops *stops,
                              const uint32_t *places) {
    uint32_t rights[V_LANES], lefts[V_LANES];
    const vi link = vi_gather(stops->link, places, sizeof(uint32_t));
    vi_store(rights, next_entries(link));
    vi_store(lefts, previous_entries(link));
    const sc_line *rows = (const void *)mesh->triangles;
    const vf_line sides = vf_gather_lines(stops->sides, places),
                  right = vf_gather_lines(rows, rights), left = vf_gather_lines(rows, lefts);
    return (v_stop){{{sides.ax, sides.ay}, {sides.bx, sides.by}},
                    {{right.ax, right.ay}, {left.ax, left.ay}},
                    vi_negative(link)};
}

SC_INLINE v_way way_from_eye(const sc_fog_frame *frame, v_way point) {
    return (v_way){vf_sub(point.x, vf_splat(frame->axis[0].eye)),
                   vf_sub(point.y, vf_splat(frame->axis[1].eye))};
}

SC_INLINE vf in_frame_cells(const sc_fog_axis *axis, vf value) {
    return vf_fma(vf_sub(value, vf_splat(axis->eye)), vf_splat(axis->scale),
                  vf_splat(axis->eye_cell));
}

SC_INLINE vm is_on_grid_line(const sc_fog_frame *frame, size_t a, vf value) {
    const vf line = nearest_whole(in_frame_cells(&frame->axis[a], value));
    return vf_eq(value, grid_position(frame, a, line));
}

/* A wall that is parallel to an axis, and not in line with the eye, is `straight`. */
typedef struct v_wall {
    vm upright, straight, on_line;
    vf position, across; /* of its line: in the world, and from the eye */
    vf scale;            /* along it */
} v_wall;

SC_INLINE v_wall wall_of(const sc_fog_frame *frame, const v_stop *stop) {
    const v_way end = stop->ends[0], way = way_from_eye(frame, end);
    const vm upright = vf_eq(end.x, stop->ends[1].x);
    const vm parallel = vm_and(stop->has_wall, vm_or(upright, vf_eq(end.y, stop->ends[1].y)));
    const vf across = vf_select(upright, way.x, way.y);
    const vm on_line =
        vm_select(upright, is_on_grid_line(frame, 0, end.x), is_on_grid_line(frame, 1, end.y));
    const vf cell = vf_select(upright, in_frame_cells(&frame->axis[0], end.x),
                              in_frame_cells(&frame->axis[1], end.y));
    const vm off_lines = vf_lt(vf_splat(frame->margin), vf_abs(vf_sub(cell, nearest_whole(cell))));
    return (v_wall){
        upright,
        vm_and(vm_and(parallel, vm_or(on_line, off_lines)),
               vf_lt(vf_splat(frame->hair), vf_abs(across))),
        on_line,
        vf_select(upright, end.x, end.y),
        across,
        vf_select(upright, vf_splat(frame->axis[1].scale), vf_splat(frame->axis[0].scale))};
}

/* Where a side meets such a wall. */
typedef struct v_end {
    vf along;
    vf inward;   /* a margin; or less one, if it is on a line of the grid or else well off any */
    vm is_exact; /* a point of the lattice that is off the side is more than two margins off */
} v_end;

SC_INLINE v_end end_of(const sc_fog_frame *frame, const v_wall *wall, v_way point) {
    const v_way way = way_from_eye(frame, point);
    const vm on_x = is_on_grid_line(frame, 0, point.x), on_y = is_on_grid_line(frame, 1, point.y);
    vm exact = vm_splat(false);
    if (frame->on_lattice) {
        const vf size = vf_max(vf_mul(vf_abs(way.x), vf_splat(frame->axis[0].scale)),
                               vf_mul(vf_abs(way.y), vf_splat(frame->axis[1].scale)));
        exact = vm_and(vm_and(on_x, on_y), vf_lt(size, vf_splat(0.0625F / frame->margin)));
    }
    const vm on_wall = vf_eq(vf_select(wall->upright, point.x, point.y), wall->position);
    const vm known =
        vm_or(vm_and(on_wall, vm_select(wall->upright, on_y, on_x)), vm_and(exact, wall->on_line));
    const vf ratio =
        vf_div(vf_select(wall->upright, way.y, way.x), vf_select(wall->upright, way.x, way.y));
    return (v_end){
        vf_mul(vf_mul(vf_clamped(ratio, -FOG_FLAT, FOG_FLAT), wall->across), wall->scale),
        vf_select(known, vf_splat(-frame->margin), vf_splat(frame->margin)), exact};
}

SC_INLINE void append_stretches(const sc_fog_frame *frame, const v_wall *wall, const v_end *ends,
                                lane_mask live, sc_stretches *list) {
    const vf margin = vf_splat(frame->margin), first = ends[0].along, second = ends[1].along;
    v_span spans[2] = {
        {vf_min(vf_add(first, ends[0].inward), vf_add(second, ends[1].inward)),
         vf_max(vf_sub(first, ends[0].inward), vf_sub(second, ends[1].inward))},
        {vf_sub(vf_min(first, second), margin), vf_add(vf_max(first, second), margin)}};
    vm exists[2];
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        const vf room = vf_sub(vf_splat(frame->range[rule] * frame->range[rule]),
                               vf_mul(wall->across, wall->across));
        const vf half = vf_mul(vf_sqrt(vf_abs(room)), wall->scale), less = vf_negated(half);
        exists[rule] = vm_and(vf_lt(vf_splat(0), room),
                              vm_and(vf_le(spans[rule].low, half), vf_le(less, spans[rule].high)));
        spans[rule] = span_overlap(spans[rule], (v_span){less, half});
    }
    spans[SC_SURE].low = vf_select(exists[SC_SURE], spans[SC_SURE].low, vf_splat(SC_FOG_FAR));
    spans[SC_SURE].high = vf_select(exists[SC_SURE], spans[SC_SURE].high, vf_splat(-SC_FOG_FAR));
    const lane_mask kept = vm_bits(vm_and(wall->straight, exists[SC_MAYBE])) & live;
    const v_packing by = v_packing_of(kept);
    const size_t at = list->count;
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        vf_store(list->low[rule] + at, vf_pack(spans[rule].low, by));
        vf_store(list->high[rule] + at, vf_pack(spans[rule].high, by));
    }
    vf_store(list->across + at, vf_pack(wall->across, by));
    vi_store(list->flags + at, vi_pack(vi_or(vi_only(wall->upright, vi_splat(SC_UPRIGHT)),
                                             vi_only(wall->on_line, vi_splat(SC_ON_GRID_LINE))),
                                       by));
    list->count = at + v_count(kept);
}

/* No centre is near a line of the grid, so a front on one needs no margin. Returns the lanes for
 * which that is not enough. */
SC_INLINE vm store_aligned(const sc_fog_frame *frame, const v_stop *stop, const v_wall *wall,
                           bool as_shadows, sc_fog_shapes *shapes, size_t i) {
    const v_angle angle = {way_from_eye(frame, stop->sides[0]),
                           way_from_eye(frame, stop->sides[1])};
    const vm never = vm_splat(false);
    const vf flattest = store_sides(shapes, i, angle, frame->axis[0].scale, never, never);
    const vf steep = vf_splat(0x1p30F * frame->axis[1].scale);
    const vf offset =
        vf_mul(wall->across, vf_select(wall->upright, vf_splat(frame->axis[0].scale), steep));
    const vm falls = vm_xor(vf_lt(wall->across, vf_splat(0)), vm_splat(as_shadows));
    vf_store(shapes->slope + i, vf_select(wall->upright, vf_splat(0), vf_negated(steep)));
    store_front(shapes->front, i, offset, falls, stop->has_wall);
    store_front(shapes->bound, i, offset, falls, stop->has_wall);
    return vm_or(vm_and_not(stop->has_wall, vm_and(wall->straight, wall->on_line)),
                 vf_lt(vf_splat(frame->has_level_row ? 0x1p20F : INFINITY), flattest));
}

static SC_NOINLINE void store_any_shapes(const sc_fog_frame *frame, const sc_mesh *mesh,
                                         const sc_fog_stops *stops, const uint32_t *places,
                                         sc_fog_light *light) {
    const size_t from = light->are_shadows;
    for (size_t i = 0; i < light->count; i += V_LANES) {
        const v_stop stop = gather_stops(mesh, stops, places + i);
        const v_angle angle = {way_from_eye(frame, stop.sides[0]),
                               way_from_eye(frame, stop.sides[1])};
        v_figure figure = {.point = way_from_eye(frame, stop.ends[0]),
                           .along = {vf_sub(stop.ends[!from].x, stop.ends[from].x),
                                     vf_sub(stop.ends[!from].y, stop.ends[from].y)},
                           .has_front = stop.has_wall,
                           .is_empty = vm_splat(false),
                           .reach = vf_splat(0)};
        SC_UNROLL
        for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
            figure.angle = angle_by_rule(angle, rule);
            store_figure(frame, figure, 0, rule, &light->shapes[rule], i);
        }
    }
}

static void shine_light(const sc_fog_frame *shared, const sc_mesh *mesh, const sc_fog_stops *stops,
                        uint32_t *places, sc_fog_light *light) {
    const sc_fog_frame frame = *shared;
    const size_t count = light->count;
    lane_mask slanted = 0, askew = 0, inexact = 0;
    light->stretches.count = 0;
    vi_store(places + count, vi_splat(count > 0 ? places[0] : 0));
    for (size_t i = 0; i < count; i += V_LANES) {
        const v_stop stop = gather_stops(mesh, stops, places + i);
        const v_wall wall = wall_of(&frame, &stop);
        const v_end ends[2] = {end_of(&frame, &wall, stop.sides[0]),
                               end_of(&frame, &wall, stop.sides[1])};
        if (frame.has_solids) {
            append_stretches(&frame, &wall, ends, v_live(count - i), &light->stretches);
        }
        askew |= vm_bits(
            store_aligned(&frame, &stop, &wall, light->are_shadows, &light->shapes[SC_MAYBE], i));
        slanted |= vm_bits(vm_and_not(stop.has_wall, wall.straight));
        inexact |= V_ALL ^ vm_bits(vm_and(ends[0].is_exact, ends[1].is_exact));
    }
    light->slants = slanted != 0;
    light->is_aligned = askew == 0;
    light->has_exact_ties = (askew | inexact) == 0;
    if (askew != 0) {
        store_any_shapes(shared, mesh, stops, places, light);
    }
}

#endif
