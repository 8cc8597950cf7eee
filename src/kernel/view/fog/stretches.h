/* The stretch of wall at which each wedge ends, if that is parallel to an axis. Tile walls lie on
 * the grid's lines and end at its corners, so those ties are decided here, exactly. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_STRETCHES_H
#define SEGCAST_KERNEL_VIEW_FOG_STRETCHES_H

#include "kernel/view/fog/planes.h"

/* One side of a wedge. The pairs are x and y. */
typedef struct v_side {
    vf way[2];    /* from the eye to the point that bounds it, in the world */
    vf vertex[2]; /* the edge's end on this side, in the world */
    vm at_vertex; /* those two points are one */
    vm exact;     /* it is on the lattice */
} v_side;

/* An offset from the eye, in the frame's cells. Any that is beyond them is put in the middle of the
 * next one. */
SC_INLINE vf in_cells(const sc_fog_axis *axis, vf offset) {
    return vf_clamped(vf_fma(offset, vf_splat(axis->scale), vf_splat(axis->eye_cell)), 0.5F,
                      axis->count + 1.5F);
}

/* Whether a coordinate is on the nearest line, by the formula of scene/makers/grid.h. */
SC_INLINE vm is_on_grid_line(const sc_fog_axis *axis, vf value) {
    const vf cell = in_cells(axis, vf_sub(value, vf_splat(axis->eye)));
    const vf nearest = vf_from_int(vf_truncate(vf_add(cell, vf_splat(0.25F))));
    vd line[2];
    SC_UNROLL
    for (size_t half = 0; half < 2; half++) {
        const vd number = vd_add(vd_half(nearest, half), vd_splat(axis->zero));
        line[half] = vd_add(vd_splat(axis->origin), vd_mul(number, vd_splat(axis->pitch)));
    }
    return vf_eq(value, vf_join(line[0], line[1]));
}

SC_INLINE void append_stretches(sc_stretches *list, const v_span *box, vm upright,
                                lane_mask lanes) {
    const v_packing by = v_packing_of(lanes);
    const size_t at = list->count;
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        vf_store(list->low[a] + at, vf_pack(box[a].low, by));
        vf_store(list->high[a] + at, vf_pack(box[a].high, by));
    }
    vi_store(list->upright + at, vi_pack(vi_of_mask(upright), by));
    list->count = at + v_count(lanes);
}

/* Where a wedge's sides end along one axis, by rule. An end that is exactly on a line of the grid
 * is in the cells on both sides of it. */
SC_INLINE void find_stretch_ends(const sc_fog_frame *frame, size_t a, const vf *offset,
                                 const vm *on_line, v_span *ends) {
    const vf margin = vf_splat(frame->margin);
    const vf first = in_cells(&frame->axis[a], offset[0]),
             second = in_cells(&frame->axis[a], offset[1]);
    const vf inward[2] = {vf_select(on_line[0], vf_negated(margin), margin),
                          vf_select(on_line[1], vf_negated(margin), margin)};
    ends[SC_SURE] = (v_span){vf_min(vf_add(first, inward[0]), vf_add(second, inward[1])),
                             vf_max(vf_sub(first, inward[0]), vf_sub(second, inward[1]))};
    ends[SC_MAYBE] =
        (v_span){vf_sub(vf_min(first, second), margin), vf_add(vf_max(first, second), margin)};
}

SC_INLINE vm same_cells(v_span first, v_span second) {
    return vm_and(vi_eq(vf_truncate(first.low), vf_truncate(second.low)),
                  vi_eq(vf_truncate(first.high), vf_truncate(second.high)));
}

/* A side that is on the lattice meets a line of the grid at a corner, or well away from one. */
SC_INLINE void add_stretches(const sc_fog_frame *frame, const v_side *side, vm has_wall,
                             sc_fog_light *light) {
    const vm upright = vf_eq(side[0].vertex[0], side[1].vertex[0]);
    const vm runs_along[2] = {vm_not(upright), upright};
    const vf across = vf_select(upright, vf_sub(side[0].vertex[0], vf_splat(frame->axis[0].eye)),
                                vf_sub(side[0].vertex[1], vf_splat(frame->axis[1].eye)));
    const vm parallel = vm_or(upright, vf_eq(side[0].vertex[1], side[1].vertex[1]));
    const vm plain = vm_and(vm_and(has_wall, parallel), vf_lt(vf_splat(0x1p-40F), vf_abs(across)));
    light->slants |= vm_bits(vm_and_not(has_wall, plain)) != 0;

    vm vertex_on_line[2][2], on_line[2][2]; /* by axis and side */
    vf offset[2][2];
    SC_UNROLL
    for (size_t j = 0; j < 4; j++) {
        vertex_on_line[j / 2][j % 2] =
            is_on_grid_line(&frame->axis[j / 2], side[j % 2].vertex[j / 2]);
    }
    const vm wall_on_line = vm_select(upright, vertex_on_line[0][0], vertex_on_line[1][0]);
    SC_UNROLL
    for (size_t k = 0; k < 2; k++) {
        const vf toward = vf_select(upright, side[k].way[0], side[k].way[1]);
        const vf ratio = vf_div(vf_select(upright, side[k].way[1], side[k].way[0]),
                                vf_select(plain, toward, vf_splat(1)));
        const vf along = vf_mul(vf_clamped(ratio, -0x1p86F, 0x1p86F), across);
        SC_UNROLL
        for (size_t a = 0; a < 2; a++) {
            const vm end_on_line = vm_or(vm_and(side[k].at_vertex, vertex_on_line[a][k]),
                                         vm_and(side[k].exact, wall_on_line));
            offset[a][k] = vf_select(runs_along[a], along, across);
            on_line[a][k] = vm_select(runs_along[a], end_on_line, wall_on_line);
        }
    }
    v_span ends[2][2], box[2][2]; /* by axis and rule; by rule and axis */
    find_stretch_ends(frame, 0, offset[0], on_line[0], ends[0]);
    find_stretch_ends(frame, 1, offset[1], on_line[1], ends[1]);
    vm kept[2];
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        const vf room =
            vf_sub(vf_splat(frame->range[rule] * frame->range[rule]), vf_mul(across, across));
        const vf half = vf_sqrt(vf_max(room, vf_splat(0)));
        kept[rule] = vm_and(plain, vf_lt(vf_splat(0), room));
        SC_UNROLL
        for (size_t a = 0; a < 2; a++) {
            const vf reach = vf_select(runs_along[a], half, vf_splat(0x1p90F));
            const v_span own = ends[a][rule],
                         in_range = {in_cells(&frame->axis[a], vf_negated(reach)),
                                     in_cells(&frame->axis[a], reach)};
            box[rule][a] = (v_span){vf_max(own.low, in_range.low), vf_min(own.high, in_range.high)};
            kept[rule] = vm_and(
                kept[rule], vm_and(vf_le(own.low, in_range.high), vf_le(in_range.low, own.high)));
        }
        append_stretches(&light->walls[rule], box[rule], upright, vm_bits(kept[rule]));
    }
    const vm agree = vm_and(same_cells(box[SC_SURE][0], box[SC_MAYBE][0]),
                            same_cells(box[SC_SURE][1], box[SC_MAYBE][1]));
    light->walls_differ |= vm_bits(vm_and_not(kept[SC_MAYBE], vm_and(kept[SC_SURE], agree))) != 0;
}

#endif
