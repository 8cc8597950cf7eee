/* The WebAssembly vector layer; kernel/vector.h lists what it must supply. */
#ifndef SEGCAST_WASM_SIMD128_H
#define SEGCAST_WASM_SIMD128_H

#include "base/geometry.h"
#include "kernel/lanes.h"

#include <wasm_simd128.h>

enum { V_LANES = 4 };

typedef v128_t vf;
typedef v128_t vi;
typedef v128_t vd;
typedef v128_t v_packing;
typedef vi vm;
typedef vd vdm;
#include "kernel/lines.h"

/* The pseudo-minimum and maximum are one instruction on x86, where the true ones are eight. */
#define vf_splat wasm_f32x4_splat
#define vf_load wasm_v128_load
#define vf_store wasm_v128_store
#define vf_add wasm_f32x4_add
#define vf_sub wasm_f32x4_sub
#define vf_mul wasm_f32x4_mul
#define vf_div wasm_f32x4_div
#define vf_sqrt wasm_f32x4_sqrt
#define vf_fma(a, b, c) vf_add(vf_mul(a, b), c)
#define vf_min(a, b) wasm_f32x4_pmin(b, a)
#define vf_max(a, b) wasm_f32x4_pmax(b, a)
#define vf_abs wasm_f32x4_abs
#define vf_lt wasm_f32x4_lt
#define vf_le wasm_f32x4_le
#define vf_eq wasm_f32x4_eq
#define vf_truncate wasm_i32x4_trunc_sat_f32x4
#define vf_from_int wasm_f32x4_convert_i32x4
#define vf_bits_of(value) (value)

#define vi_as_float(value) (value)
#define vi_splat wasm_u32x4_splat
#define vi_load wasm_v128_load
#define vi_store wasm_v128_store
#define vi_load_pair wasm_v128_load64_splat
#define vi_add wasm_i32x4_add
#define vi_sub wasm_i32x4_sub
#define vi_and wasm_v128_and
#define vi_or wasm_v128_or
#define vi_xor wasm_v128_xor
#define vi_and_not wasm_v128_andnot
#define vi_shl wasm_i32x4_shl
#define vi_shr wasm_u32x4_shr
#define vi_sar wasm_i32x4_shr
#define vi_gt wasm_i32x4_gt
#define vi_eq wasm_i32x4_eq
#define vi_max wasm_i32x4_max
#define vi_join16(low, high) vi_or(vi_and(low, vi_splat(0xFFFF)), vi_shl(high, 16))
#define vi_abs wasm_i32x4_abs
#define vi_select(mask, yes, no) wasm_v128_bitselect(yes, no, mask)
#define vm_bits wasm_i32x4_bitmask
#define vi_add16 wasm_i16x8_add
#define vi_sub16 wasm_i16x8_sub
#define vi_abs16 wasm_i16x8_abs
#define vi_gt16 wasm_i16x8_gt
#define vi_dot16 wasm_i32x4_dot_i16x8
#define v_count(lanes) ((size_t)__builtin_popcount(lanes))
#define vi_pack wasm_i8x16_swizzle

#define vd_splat wasm_f64x2_splat
#define vd_add wasm_f64x2_add
#define vd_sub wasm_f64x2_sub
#define vd_mul wasm_f64x2_mul
#define vd_div wasm_f64x2_div
#define vd_sqrt wasm_f64x2_sqrt
#define vd_fms(a, b, c) vd_sub(vd_mul(a, b), c)
#define vd_min(a, b) wasm_f64x2_pmin(b, a)
#define vd_max(a, b) wasm_f64x2_pmax(b, a)
#define vd_abs wasm_f64x2_abs
#define vd_lt wasm_f64x2_lt
#define vd_le wasm_f64x2_le
#define vd_eq wasm_f64x2_eq
#define vd_and wasm_v128_and
#define vd_or wasm_v128_or
#define vd_xor wasm_v128_xor
#define vd_and_not wasm_v128_andnot
#define vd_select vi_select
#define vdm_bits wasm_i64x2_bitmask

SC_INLINE vi vi_swap_pair(vi pair) {
    return wasm_i32x4_shuffle(pair, pair, 1, 0, 3, 2);
}

SC_INLINE vi vi_join_pair(vi pair) {
    return wasm_i16x8_shuffle(pair, pair, 0, 2, 0, 2, 0, 2, 0, 2);
}

SC_INLINE lane_mask vm_block_bits(const vm *masks) {
    const vi halves = wasm_i16x8_narrow_i32x4(masks[0], masks[1]);
    return wasm_i16x8_bitmask(halves);
}

#define v_packing_of(lanes) vi_load(sc_packing_bytes(lanes))

SC_INLINE void v_store_places(uint16_t *to, lane_mask bits, vi first) {
    vi_store(to, vi_add16(wasm_u16x8_load8x8(sc_lane_list(bits)), first));
}

SC_INLINE uint32_t v_nonzero_bytes(const void *from) {
    const uint32_t low = wasm_i8x16_bitmask(wasm_i8x16_eq(vi_load(from), vi_splat(0)));
    const uint32_t high =
        wasm_i8x16_bitmask(wasm_i8x16_eq(vi_load((const char *)from + 16), vi_splat(0)));
    return ~(low | high << 16);
}

SC_INLINE vi vi_gather(const void *from, const uint32_t *at, size_t step) {
    return wasm_i32x4_make(sc_word_at(from, at[0] * step), sc_word_at(from, at[1] * step),
                           sc_word_at(from, at[2] * step), sc_word_at(from, at[3] * step));
}

SC_INLINE vf_line simd128_transpose(vf first, vf second, vf third, vf fourth) {
    vf low12 = wasm_i32x4_shuffle(first, second, 0, 4, 1, 5),
       high12 = wasm_i32x4_shuffle(first, second, 2, 6, 3, 7);
    vf low34 = wasm_i32x4_shuffle(third, fourth, 0, 4, 1, 5),
       high34 = wasm_i32x4_shuffle(third, fourth, 2, 6, 3, 7);
    return (vf_line){wasm_i64x2_shuffle(low12, low34, 0, 2), wasm_i64x2_shuffle(low12, low34, 1, 3),
                     wasm_i64x2_shuffle(high12, high34, 0, 2),
                     wasm_i64x2_shuffle(high12, high34, 1, 3)};
}

SC_INLINE vf_line vf_gather_rows(const void *rows, const uint32_t *at, size_t step) {
    const unsigned char *from = rows;
    return simd128_transpose(vf_load(from + at[0] * step), vf_load(from + at[1] * step),
                             vf_load(from + at[2] * step), vf_load(from + at[3] * step));
}

SC_INLINE void vf_store_lines(sc_line *to, vf_line lines) {
    vf_line rows = simd128_transpose(lines.ax, lines.ay, lines.bx, lines.by);
    vf_store(to, rows.ax);
    vf_store(to + 1, rows.ay);
    vf_store(to + 2, rows.bx);
    vf_store(to + 3, rows.by);
}

SC_INLINE vd vd_half(vf value, size_t half) {
    return wasm_f64x2_promote_low_f32x4(half ? wasm_i64x2_shuffle(value, value, 1, 1) : value);
}

SC_INLINE vf vf_join(vd low, vd high) {
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high),
                              0, 2);
}

SC_INLINE void vd_store_floats(float *to, vd value) {
    const vf floats = wasm_f32x4_demote_f64x2_zero(value);
    memcpy(to, &floats, 2 * sizeof *to);
}

SC_INLINE vd vd_gather_floats(const float *from, const uint32_t *at) {
    return wasm_f64x2_make(from[at[0]], from[at[1]]);
}

SC_INLINE vd_line vd_gather_lines(const sc_line *from, const uint32_t *at) {
    vf first = vf_load(from + at[0]), second = vf_load(from + at[1]);
    vf a = wasm_i32x4_shuffle(first, second, 0, 4, 1, 5),
       b = wasm_i32x4_shuffle(first, second, 2, 6, 3, 7);
    return (vd_line){vd_half(a, 0), vd_half(a, 1), vd_half(b, 0), vd_half(b, 1)};
}

#include "kernel/vector_masks.h"

#endif
