/* The SSE2 vector layer; kernel/vector.h lists what it must supply. Its includer defines
 * SSE2(name), which is the compiler's intrinsic or type of that name, or SIMDe's. */
#ifndef SEGCAST_SSE_SSE2_H
#define SEGCAST_SSE_SSE2_H

#include "base/geometry.h"
#include "kernel/lanes.h"

enum { V_LANES = 4 };

typedef SSE2(__m128) vf;
typedef SSE2(__m128i) vi;
typedef SSE2(__m128d) vd;
typedef vi vm;
typedef vd vdm;
#include "kernel/lines.h"

#define X86(op) SSE2(_mm_##op)
#define X86_SI(op) SSE2(_mm_##op##_si128)
#define X86_SPLAT64 X86(set1_epi64x)
#define vi_as_float X86(castsi128_ps)
#include "sse/x86.h"

#define vf_fma(a, b, c) vf_add(vf_mul(a, b), c)
#define vf_lt(a, b) vf_bits_of(X86(cmplt_ps)(a, b))
#define vf_le(a, b) vf_bits_of(X86(cmple_ps)(a, b))
#define vf_eq(a, b) vf_bits_of(X86(cmpeq_ps)(a, b))
#define vi_gt X86(cmpgt_epi32)
#define vi_eq X86(cmpeq_epi32)
#define vi_gt16 X86(cmpgt_epi16)
#define vm_bits(mask) ((lane_mask)X86(movemask_ps)(vi_as_float(mask)))
#define vdm_bits(mask) ((lane_mask)X86(movemask_pd)(mask))
#define v_count(lanes) ((size_t)sc_lane_counts[lanes])
#define vd_fms(a, b, c) vd_sub(vd_mul(a, b), c)
#define vd_lt X86(cmplt_pd)
#define vd_le X86(cmple_pd)
#define vd_eq X86(cmpeq_pd)

SC_INLINE vi vi_join_pair(vi pair) {
    return X86(shuffle_epi32)(vi_or(vi_and(pair, vi_splat(0xFFFF)), vi_shl(vi_swap_pair(pair), 16)),
                              0);
}

SC_INLINE vi vi_select(vm mask, vi yes, vi no) {
    return vi_or(vi_and(mask, yes), vi_and_not(no, mask));
}

SC_INLINE vd vd_select(vdm mask, vd yes, vd no) {
    return vd_or(vd_and(mask, yes), vd_and_not(no, mask));
}

SC_INLINE vi vi_max(vi a, vi b) {
    return vi_select(vi_gt(a, b), a, b);
}

SC_INLINE vi vi_abs(vi value) {
    vi sign = vi_sar(value, 31);
    return vi_sub(vi_xor(value, sign), sign);
}

SC_INLINE vi vi_abs16(vi value) {
    return X86(max_epi16)(value, vi_sub16(X86(setzero_si128)(), value));
}

SC_INLINE uint32_t vm_block_bits(const vm *masks) {
    return vm_bits(masks[0]) | vm_bits(masks[1]) << 4;
}

/* SSE2 has no variable shuffle, so lanes move down by one place and then by two. */
typedef struct v_packing {
    vi by_one, by_two;
} v_packing;

SC_INLINE v_packing v_packing_of(uint32_t bits) {
    /* For each set of lanes, the places that take from one above, and those that take from two. */
    static const int32_t takes[16][2][4] = {[2] = {{-1, 0, 0, 0}, {0}},
                                            [4] = {{0}, {-1, 0, 0, 0}},
                                            [5] = {{0, -1, 0, 0}, {0}},
                                            [6] = {{-1, -1, 0, 0}, {0}},
                                            [8] = {{0, 0, -1, 0}, {-1, 0, 0, 0}},
                                            [9] = {{0}, {0, -1, 0, 0}},
                                            [10] = {{-1, 0, 0, 0}, {0, -1, 0, 0}},
                                            [11] = {{0, 0, -1, 0}, {0}},
                                            [12] = {{0}, {-1, -1, 0, 0}},
                                            [13] = {{0, -1, -1, 0}, {0}},
                                            [14] = {{-1, -1, -1, 0}, {0}}};
    return (v_packing){vi_load(takes[bits][0]), vi_load(takes[bits][1])};
}

SC_INLINE vi vi_pack(vi value, v_packing packing) {
    value = vi_select(packing.by_one, X86(shuffle_epi32)(value, 0xF9), value);
    return vi_select(packing.by_two, X86(shuffle_epi32)(value, 0xEE), value);
}

SC_INLINE void v_store_places(uint16_t *to, uint32_t bits, vi first) {
    vi bytes = X86(loadl_epi64)((const void *)sc_lane_list(bits));
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    vi places = X86(unpacklo_epi8)(X86(setzero_si128)(), bytes);
#else
    vi places = X86(unpacklo_epi8)(bytes, X86(setzero_si128)());
#endif
    vi_store(to, vi_add16(places, first));
}

SC_INLINE uint32_t v_nonzero_bytes(const void *from) {
    const int low = X86(movemask_epi8)(X86(cmpeq_epi8)(vi_load(from), vi_splat(0)));
    const int high =
        X86(movemask_epi8)(X86(cmpeq_epi8)(vi_load((const char *)from + 16), vi_splat(0)));
    return ~((uint32_t)low | (uint32_t)high << 16);
}

SC_INLINE vi vi_gather(const void *from, const uint32_t *at, size_t step) {
    return X86(setr_epi32)(sc_word_at(from, at[0] * step), sc_word_at(from, at[1] * step),
                           sc_word_at(from, at[2] * step), sc_word_at(from, at[3] * step));
}

SC_INLINE vf_line vf_gather_rows(const void *rows, const uint32_t *at, size_t step) {
    const unsigned char *from = rows;
    return x86_transpose(vf_load(from + at[0] * step), vf_load(from + at[1] * step),
                         vf_load(from + at[2] * step), vf_load(from + at[3] * step));
}

SC_INLINE void vf_store_lines(sc_line *to, vf_line lines) {
    vf_line rows = x86_transpose(lines.ax, lines.ay, lines.bx, lines.by);
    vf_store(to, rows.ax);
    vf_store(to + 1, rows.ay);
    vf_store(to + 2, rows.bx);
    vf_store(to + 3, rows.by);
}

SC_INLINE vd sse2_load_point(const void *from) {
    return X86(cvtps_pd)(vi_as_float(X86(loadl_epi64)(from)));
}

SC_INLINE vd vd_half(vf value, size_t half) {
    return X86(cvtps_pd)(half ? X86(movehl_ps)(value, value) : value);
}

SC_INLINE vf vf_join(vd low, vd high) {
    return X86(movelh_ps)(X86(cvtpd_ps)(low), X86(cvtpd_ps)(high));
}

SC_INLINE void vd_store_floats(float *to, vd value) {
    vf floats = X86(cvtpd_ps)(value);
    memcpy(to, &floats, 2 * sizeof *to);
}

SC_INLINE vd vd_gather_floats(const float *from, const uint32_t *at) {
    return X86(setr_pd)(from[at[0]], from[at[1]]);
}

SC_INLINE vd_line vd_gather_lines(const sc_line *from, const uint32_t *at) {
    vd a1 = sse2_load_point(&from[at[0]].ax), b1 = sse2_load_point(&from[at[0]].bx);
    vd a2 = sse2_load_point(&from[at[1]].ax), b2 = sse2_load_point(&from[at[1]].bx);
    return (vd_line){X86(unpacklo_pd)(a1, a2), X86(unpackhi_pd)(a1, a2), X86(unpacklo_pd)(b1, b2),
                     X86(unpackhi_pd)(b1, b2)};
}

#include "kernel/vector_masks.h"

#endif
