/* The cells that hold a wedge's stretch of wall, if that is parallel to an axis. Tile walls lie on
 * the grid's lines and end at its corners, so those ties are decided here, exactly.
 *
 * All of the stretch between its ends is seen. So is an end that is a vertex of the wall and also
 * the point that bounds the wedge, since that is the first vertex on its line from the eye. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_WALL_CELLS_H
#define SEGCAST_KERNEL_VIEW_FOG_WALL_CELLS_H

#include "kernel/view/fog/planes.h"

/* One side of a wedge. The pairs are x and y. */
typedef struct v_side {
    vi at_vertex; /* it ends at `vertex` */
    vf vertex[2]; /* the edge's end on this side, in the world */
    vf way[2];    /* of unit length */
    vf end[2];    /* from the eye */
} v_side;

/* An offset from the eye, in the frame's cells. Any that is beyond them is put in the middle of the
 * next one. */
SC_INLINE vf in_cells(const sc_fog_axis *axis, vf offset) {
    return vf_clamped(vf_fma(offset, vf_splat(axis->scale), vf_splat(axis->eye_cell)), 0.5F,
                      axis->count + 1.5F);
}

SC_INLINE vi is_same(vf a, vf b) {
    return vi_and(vf_le(a, b), vf_le(b, a));
}

/* The formula of shapes/grid.h, for the line at which a cell starts. */
SC_INLINE vf grid_line(const sc_fog_axis *axis, vi cell) {
    vd line[2];
    SC_UNROLL
    for (size_t half = 0; half < 2; half++) {
        const vd number = vd_add(vd_half(vf_from_int(cell), half), vd_splat(axis->zero));
        line[half] = vd_add(vd_splat(axis->origin), vd_mul(number, vd_splat(axis->pitch)));
    }
    return vf_join(line[0], line[1]);
}

/* Along one axis. */
typedef struct v_stretch {
    vf low, high; /* in cells, moved by the margin so that their cells surely hold some of it */
    vi doubtful, ties[2];
} v_stretch;

SC_INLINE v_stretch stretch_along(const sc_fog_frame *frame, sc_fog_light *light, size_t i,
                                  const v_side *side, size_t a, vi is_fixed) {
    const vf margin = vf_splat(frame->margin);
    v_stretch stretch = {
        vf_splat(SC_FOG_FAR), vf_splat(0), vi_splat(0), {vi_splat(0), vi_splat(0)}};
    SC_UNROLL
    for (size_t k = 0; k < 2; k++) {
        const vf end = in_cells(&frame->axis[a], side[k].end[a]);
        const vf below = vf_sub(end, margin), above = vf_add(end, margin);
        const vi near_line = vi_gt(vf_truncate(above), vf_truncate(below));
        const vi known = vi_or(is_fixed, side[k].at_vertex);
        const vi on_line = vi_and(
            known, is_same(side[k].vertex[a], grid_line(&frame->axis[a], vf_truncate(above))));
        stretch.low = vf_min(stretch.low, vf_select(on_line, below, above));
        stretch.high = vf_max(stretch.high, vf_select(on_line, above, below));
        stretch.doubtful = vi_or(stretch.doubtful, vi_and_not(vi_and(near_line, known), on_line));
        stretch.ties[k] = vi_and_not(near_line, known);
        vf_store(light->end[k][a] + i, end);
    }
    return stretch;
}

/* The first and last cells of a stretch that are within a range, given its least squared offset
 * along the other axis. */
SC_INLINE void cells_in_range(const sc_fog_axis *axis, v_stretch stretch, float range, vf across2,
                              vi *cells) {
    const vf half = vf_sqrt(vf_max(vf_sub(vf_splat(range * range), across2), vf_splat(0)));
    cells[0] = vf_truncate(vf_max(stretch.low, in_cells(axis, vf_negated(half))));
    cells[1] = vf_truncate(vf_min(stretch.high, in_cells(axis, half)));
}

SC_INLINE void store_wall_cells(const sc_fog_frame *frame, sc_fog_light *light, size_t i,
                                const v_side *side, vi has_wall, vi precise) {
    vi is_fixed[2];
    vf nearest2[2];
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const vf low = vf_min(side[0].end[a], side[1].end[a]),
                 high = vf_max(side[0].end[a], side[1].end[a]);
        const vf nearest =
            vf_min(vf_max(vf_max(low, vf_negated(high)), vf_splat(0)), vf_splat(0x1p50F));
        nearest2[a] = vf_mul(nearest, nearest);
        is_fixed[a] = is_same(side[0].vertex[a], side[1].vertex[a]);
    }
    const vf distance2 = vf_add(nearest2[0], nearest2[1]);
    const vi plain = vi_and(vi_and(has_wall, precise), vi_or(is_fixed[0], is_fixed[1]));
    const vi sure =
        vi_and(plain, vf_lt(distance2, vf_splat(frame->inner_range * frame->inner_range)));
    const vi far =
        vi_and(plain, vf_lt(vf_splat(frame->outer_range * frame->outer_range), distance2));
    vi doubtful = vi_and_not(has_wall, sure), ties[2] = {vi_splat(0), vi_splat(0)};
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const v_stretch stretch = stretch_along(frame, light, i, side, a, is_fixed[a]);
        vi inner[2], outer[2];
        cells_in_range(&frame->axis[a], stretch, frame->inner_range, nearest2[1 - a], inner);
        cells_in_range(&frame->axis[a], stretch, frame->outer_range, nearest2[1 - a], outer);
        const vi agree = vi_and(vi_eq(inner[0], outer[0]), vi_eq(inner[1], outer[1]));
        doubtful = vi_or(doubtful, vi_or(stretch.doubtful, vi_and_not(sure, agree)));
        SC_UNROLL
        for (size_t k = 0; k < 2; k++) {
            vi_store(light->wall_cells[2 * (1 - a) + k] + i, vi_and(inner[k], sure));
            ties[k] = vi_or(ties[k], stretch.ties[k]);
        }
    }
    vi_store(light->doubtful + i, vi_and(vi_and_not(doubtful, far), has_wall));
    light->ties[0][i / 32] |= vi_bits(vi_and(ties[0], sure)) << i % 32;
    light->ties[1][i / 32] |= vi_bits(vi_and(ties[1], sure)) << i % 32;
}

#endif
