/* The AVX-512 vector layers' masks. Include sse/ymm.h or sse/zmm.h first, and define
 * MASK(op) as an operation on that many mask bits. */
#ifndef SEGCAST_SSE_AVX512_H
#define SEGCAST_SSE_AVX512_H

typedef __mmask8 vdm;

#define vf_lt(a, b) X86(cmp_ps_mask)(a, b, _CMP_LT_OQ)
#define vf_le(a, b) X86(cmp_ps_mask)(a, b, _CMP_LE_OQ)
#define vf_eq(a, b) X86(cmp_ps_mask)(a, b, _CMP_EQ_OQ)
#define vi_gt X86(cmpgt_epi32_mask)
#define vi_eq X86(cmpeq_epi32_mask)
#define vi_max X86(max_epi32)
#define vi_negative X86(movepi32_mask)
#define vi_of_mask X86(movm_epi32)
#define vi_select(mask, yes, no) X86(mask_blend_epi32)(mask, no, yes)
#define vi_only X86(maskz_mov_epi32)
#define vi_unless(mask, value) vi_select(mask, vi_splat(0), value)

#define vm_and MASK(kand)
#define vm_or MASK(kor)
#define vm_xor MASK(kxor)
#define vm_and_not(mask, cleared) MASK(kandn)(cleared, mask)
#define vm_splat(set) ((vm)((set) ? (1 << V_LANES) - 1 : 0))
#define vm_of_bits(lanes) ((vm)(lanes))
#define vm_bits(mask) ((lane_mask)(mask))
#define vm_block_bits(masks) vm_bits((masks)[0])
#define vm_join(low, high) ((vm)((low) | (high) << V_LANES / 2))

#define vd_lt(a, b) X86(cmp_pd_mask)(a, b, _CMP_LT_OQ)
#define vd_le(a, b) X86(cmp_pd_mask)(a, b, _CMP_LE_OQ)
#define vd_eq(a, b) X86(cmp_pd_mask)(a, b, _CMP_EQ_OQ)
#define vd_select(mask, yes, no) X86(mask_blend_pd)(mask, no, yes)
#define vd_only X86(maskz_mov_pd)
#define vd_unless(mask, value) vd_select(mask, vd_splat(0), value)

#define vdm_and _kand_mask8
#define vdm_or _kor_mask8
#define vdm_xor _kxor_mask8
#define vdm_and_not(mask, cleared) _kandn_mask8(cleared, mask)
#define vdm_bits(mask) ((lane_mask)(mask))

SC_INLINE vm vm_select(vm mask, vm yes, vm no) {
    return vm_or(vm_and(mask, yes), vm_and_not(no, mask));
}

SC_INLINE vdm vdm_select(vdm mask, vdm yes, vdm no) {
    return vdm_or(vdm_and(mask, yes), vdm_and_not(no, mask));
}

#endif
