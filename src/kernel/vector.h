/* What a vector layer supplies. A back end includes its layer, then kernel/kernels.h.
 *
 * V_LANES lanes in `vf` (float) and `vi` (32-bit words); half as many in `vd` (double). Loads and
 * stores need no alignment. A comparison gives a mask, `vm` or `vdm`, which may be a vector or a
 * mask register; `_bits` makes a `lane_mask` of it. min and max may treat NaN and -0 as they like,
 * and `_fma` and `_fms` may round once or twice: nothing that is reported depends on either.
 *
 *   vf  splat load store add sub mul div sqrt fma min max abs lt le eq truncate from_int bits_of
 *       gather_rows (four floats at each index times a step) and store_lines, which transpose
 *   vi  splat load store add sub and or xor and_not shl shr sar gt max eq abs select
 *       as_float, add16 sub16 abs16 gt16 (on each half, giving a vector), dot16 (the halves'
 *       products, summed), join16 (of two low halves), gather (words at indices times a step),
 *       v_packing_of and vi_pack (moving chosen lanes to the front), v_count (of a lane_mask),
 *       v_store_places (the numbers of a byte's set bits, plus a base, in 16 bits)
 *       and, where every two lanes hold one pair: load_pair (two words), swap_pair, and join_pair
 *       (the pair's low halves as one word, in every lane)
 *       v_nonzero_bytes (a bit for each of 32 bytes in memory)
 *   vd  splat add sub mul div sqrt fms min max abs lt le eq and or xor and_not select
 *       half (of a vf; vf_join is the way back) store_floats gather_floats gather_lines
 *   vm  bits, block_bits (of a block's worth of masks), and what kernel/vector_masks.h lists
 *   vdm bits, and the same
 *
 * A layer of 16 lanes defines V_TWO_BLOCKS. Its v_store_places takes 16 bits, and it adds
 * vi_load_block (8 words, twice over), vi_interleave (of two vectors' low or high halves) and
 * vf_load_lines.
 *
 * This file adds what can be said in those. */
#ifndef SEGCAST_KERNEL_VECTOR_H
#define SEGCAST_KERNEL_VECTOR_H

#include "kernel/lanes.h"

enum { VD_LANES = V_LANES / 2, V_ALL = (1 << V_LANES) - 1, VD_ALL = (1 << VD_LANES) - 1 };

_Static_assert(V_LANES == 4 || V_LANES == 8 || V_LANES == 16,
               "a block is two vectors, one or half");

/* The bits of the lanes that are in use, when `left` elements remain. */
SC_INLINE lane_mask v_live(size_t left) {
    return left >= V_LANES ? V_ALL : (1U << left) - 1;
}

static const uint32_t v_ramp[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

SC_INLINE vi vi_counting(size_t first) {
    return vi_add(vi_load(v_ramp), vi_splat((uint32_t)first));
}

/* Lane 0. */
SC_INLINE uint32_t vi_first(vi value) {
    uint32_t first;
    memcpy(&first, &value, sizeof first);
    return first;
}

SC_INLINE float vf_first(vf value) {
    float first;
    memcpy(&first, &value, sizeof first);
    return first;
}

SC_INLINE vf vf_load_pair(const void *from) {
    return vi_as_float(vi_load_pair(from));
}

SC_INLINE vf vf_swap_pair(vf pair) {
    return vi_as_float(vi_swap_pair(vf_bits_of(pair)));
}

SC_INLINE vf vf_pair_min(vf pair) {
    return vf_min(pair, vf_swap_pair(pair));
}

SC_INLINE vf vf_pair_max(vf pair) {
    return vf_max(pair, vf_swap_pair(pair));
}

SC_INLINE vf_line vf_splat_line(const sc_line *line) {
    return (vf_line){vf_splat(line->ax), vf_splat(line->ay), vf_splat(line->bx),
                     vf_splat(line->by)};
}

SC_INLINE float vf_greatest(vf value) {
    float lanes[V_LANES];
    vf_store(lanes, value);
    float greatest = lanes[0];
    for (size_t lane = 1; lane < V_LANES; lane++) {
        greatest = sc_maxf(greatest, lanes[lane]);
    }
    return greatest;
}

SC_INLINE vf vf_gather(const float *from, const uint32_t *at) {
    return vi_as_float(vi_gather(from, at, sizeof *from));
}

SC_INLINE vf_line vf_gather_lines(const sc_line *from, const uint32_t *at) {
    return vf_gather_rows(from, at, sizeof *from);
}

#ifndef V_TWO_BLOCKS
#define vf_load_lines(from) vf_gather_lines(from, v_ramp)
#endif

SC_INLINE vf vf_select(vm mask, vf yes, vf no) {
    return vi_as_float(vi_select(mask, vf_bits_of(yes), vf_bits_of(no)));
}

SC_INLINE vf vf_only(vm mask, vf value) {
    return vi_as_float(vi_only(mask, vf_bits_of(value)));
}

SC_INLINE vm vi_gt_either(vi a, vi b, vi c) {
    return vi_gt(vi_max(a, b), c);
}

SC_INLINE vm vm_not(vm mask) {
    return vm_xor(mask, vm_splat(true));
}

SC_INLINE vdm vdm_splat(bool set) {
    return vd_lt(vd_splat(0), vd_splat(set));
}

/* `size`, which is not negative, with the sign of `like`. */
SC_INLINE vf vf_with_sign(vf size, vf like) {
    return vi_as_float(vi_or(vf_bits_of(size), vi_and(vf_bits_of(like), vi_splat(0x80000000U))));
}

SC_INLINE vf vf_times_sign(vf value, vf like) {
    return vi_as_float(vi_xor(vf_bits_of(value), vi_and(vf_bits_of(like), vi_splat(0x80000000U))));
}

SC_INLINE vf vf_pack(vf value, v_packing packing) {
    return vi_as_float(vi_pack(vf_bits_of(value), packing));
}

/* The packing store: it writes a whole vector, with the chosen lanes first. */
SC_INLINE void vi_store_packed(void *to, vi value, lane_mask lanes) {
    vi_store(to, vi_pack(value, v_packing_of(lanes)));
}

SC_INLINE void vf_store_packed(void *to, vf value, lane_mask lanes) {
    vi_store_packed(to, vf_bits_of(value), lanes);
}

/* Appends the chosen lanes to a list, and returns its new length. */
SC_INLINE size_t vi_append(uint32_t *list, size_t count, vi values, lane_mask lanes) {
    vi_store_packed(list + count, values, lanes);
    return count + v_count(lanes);
}

SC_INLINE vd vd_sign(vd value) {
    return vd_and(value, vd_splat(-0.0));
}

/* These two round each product, as reported values must. */
SC_INLINE vd vd_cross(vd ax, vd ay, vd bx, vd by) {
    return vd_sub(vd_mul(ax, by), vd_mul(ay, bx));
}

SC_INLINE vd vd_dot(vd ax, vd ay, vd bx, vd by) {
    return vd_add(vd_mul(ax, bx), vd_mul(ay, by));
}

#endif
