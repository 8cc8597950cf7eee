/* Pieces and vertices in the lanes of vectors. */
#ifndef SEGCAST_KERNEL_VIEW_POLYGON_VERTEX_H
#define SEGCAST_KERNEL_VIEW_POLYGON_VERTEX_H

#include "engine/polygon.h"
#include "kernel/vector.h"

/* The last word of a vertex, in either byte order. */
SC_INLINE vi vertex_word(uint16_t quadrant, uint16_t kind) {
    const uint16_t halves[2] = {quadrant, kind};
    uint32_t word;
    memcpy(&word, halves, sizeof word);
    return vi_splat(word);
}

SC_INLINE vf_line select_line(vm mask, vf_line yes, vf_line no) {
    return (vf_line){vf_select(mask, yes.ax, no.ax), vf_select(mask, yes.ay, no.ay),
                     vf_select(mask, yes.bx, no.bx), vf_select(mask, yes.by, no.by)};
}

/* The first rows of the pieces from `first` on. Lanes beyond `count` get the very first. */
SC_INLINE void store_piece_rows(uint32_t *rows, size_t first, size_t count) {
    const vi index = vi_counting(first);
    const vm used = vi_gt(vi_splat((uint32_t)count), index);
    vi_store(rows, vi_only(used, vi_add(index, vi_shl(index, 1))));
}

/* Half the lanes of a vector in double: from point a to point b. */
typedef struct vd_offset {
    vd x, y;
} vd_offset;

SC_INLINE vd_offset vd_offset_of(vf ax, vf ay, vf bx, vf by, size_t half) {
    return (vd_offset){vd_sub(vd_half(bx, half), vd_half(ax, half)),
                       vd_sub(vd_half(by, half), vd_half(ay, half))};
}

/* sc_cross, with sc_cross_size. */
SC_INLINE vd vd_sized_cross(vd_offset p, vd_offset q, vd *size) {
    const vd left = vd_mul(p.x, q.y), right = vd_mul(p.y, q.x);
    *size = vd_add(vd_abs(left), vd_abs(right));
    return vd_sub(left, right);
}

#endif
