/* AVX-512 through SIMDe, and in GCC's vectors what SIMDe 0.7 lacks. */
#ifndef SEGCAST_SSE_INTRINSICS_H
#define SEGCAST_SSE_INTRINSICS_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define SC_AVX512 "avx2,fma,bmi,bmi2,popcnt"

typedef int32_t words512 __attribute__((vector_size(64)));
typedef int16_t halves512 __attribute__((vector_size(64)));
typedef int16_t halves256 __attribute__((vector_size(32)));

#define _kand_mask8(a, b) ((__mmask8)((a) & (b)))
#define _kor_mask8(a, b) ((__mmask8)((a) | (b)))
#define _kxor_mask8(a, b) ((__mmask8)((a) ^ (b)))
#define _kandn_mask8(a, b) ((__mmask8)(~(a) & (b)))
#undef _kand_mask16
#undef _kor_mask16
#undef _kxor_mask16
#undef _kandn_mask16
#define _kand_mask16(a, b) ((__mmask16)((a) & (b)))
#define _kor_mask16(a, b) ((__mmask16)((a) | (b)))
#define _kxor_mask16(a, b) ((__mmask16)((a) ^ (b)))
#define _kandn_mask16(a, b) ((__mmask16)(~(a) & (b)))

#define _mm256_cmpeq_epi32_mask(a, b) _mm256_movepi32_mask(_mm256_cmpeq_epi32(a, b))
#define _mm256_cmpgt_epi32_mask(a, b) _mm256_movepi32_mask(_mm256_cmpgt_epi32(a, b))
#define _mm512_cmpgt_epi16_mask(a, b)                                                              \
    _mm512_movepi16_mask((__m512i)((halves512)(a) > (halves512)(b)))
#define _mm512_srai_epi32(a, by) ((__m512i)((words512)(a) >> (by)))
#define _mm512_cvtps_pd(a) __builtin_convertvector(a, __m512d)
#define _mm512_cvtpd_ps(a) __builtin_convertvector(a, __m256)
#define _mm512_cvtepi32_ps(a) __builtin_convertvector((words512)(a), __m512)
#define _mm512_cvttps_epi32(a) ((__m512i) __builtin_convertvector(a, words512))
#define _mm512_extractf32x8_ps(a, half) ((__m256)_mm512_extractf64x4_pd((__m512d)(a), half))

#undef _mm512_madd_epi16 /* whose alias has the wrong arguments */
#define _mm512_madd_epi16 simde_mm512_madd_epi16

#undef _mm256_maskz_compress_epi16
#define _mm256_maskz_compress_epi16 compress_halves
static inline __m256i compress_halves(uint32_t lanes, __m256i all) {
    halves256 packed = {0};
    for (int lane = 0, count = 0; lane < 16; lane++) {
        if (lanes >> lane & 1) {
            packed[count++] = ((halves256)all)[lane];
        }
    }
    return (__m256i)packed;
}

#endif
