/* Finds the few vertices that polygon/ring.c and polygon/writer.c may have to change. */
#ifndef SEGCAST_KERNEL_VIEW_POLYGON_SUSPECTS_H
#define SEGCAST_KERNEL_VIEW_POLYGON_SUSPECTS_H

#include "kernel/sight/wedge/columns.h"
#include "kernel/view/polygon/vertex.h"

SC_INLINE vm has_no_bit(vi word, vi bits) {
    return vi_eq(vi_and(word, bits), vi_splat(0));
}

/* Quadrants 0 and 1 are above the eye, and 0 and 3 on its right. */
SC_INLINE vm strays_from_quadrant(vf_line vertex, vf eye_x, vf eye_y) {
    const vi word = vf_bits_of(vertex.by);
    const vm above = has_no_bit(word, vertex_word(2, 0));
    const vm left = vm_xor(above, has_no_bit(word, vertex_word(1, 0)));
    return vm_or(vm_select(left, vf_lt(eye_x, vertex.ax), vf_lt(vertex.ax, eye_x)),
                 vm_select(above, vf_lt(vertex.ay, eye_y), vf_lt(eye_y, vertex.ay)));
}

SC_INLINE vm may_be_idle(vf_line a, vf_line b, vf_line c) {
    const vf in_x = vf_sub(b.ax, a.ax), in_y = vf_sub(b.ay, a.ay);
    const vf out_x = vf_sub(c.ax, b.ax), out_y = vf_sub(c.ay, b.ay);
    const v_turn turn = turn_between(in_x, in_y, out_x, out_y);
    const vm turns_back = vf_le(vf_fma(in_x, out_x, vf_mul(in_y, out_y)), vf_splat(0x1p-100F));
    return vm_and(vf_le(vf_abs(turn.value), turn.error),
                  vm_or(turns_back, vi_eq(vf_bits_of(a.bx), vf_bits_of(b.bx))));
}

/* The edge of a shadow is within a rounding of a ray, so this needs doubles. */
SC_INLINE lane_mask turns_forward(vf_line from, vf_line to, vf eye_x, vf eye_y, size_t half) {
    vd size;
    const vd turn = vd_sized_cross(vd_offset_of(eye_x, eye_y, from.ax, from.ay, half),
                                   vd_offset_of(eye_x, eye_y, to.ax, to.ay, half), &size);
    return vdm_bits(vd_lt(vd_mul(size, vd_splat(0x1p-51)), turn)) << half * VD_LANES;
}

static size_t list_suspect_vertices(const sc_vertex *vertices, size_t count, sc_point eye,
                                    uint32_t *list) {
    const sc_line *rows = (const void *)vertices;
    const vf eye_x = vf_splat(eye.x), eye_y = vf_splat(eye.y);
    size_t found = 0;
    for (size_t i = 2; i < count; i += V_LANES) {
        const vf_line a = vf_gather_lines(rows + i - 2, v_ramp),
                      b = vf_gather_lines(rows + i - 1, v_ramp),
                      c = vf_gather_lines(rows + i, v_ramp);
        const vm dropped = vi_eq(vi_and(vf_bits_of(c.by), vertex_word(0, UINT16_MAX)),
                                 vertex_word(0, SC_VERTEX_DROPPED));
        const vm doubtful =
            vm_or(vm_or(dropped, may_be_idle(a, b, c)), strays_from_quadrant(c, eye_x, eye_y));
        const lane_mask forward =
            turns_forward(b, c, eye_x, eye_y, 0) | turns_forward(b, c, eye_x, eye_y, 1);
        const lane_mask lanes = (vm_bits(doubtful) | ~forward) & v_live(count - i);
        found = vi_append(list, found, vi_counting(i), lanes);
    }
    return found;
}

#endif
