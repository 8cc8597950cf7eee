/* From stopped wedges to the pieces of an outline: their sort keys, and their edges' directions. */
#ifndef SEGCAST_KERNEL_VIEW_POLYGON_STOPS_H
#define SEGCAST_KERNEL_VIEW_POLYGON_STOPS_H

#include "kernel/sight/wedge/columns.h"
#include "kernel/view/polygon/vertex.h"

/* sc_angle_of in float, which is off by less than 2^-21. */
SC_INLINE vf vf_pseudo_angle(vf x, vf y) {
    const vf share = vf_div(x, vf_add(vf_abs(x), vf_abs(y)));
    return vf_sub(vf_splat(2), vf_with_sign(vf_add(vf_splat(1), share), vf_add(y, vf_splat(0))));
}

static void note_polygon_stops(const sc_walk *walk, const sc_wedges *wedges,
                               const uint32_t *segments, float steps, size_t first, sc_stop *stops,
                               uint32_t *keys) {
    const sc_wedges all = *wedges;
    for (size_t i = 0; i < all.count; i += V_LANES) {
        const vf_line eye = gather_eyes(walk, all.observer + i);
        const vf x = vf_load(all.right_x + i), y = vf_load(all.right_y + i);
        /* The lanes beyond the last get a direction too. */
        const vm spare = vi_gt(vi_counting(i + 1), vi_splat((uint32_t)all.count));
        const vf angle =
            vf_pseudo_angle(vf_select(spare, vf_splat(1), vf_sub(x, eye.ax)), vf_sub(y, eye.ay));
        const vi step = vi_and(vf_truncate(vf_mul(angle, vf_splat(steps))), vi_splat(0xFFFFF));
        vf_store_lines((void *)(stops + first + i),
                       (vf_line){x, y, angle, vi_as_float(vi_load(segments + i))});
        vi_store(keys + first + i, vi_or(vi_or(vi_shl(vi_load(all.observer + i), SC_KEY_SLOT_SHIFT),
                                               vi_shl(step, SC_KEY_ANGLE_SHIFT)),
                                         vi_counting(first + i)));
    }
}

static void orient_polygon_edges(sc_piece *pieces, size_t count, sc_point eye) {
    const vf eye_x = vf_splat(eye.x), eye_y = vf_splat(eye.y);
    for (size_t first = 0; first < count; first += V_LANES) {
        uint32_t at[V_LANES];
        sc_line lines[V_LANES];
        store_piece_rows(at, first, count);
        const vf_line line = vf_gather_lines((const sc_line *)(void *)pieces + 2, at);
        const v_turn turn = turn_between(vf_sub(line.ax, eye_x), vf_sub(line.ay, eye_y),
                                         vf_sub(line.bx, line.ax), vf_sub(line.by, line.ay));
        vf_store_lines(lines, select_line(vf_lt(turn.value, vf_splat(0)),
                                          (vf_line){line.bx, line.by, line.ax, line.ay}, line));
        const vm is_wall = vm_not(vm_and(vf_eq(line.ax, line.bx), vf_eq(line.ay, line.by)));
        lane_mask unsure = vm_bits(vm_and(is_wall, vf_le(vf_abs(turn.value), turn.error)));
        for (; SC_RARELY(unsure != 0); unsure &= unsure - 1) {
            sc_line *doubtful = &lines[sc_lowest_bit(unsure)];
            *doubtful = sc_side(*doubtful, eye.x, eye.y) > 0 ? sc_reversed(*doubtful) : *doubtful;
        }
        SC_UNROLL
        for (size_t lane = 0; lane < V_LANES; lane++) {
            pieces[first + lane].edge.line = lines[lane];
        }
    }
}

#endif
