/* The 512-bit vector layer, but for masks. It has what casts and scans need. */
#ifndef SEGCAST_SSE_ZMM_H
#define SEGCAST_SSE_ZMM_H

#include "base/geometry.h"
#include "kernel/lanes.h"

enum { V_LANES = 16 };

typedef __m512 vf;
typedef __m512i vi;
typedef __m512d vd;
typedef __mmask16 v_packing;
#include "kernel/lines.h"

#define X86(op) _mm512_##op
#define X86_SI(op) _mm512_##op##_si512
#define X86_SPLAT64 _mm512_set1_epi64
#define vi_as_float _mm512_castsi512_ps
#include "sse/x86.h"

#define vf_fma _mm512_fmadd_ps
#define vd_fms _mm512_fmsub_pd
#define vi_abs _mm512_abs_epi32
#define vi_abs16 _mm512_abs_epi16
#define vi_gt16(a, b) _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b))
#define vi_join_pair(pair) _mm512_shuffle_epi8(pair, _mm512_set1_epi32(0x05040100))
#define v_packing_of(lanes) ((v_packing)(lanes))
#define vi_pack(value, packing) _mm512_maskz_compress_epi32(packing, value)
#define v_count(lanes) ((size_t)_mm_popcnt_u32(lanes))
#define vi_load_block(from) _mm512_broadcast_i64x4(_mm256_loadu_si256((const void *)(from)))

#define V_TWO_BLOCKS
SC_INLINE vi vi_interleave(vi even, vi odd, size_t half) {
    const vi order = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return _mm512_permutex2var_epi32(even, vi_add(order, vi_splat((uint32_t)half * 8)), odd);
}

SC_INLINE void v_store_places(uint16_t *to, lane_mask bits, vi first) {
    const __m256i lanes = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m256i places = _mm256_add_epi16(lanes, _mm512_castsi512_si256(first));
    _mm256_storeu_si256((void *)to, _mm256_maskz_compress_epi16((__mmask16)bits, places));
}

SC_INLINE __m128 zmm_words(const void *from, const uint32_t *at, size_t step) {
    return _mm_castsi128_ps(
        _mm_setr_epi32(sc_word_at(from, at[0] * step), sc_word_at(from, at[1] * step),
                       sc_word_at(from, at[2] * step), sc_word_at(from, at[3] * step)));
}

SC_INLINE __m256 zmm_two(__m128 low, __m128 high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}

SC_INLINE vf zmm_halves(__m256 low, __m256 high) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
}

SC_INLINE vf zmm_four(__m128 first, __m128 second, __m128 third, __m128 fourth) {
    return _mm512_insertf32x4(
        _mm512_insertf32x4(_mm512_castps256_ps512(zmm_two(first, second)), third, 2), fourth, 3);
}

SC_INLINE vi vi_gather(const void *from, const uint32_t *at, size_t step) {
    return vf_bits_of(zmm_four(zmm_words(from, at, step), zmm_words(from, at + 4, step),
                               zmm_words(from, at + 8, step), zmm_words(from, at + 12, step)));
}

SC_INLINE __m128 zmm_row(const void *rows, size_t offset) {
    return _mm_loadu_ps((const void *)((const unsigned char *)rows + offset));
}

/* Every fourth of the rows. */
SC_INLINE vf zmm_rows(const void *rows, const uint32_t *at, size_t step) {
    return zmm_four(zmm_row(rows, at[0] * step), zmm_row(rows, at[4] * step),
                    zmm_row(rows, at[8] * step), zmm_row(rows, at[12] * step));
}

SC_INLINE vf_line vf_gather_rows(const void *rows, const uint32_t *at, size_t step) {
    return x86_transpose(zmm_rows(rows, at, step), zmm_rows(rows, at + 1, step),
                         zmm_rows(rows, at + 2, step), zmm_rows(rows, at + 3, step));
}

/* The transposition within each 128 bits takes lane 4 j + k to row 4 k + j. This undoes that. */
SC_INLINE vf zmm_regroup(vf value) {
    return _mm512_permutexvar_ps(
        _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), value);
}

SC_INLINE vf_line vf_load_lines(const sc_line *from) {
    const vf_line lines =
        x86_transpose(vf_load(from), vf_load(from + 4), vf_load(from + 8), vf_load(from + 12));
    return (vf_line){zmm_regroup(lines.ax), zmm_regroup(lines.ay), zmm_regroup(lines.bx),
                     zmm_regroup(lines.by)};
}

SC_INLINE void vf_store_lines(sc_line *to, vf_line lines) {
    const vf_line rows = x86_transpose(zmm_regroup(lines.ax), zmm_regroup(lines.ay),
                                       zmm_regroup(lines.bx), zmm_regroup(lines.by));
    vf_store(to, rows.ax);
    vf_store(to + 4, rows.ay);
    vf_store(to + 8, rows.bx);
    vf_store(to + 12, rows.by);
}

SC_INLINE vd vd_half(vf value, size_t half) {
    return _mm512_cvtps_pd(half ? _mm512_extractf32x8_ps(value, 1) : _mm512_castps512_ps256(value));
}

SC_INLINE vf vf_join(vd low, vd high) {
    return zmm_halves(_mm512_cvtpd_ps(low), _mm512_cvtpd_ps(high));
}

SC_INLINE void vd_store_floats(float *to, vd value) {
    _mm256_storeu_ps(to, _mm512_cvtpd_ps(value));
}

SC_INLINE vd vd_gather_floats(const float *from, const uint32_t *at) {
    return _mm512_cvtps_pd(
        zmm_two(zmm_words(from, at, sizeof *from), zmm_words(from, at + 4, sizeof *from)));
}

SC_INLINE vf zmm_lines(const sc_line *from, const uint32_t *at) {
    return zmm_four(zmm_row(from + at[0], 0), zmm_row(from + at[1], 0), zmm_row(from + at[2], 0),
                    zmm_row(from + at[3], 0));
}

SC_INLINE vd_line vd_gather_lines(const sc_line *from, const uint32_t *at) {
    const vf low = zmm_lines(from, at), high = zmm_lines(from, at + 4);
    const vi order = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
    const vf a = _mm512_permutex2var_ps(low, order, high),
             b = _mm512_permutex2var_ps(low, vi_add(order, vi_splat(2)), high);
    return (vd_line){vd_half(a, 0), vd_half(a, 1), vd_half(b, 0), vd_half(b, 1)};
}

#endif
