/* The AArch64 NEON vector layer; kernel/vector.h lists what it must supply. It uses the native
 * intrinsics, because SIMDe lacks division, square root and several conversions. */
#ifndef SEGCAST_NEON_NEON_H
#define SEGCAST_NEON_NEON_H

#include "base/geometry.h"
#include "kernel/lanes.h"

#include <arm_neon.h>

enum { V_LANES = 4 };

typedef float32x4_t vf;
typedef uint32x4_t vi;
typedef float64x2_t vd;
typedef uint8x16_t v_packing;
typedef vi vm;
typedef vd vdm;
#include "kernel/lines.h"

#define AS_S32 vreinterpretq_s32_u32
#define AS_S16 vreinterpretq_s16_u32
#define AS_U64 vreinterpretq_u64_f64
#define AS_F64 vreinterpretq_f64_u64

#define vf_splat vdupq_n_f32
#define vf_add vaddq_f32
#define vf_sub vsubq_f32
#define vf_mul vmulq_f32
#define vf_div vdivq_f32
#define vf_sqrt vsqrtq_f32
#define vf_fma(a, b, c) vfmaq_f32(c, a, b)
#define vf_min vminq_f32
#define vf_max vmaxq_f32
#define vf_abs vabsq_f32
#define vf_lt vcltq_f32
#define vf_le vcleq_f32
#define vf_eq vceqq_f32
#define vf_truncate(a) vreinterpretq_u32_s32(vcvtq_s32_f32(a))
#define vf_from_int(a) vcvtq_f32_s32(AS_S32(a))
#define vf_bits_of vreinterpretq_u32_f32

#define vi_as_float vreinterpretq_f32_u32
#define vi_splat vdupq_n_u32
#define vi_add vaddq_u32
#define vi_sub vsubq_u32
#define vi_and vandq_u32
#define vi_or vorrq_u32
#define vi_xor veorq_u32
#define vi_and_not vbicq_u32
#define vi_shl vshlq_n_u32
#define vi_shr vshrq_n_u32
#define vi_sar(a, by) vreinterpretq_u32_s32(vshrq_n_s32(AS_S32(a), by))
#define vi_gt(a, b) vcgtq_s32(AS_S32(a), AS_S32(b))
#define vi_eq vceqq_u32
#define vi_max(a, b) vreinterpretq_u32_s32(vmaxq_s32(AS_S32(a), AS_S32(b)))
#define vi_join16(low, high) vsliq_n_u32(low, high, 16)
#define vi_abs(a) vreinterpretq_u32_s32(vabsq_s32(AS_S32(a)))
#define vi_select vbslq_u32
#define vi_add16(a, b)                                                                             \
    vreinterpretq_u32_u16(vaddq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)))
#define vi_sub16(a, b)                                                                             \
    vreinterpretq_u32_u16(vsubq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)))
#define vi_abs16(a) vreinterpretq_u32_s16(vabsq_s16(AS_S16(a)))
#define vi_gt16(a, b) vreinterpretq_u32_u16(vcgtq_s16(AS_S16(a), AS_S16(b)))
#define vi_pack(a, packing) vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), packing))

#define vd_splat vdupq_n_f64
#define vd_add vaddq_f64
#define vd_sub vsubq_f64
#define vd_mul vmulq_f64
#define vd_div vdivq_f64
#define vd_sqrt vsqrtq_f64
#define vd_fms(a, b, c) vfmaq_f64(vnegq_f64(c), a, b)
#define vd_min vminq_f64
#define vd_max vmaxq_f64
#define vd_abs vabsq_f64
#define vd_lt(a, b) AS_F64(vcltq_f64(a, b))
#define vd_le(a, b) AS_F64(vcleq_f64(a, b))
#define vd_eq(a, b) AS_F64(vceqq_f64(a, b))
#define vd_and(a, b) AS_F64(vandq_u64(AS_U64(a), AS_U64(b)))
#define vd_or(a, b) AS_F64(vorrq_u64(AS_U64(a), AS_U64(b)))
#define vd_xor(a, b) AS_F64(veorq_u64(AS_U64(a), AS_U64(b)))
#define vd_and_not(a, b) AS_F64(vbicq_u64(AS_U64(a), AS_U64(b)))
#define vd_select(mask, yes, no) vbslq_f64(AS_U64(mask), yes, no)

#define v_count(lanes) ((size_t)sc_lane_counts[lanes])
#define v_packing_of(lanes) vreinterpretq_u8_u32(vld1q_u32(sc_packing_bytes(lanes)))
#define vi_swap_pair vrev64q_u32

SC_INLINE vi vi_load_pair(const void *from) {
    uint64_t pair;
    memcpy(&pair, from, sizeof pair);
    return vreinterpretq_u32_u64(vdupq_n_u64(pair));
}

SC_INLINE vi vi_join_pair(vi pair) {
    uint16x8_t halves = vreinterpretq_u16_u32(pair);
    return vreinterpretq_u32_u16(vuzp1q_u16(halves, halves));
}

SC_INLINE vi vi_load(const void *from) {
    return vreinterpretq_u32_u8(vld1q_u8(from));
}

SC_INLINE void vi_store(void *to, vi value) {
    vst1q_u8(to, vreinterpretq_u8_u32(value));
}

SC_INLINE vf vf_load(const void *from) {
    return vi_as_float(vi_load(from));
}

SC_INLINE void vf_store(void *to, vf value) {
    vi_store(to, vf_bits_of(value));
}

SC_INLINE vi vi_dot16(vi a, vi b) {
    int32x4_t low = vmull_s16(vget_low_s16(AS_S16(a)), vget_low_s16(AS_S16(b)));
    return vreinterpretq_u32_s32(vpaddq_s32(low, vmull_high_s16(AS_S16(a), AS_S16(b))));
}

/* NEON has no product of pairs, so a block's halves are parted first. */
#define V_FACTORS
typedef struct v_factors {
    int16x8_t low, high;
} v_factors;

SC_INLINE v_factors v_factors_of(const vi *parts) {
    return (v_factors){vuzp1q_s16(AS_S16(parts[0]), AS_S16(parts[1])),
                       vuzp2q_s16(AS_S16(parts[0]), AS_S16(parts[1]))};
}

SC_INLINE vi v_dot_each(v_factors a, v_factors b, size_t part) {
    return vreinterpretq_u32_s32(
        part ? vmlal_high_s16(vmull_high_s16(a.low, b.low), a.high, b.high)
             : vmlal_s16(vmull_s16(vget_low_s16(a.low), vget_low_s16(b.low)), vget_low_s16(a.high),
                         vget_low_s16(b.high)));
}

SC_INLINE vi v_dot_with(v_factors a, vi shared, size_t part) {
    const int16x8_t b = AS_S16(shared);
    return vreinterpretq_u32_s32(
        part ? vmlal_high_laneq_s16(vmull_high_laneq_s16(a.low, b, 0), a.high, b, 1)
             : vmlal_laneq_s16(vmull_laneq_s16(vget_low_s16(a.low), b, 0), vget_low_s16(a.high), b,
                               1));
}

SC_INLINE vi v_size_of(vi vector) {
    const int16x8_t sizes = vabsq_s16(AS_S16(vector));
    return vreinterpretq_u32_s16(vaddq_s16(sizes, vrev32q_s16(sizes)));
}

SC_INLINE vi v_sizes(v_factors a, vi size, size_t part) {
    const int16x8_t zero = vdupq_n_s16(0);
    const uint16x8_t sum =
        vreinterpretq_u16_s16(vabaq_s16(vabaq_s16(AS_S16(size), a.low, zero), a.high, zero));
    return part ? vshll_high_n_u16(sum, 2) : vshll_n_u16(vget_low_u16(sum), 2);
}

SC_INLINE lane_mask vm_bits(vm mask) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

SC_INLINE lane_mask vm_block_bits(const vm *masks) {
    static const uint16_t weights[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t tops = vuzp2q_u16(vreinterpretq_u16_u32(masks[0]), vreinterpretq_u16_u32(masks[1]));
    return vaddvq_u16(vandq_u16(tops, vld1q_u16(weights)));
}

SC_INLINE lane_mask vdm_bits(vdm mask) {
    static const uint64_t weights[2] = {1, 2};
    return (uint32_t)vaddvq_u64(vandq_u64(AS_U64(mask), vld1q_u64(weights)));
}

SC_INLINE void v_store_places(uint16_t *to, lane_mask bits, vi first) {
    vst1q_u16(to, vaddw_u8(vreinterpretq_u16_u32(first), vld1_u8(sc_lane_list(bits))));
}

SC_INLINE uint32_t v_nonzero_bytes(const void *from) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
    const uint8x16_t low = vld1q_u8(from), high = vld1q_u8((const uint8_t *)from + 16);
    uint8x16_t sums =
        vpaddq_u8(vandq_u8(vtstq_u8(low, low), weights), vandq_u8(vtstq_u8(high, high), weights));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

SC_INLINE vi vi_gather(const void *from, const uint32_t *at, size_t step) {
    int32x4_t words = vdupq_n_s32(sc_word_at(from, at[0] * step));
    words = vsetq_lane_s32(sc_word_at(from, at[1] * step), words, 1);
    words = vsetq_lane_s32(sc_word_at(from, at[2] * step), words, 2);
    return vreinterpretq_u32_s32(vsetq_lane_s32(sc_word_at(from, at[3] * step), words, 3));
}

SC_INLINE vf_line vf_gather_rows(const void *rows, const uint32_t *at, size_t step) {
    const unsigned char *from = rows;
    vf first = vf_load(from + at[0] * step), second = vf_load(from + at[1] * step);
    vf third = vf_load(from + at[2] * step), fourth = vf_load(from + at[3] * step);
    vf a13 = vzip1q_f32(first, third), b13 = vzip2q_f32(first, third);
    vf a24 = vzip1q_f32(second, fourth), b24 = vzip2q_f32(second, fourth);
    return (vf_line){vzip1q_f32(a13, a24), vzip2q_f32(a13, a24), vzip1q_f32(b13, b24),
                     vzip2q_f32(b13, b24)};
}

SC_INLINE void vf_store_lines(sc_line *to, vf_line lines) {
    float32x4x4_t columns = {{lines.ax, lines.ay, lines.bx, lines.by}};
    vst4q_f32(&to->ax, columns);
}

SC_INLINE vd vd_half(vf value, size_t half) {
    return half ? vcvt_high_f64_f32(value) : vcvt_f64_f32(vget_low_f32(value));
}

SC_INLINE vf vf_join(vd low, vd high) {
    return vcvt_high_f32_f64(vcvt_f32_f64(low), high);
}

SC_INLINE void vd_store_floats(float *to, vd value) {
    vst1_f32(to, vcvt_f32_f64(value));
}

SC_INLINE vd vd_gather_floats(const float *from, const uint32_t *at) {
    return vcvt_f64_f32(vld1_lane_f32(from + at[1], vld1_dup_f32(from + at[0]), 1));
}

SC_INLINE vd_line vd_gather_lines(const sc_line *from, const uint32_t *at) {
    vf first = vf_load(from + at[0]), second = vf_load(from + at[1]);
    vf a = vzip1q_f32(first, second), b = vzip2q_f32(first, second);
    return (vd_line){vcvt_f64_f32(vget_low_f32(a)), vcvt_high_f64_f32(a),
                     vcvt_f64_f32(vget_low_f32(b)), vcvt_high_f64_f32(b)};
}

#include "kernel/vector_masks.h"

#endif
