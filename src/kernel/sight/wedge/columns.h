/* Wedges in the lanes of vectors, and exact side tests about their observers. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_COLUMNS_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_COLUMNS_H

#include "engine/wedge.h"
#include "exact/expansion.h"
#include "kernel/vector.h"

typedef struct v_wedge {
    vf right_x, right_y, left_x, left_y;
    vi link, observer;
} v_wedge;

/* The wedges from `first` on, in columns that are `pitch` words apart. */
SC_INLINE sc_wedges wedges_in(void *columns, size_t pitch, size_t first, size_t count) {
    float *floats = (float *)columns + first;
    uint32_t *words = (uint32_t *)columns + first;
    return (sc_wedges){count,
                       floats,
                       floats + pitch,
                       floats + 2 * pitch,
                       floats + 3 * pitch,
                       words + 4 * pitch,
                       words + 5 * pitch};
}

SC_INLINE v_wedge load_wedges(const sc_wedges *from, size_t i) {
    return (v_wedge){vf_load(from->right_x + i), vf_load(from->right_y + i),
                     vf_load(from->left_x + i),  vf_load(from->left_y + i),
                     vi_load(from->link + i),    vi_load(from->observer + i)};
}

SC_INLINE void store_wedges(const sc_wedges *to, size_t i, v_wedge wedge) {
    vf_store(to->right_x + i, wedge.right_x);
    vf_store(to->right_y + i, wedge.right_y);
    vf_store(to->left_x + i, wedge.left_x);
    vf_store(to->left_y + i, wedge.left_y);
    vi_store(to->link + i, wedge.link);
    vi_store(to->observer + i, wedge.observer);
}

SC_INLINE void append_wedges(sc_wedges *to, v_wedge wedge, uint32_t lanes) {
    const v_packing by = v_packing_of(lanes);
    store_wedges(to, to->count,
                 (v_wedge){vf_pack(wedge.right_x, by), vf_pack(wedge.right_y, by),
                           vf_pack(wedge.left_x, by), vf_pack(wedge.left_y, by),
                           vi_pack(wedge.link, by), vi_pack(wedge.observer, by)});
    to->count += v_count(lanes);
}

/* Makes the last vector whole, with wedges that are safe to look up. */
SC_INLINE void pad_wedges(const sc_wedges *wedges) {
    const vf zero = vf_splat(0);
    store_wedges(wedges, wedges->count,
                 (v_wedge){zero, zero, zero, zero, vi_splat(0), vi_splat(0)});
}

/* A cross product of two differences of floats, and a bound on its error: each product carries
 * three roundings of 2^-24, and the constant covers underflow. */
typedef struct v_turn {
    vf value, error;
} v_turn;

SC_INLINE v_turn turn_between(vf from_x, vf from_y, vf to_x, vf to_y) {
    vf first = vf_mul(from_x, to_y), second = vf_mul(from_y, to_x);
    return (v_turn){vf_sub(first, second), vf_fma(vf_add(vf_abs(first), vf_abs(second)),
                                                  vf_splat(0x1p-21F), vf_splat(0x1p-120F))};
}

/* sc_next_entry and sc_previous_entry, of links. */
SC_INLINE vi next_entries(vi link) {
    const vi entry = vi_and(link, vi_splat(SC_LINK_ENTRY));
    return vi_sub(vi_add(entry, vi_splat(1)), vi_only(vi_negative(vi_shl(link, 30)), vi_splat(3)));
}

SC_INLINE vi previous_entries(vi link) {
    const vi entry = vi_and(link, vi_splat(SC_LINK_ENTRY)), three = vi_splat(3);
    return vi_add(vi_sub(entry, vi_splat(1)),
                  vi_only(vi_eq(vi_and(link, three), vi_splat(0)), three));
}

SC_INLINE vf_line gather_eyes(const sc_walk *walk, const uint32_t *observers) {
    _Static_assert(sizeof(sc_eye) == sizeof(sc_line), "an eye is read as a line");
    return vf_gather_lines((const void *)walk->eyes, observers);
}

#endif
