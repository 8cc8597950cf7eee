/* The AVX2 vector layer; kernel/vector.h lists what it must supply. */
#ifndef SEGCAST_SSE_AVX2_H
#define SEGCAST_SSE_AVX2_H

#include "sse/ymm.h"

typedef vi vm;
typedef vd vdm;

#define vf_lt(a, b) vf_bits_of(_mm256_cmp_ps(a, b, _CMP_LT_OQ))
#define vf_le(a, b) vf_bits_of(_mm256_cmp_ps(a, b, _CMP_LE_OQ))
#define vf_eq(a, b) vf_bits_of(_mm256_cmp_ps(a, b, _CMP_EQ_OQ))
#define vi_gt _mm256_cmpgt_epi32
#define vi_eq _mm256_cmpeq_epi32
#define vi_max _mm256_max_epi32
#define vd_lt(a, b) _mm256_cmp_pd(a, b, _CMP_LT_OQ)
#define vd_le(a, b) _mm256_cmp_pd(a, b, _CMP_LE_OQ)
#define vd_eq(a, b) _mm256_cmp_pd(a, b, _CMP_EQ_OQ)
#define vm_bits(mask) ((lane_mask)_mm256_movemask_ps(vi_as_float(mask)))
#define vdm_bits(mask) ((lane_mask)_mm256_movemask_pd(mask))

SC_INLINE vi vi_select(vm mask, vi yes, vi no) {
    return vf_bits_of(_mm256_blendv_ps(vi_as_float(no), vi_as_float(yes), vi_as_float(mask)));
}

SC_INLINE vd vd_select(vdm mask, vd yes, vd no) {
    return _mm256_blendv_pd(no, yes, mask);
}

SC_INLINE lane_mask vm_block_bits(const vm *masks) {
    return vm_bits(masks[0]);
}

#include "kernel/vector_masks.h"

#endif
