/* What the 256-bit vector layers share: all but masks. */
#ifndef SEGCAST_SSE_YMM_H
#define SEGCAST_SSE_YMM_H

#include "base/geometry.h"
#include "kernel/lanes.h"

enum { V_LANES = 8 };

typedef __m256 vf;
typedef __m256i vi;
typedef __m256d vd;
typedef vi v_packing;
#include "kernel/lines.h"

#define X86(op) _mm256_##op
#define X86_SI(op) _mm256_##op##_si256
#define X86_SPLAT64 _mm256_set1_epi64x
#define vi_as_float _mm256_castsi256_ps
#include "sse/x86.h"

#define vf_fma _mm256_fmadd_ps
#define vd_fms _mm256_fmsub_pd
#define vi_abs _mm256_abs_epi32
#define vi_abs16 _mm256_abs_epi16
#define vi_gt16 _mm256_cmpgt_epi16
#define vi_join_pair(pair) _mm256_shuffle_epi8(pair, _mm256_set1_epi32(0x05040100))
#define vi_pack _mm256_permutevar8x32_epi32
#define v_count(lanes) ((size_t)_mm_popcnt_u32(lanes))

/* For 8 lanes, this table is faster than AVX-512's compress. */
SC_INLINE v_packing v_packing_of(lane_mask bits) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)sc_lane_list(bits)));
}

SC_INLINE void v_store_places(uint16_t *to, lane_mask bits, vi first) {
    __m128i lanes = _mm_cvtepu8_epi16(_mm_loadl_epi64((const void *)sc_lane_list(bits)));
    _mm_storeu_si128((void *)to, _mm_add_epi16(lanes, _mm256_castsi256_si128(first)));
}

SC_INLINE uint32_t v_nonzero_bytes(const void *from) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(vi_load(from), vi_splat(0)));
}

/* Plain loads: the gather instruction is slower on many CPUs. */
SC_INLINE vi vi_gather(const void *from, const uint32_t *at, size_t step) {
    return _mm256_setr_epi32(sc_word_at(from, at[0] * step), sc_word_at(from, at[1] * step),
                             sc_word_at(from, at[2] * step), sc_word_at(from, at[3] * step),
                             sc_word_at(from, at[4] * step), sc_word_at(from, at[5] * step),
                             sc_word_at(from, at[6] * step), sc_word_at(from, at[7] * step));
}

SC_INLINE __m128 ymm_line(const void *line) {
    return _mm_loadu_ps(line);
}

SC_INLINE vf ymm_two_lines(const void *low, const void *high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(ymm_line(low)), ymm_line(high), 1);
}

SC_INLINE vf_line vf_gather_rows(const void *rows, const uint32_t *at, size_t step) {
    const unsigned char *from = rows;
    return x86_transpose(ymm_two_lines(from + at[0] * step, from + at[4] * step),
                         ymm_two_lines(from + at[1] * step, from + at[5] * step),
                         ymm_two_lines(from + at[2] * step, from + at[6] * step),
                         ymm_two_lines(from + at[3] * step, from + at[7] * step));
}

SC_INLINE void vf_store_lines(sc_line *to, vf_line lines) {
    vf_line rows = x86_transpose(lines.ax, lines.ay, lines.bx, lines.by);
    vf_store(to, _mm256_permute2f128_ps(rows.ax, rows.ay, 0x20));
    vf_store(to + 2, _mm256_permute2f128_ps(rows.bx, rows.by, 0x20));
    vf_store(to + 4, _mm256_permute2f128_ps(rows.ax, rows.ay, 0x31));
    vf_store(to + 6, _mm256_permute2f128_ps(rows.bx, rows.by, 0x31));
}

SC_INLINE vd vd_half(vf value, size_t half) {
    return _mm256_cvtps_pd(half ? _mm256_extractf128_ps(value, 1) : _mm256_castps256_ps128(value));
}

SC_INLINE vf vf_join(vd low, vd high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm256_cvtpd_ps(low)), _mm256_cvtpd_ps(high),
                                1);
}

SC_INLINE void vd_store_floats(float *to, vd value) {
    _mm_storeu_ps(to, _mm256_cvtpd_ps(value));
}

SC_INLINE vd vd_gather_floats(const float *from, const uint32_t *at) {
    return _mm256_cvtps_pd(_mm_setr_ps(from[at[0]], from[at[1]], from[at[2]], from[at[3]]));
}

SC_INLINE vd_line vd_gather_lines(const sc_line *from, const uint32_t *at) {
    __m128 first = ymm_line(from + at[0]), second = ymm_line(from + at[1]);
    __m128 third = ymm_line(from + at[2]), fourth = ymm_line(from + at[3]);
    __m128 a12 = _mm_unpacklo_ps(first, second), b12 = _mm_unpackhi_ps(first, second);
    __m128 a34 = _mm_unpacklo_ps(third, fourth), b34 = _mm_unpackhi_ps(third, fourth);
    return (vd_line){
        _mm256_cvtps_pd(_mm_movelh_ps(a12, a34)), _mm256_cvtps_pd(_mm_movehl_ps(a34, a12)),
        _mm256_cvtps_pd(_mm_movelh_ps(b12, b34)), _mm256_cvtps_pd(_mm_movehl_ps(b34, b12))};
}

#endif
