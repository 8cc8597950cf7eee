/* Lights the solid cells of a patch by the stretches of wall in them, and sums the patch up. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_PAINT_H
#define SEGCAST_KERNEL_VIEW_FOG_PAINT_H

#include "kernel/view/fog/fill.h"

SC_INLINE vm has_fog_flag(vi flags, uint32_t flag) {
    return vi_eq(vi_and(flags, vi_splat(flag)), vi_splat(flag));
}

/* Cells of a patch: the bits of some columns, in so many rows from the first. */
typedef struct v_cells {
    vi columns, first, rows;
} v_cells;

/* Those that hold a box, which is given by axis in cells from the eye. */
SC_INLINE v_cells cells_holding(const sc_fog_frame *frame, const sc_fog_patch *patch,
                                const v_span *box) {
    vi from[2], to[2];
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const float shift = patch_shift(frame, patch, a),
                    most = a == 0 ? SC_PATCH_COLUMNS : SC_PATCH_ROWS;
        from[a] = rounded_place(vf_clamped(vf_add(box[a].low, vf_splat(shift - 0.5F)), 0, most));
        to[a] = rounded_place(vf_clamped(vf_add(box[a].high, vf_splat(shift + 0.5F)), 0, most));
    }
    const vi columns = vi_only(vi_gt(to[1], from[1]), bits_between(from[0], to[0]));
    return (v_cells){columns, vi_sub(from[1], rounded_place(vf_splat(0))),
                     vi_unless(vi_eq(columns, vi_splat(0)), vi_sub(to[1], from[1]))};
}

/* One that is on a line of the grid is in the cells on both sides of it. */
SC_INLINE v_cells cells_of_stretches(const sc_fog_frame *frame, const sc_stretches *list, size_t i,
                                     size_t rule, const sc_fog_patch *patch) {
    const vi flags = vi_load(list->flags + i);
    const vm upright = has_fog_flag(flags, SC_UPRIGHT);
    const vf middle =
        vf_mul(vf_load(list->across + i),
               vf_select(upright, vf_splat(frame->axis[0].scale), vf_splat(frame->axis[1].scale)));
    const vf spread = vf_only(has_fog_flag(flags, SC_ON_GRID_LINE), vf_splat(0.5F));
    const v_span across = {vf_sub(middle, spread), vf_add(middle, spread)},
                 along = {vf_load(list->low[rule] + i), vf_load(list->high[rule] + i)};
    const v_span box[2] = {
        {vf_select(upright, across.low, along.low), vf_select(upright, across.high, along.high)},
        {vf_select(upright, along.low, across.low), vf_select(upright, along.high, across.high)}};
    return cells_holding(frame, patch, box);
}

static SC_NOINLINE void doubt_walls(v_cells cells, lane_mask lanes, sc_fog_patch *patch) {
    uint32_t columns[V_LANES], first[V_LANES], rows[V_LANES];
    vi_store(columns, cells.columns);
    vi_store(first, cells.first);
    vi_store(rows, cells.rows);
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes);
        for (uint32_t k = 0; k < rows[lane]; k++) {
            patch->walls[first[lane] + k] |= columns[lane];
        }
    }
}

/* Finds the cells that stretches surely light, and adds any more that they may to the patch's. A
 * row is among a stretch's if row - first < rows, without sign. */
SC_INLINE void paint_stretches(const sc_fog_frame *frame, const sc_stretches *list,
                               sc_fog_patch *patch, vi *found) {
    uint32_t columns[SC_STRETCH_ROOM], first[SC_STRETCH_ROOM], rows[SC_STRETCH_ROOM];
    const vi sign = vi_splat(0x80000000U);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i += V_LANES) {
        const v_cells sure = cells_of_stretches(frame, list, i, SC_SURE, patch),
                      maybe = cells_of_stretches(frame, list, i, SC_MAYBE, patch);
        const lane_mask live = v_live(list->count - i),
                        here = live & ~vm_bits(vi_eq(sure.columns, vi_splat(0)));
        vi_store_packed(first + count, vi_xor(sure.first, sign), here);
        vi_store_packed(rows + count, vi_xor(sure.rows, sign), here);
        count = vi_append(columns, count, sure.columns, here);
        const vm same = vm_and(vi_eq(sure.columns, maybe.columns), vi_eq(sure.rows, maybe.rows));
        const lane_mask differ = ~vm_bits(same) & live;
        if (SC_RARELY(differ != 0)) {
            doubt_walls(maybe, differ, patch);
        }
    }
    SC_UNROLL
    for (size_t block = 0; block < FOG_BLOCKS; block++) {
        found[block] = vi_splat(0);
    }
    for (size_t i = 0; i < count; i++) {
        SC_UNROLL
        for (size_t block = 0; block < FOG_BLOCKS; block++) {
            const vi row = vi_sub(vi_counting(block * V_LANES), vi_splat(first[i]));
            const vm holds = vi_gt(vi_splat(rows[i]), row);
            found[block] = vi_or(found[block], vi_only(holds, vi_splat(columns[i])));
        }
    }
}

static uint64_t paint_patch(const sc_fog_frame *shared, const sc_stretches *list,
                            sc_fog_patch *patch) {
    const sc_fog_frame frame = *shared;
    vi walls[FOG_BLOCKS];
    paint_stretches(&frame, list, patch, walls);
    uint32_t dark = 0, settled = 0;
    SC_UNROLL
    for (size_t block = 0; block < FOG_BLOCKS; block++) {
        const size_t row = block * V_LANES;
        const vi solid = vi_load(patch->solid + row);
        const vi lit = vi_or(vi_and_not(vi_load(patch->centres[SC_SURE] + row), solid),
                             vi_and(walls[block], solid));
        const vi unsure = vi_and_not(vi_or(vi_load(patch->centres[SC_MAYBE] + row),
                                           vi_and(vi_load(patch->walls + row), solid)),
                                     lit);
        vi_store(patch->lit + row, lit);
        vi_store(patch->unsure + row, unsure);
        dark |= vm_bits(vi_eq(lit, vi_splat(0))) << row;
        settled |= vm_bits(vi_eq(unsure, vi_splat(0))) << row;
    }
    return ~(dark | (uint64_t)settled << 32);
}

static void read_tile_rows(const unsigned char *bytes, size_t pitch, size_t rows, uint32_t columns,
                           uint32_t *bits) {
    for (size_t row = 0; row < rows; row++) {
        bits[row] = v_nonzero_bytes(bytes + row * pitch) & columns;
    }
}

#endif
