/* Masks for a vector layer that has no registers for them: all ones or all zeros in each lane. The
 * layer names vm and vdm, and supplies the comparisons, the selections and the bits. */
#ifndef SEGCAST_KERNEL_VECTOR_MASKS_H
#define SEGCAST_KERNEL_VECTOR_MASKS_H

#define vm_and vi_and
#define vm_or vi_or
#define vm_xor vi_xor
#define vm_and_not vi_and_not
#define vm_select vi_select
#define vm_splat(set) vi_splat((set) ? UINT32_MAX : 0)
#define vi_of_mask(mask) (mask)
#define vi_negative(value) vi_sar(value, 31)
#define vi_only vi_and
#define vi_unless(mask, value) vi_and_not(value, mask)

#define vdm_and vd_and
#define vdm_or vd_or
#define vdm_xor vd_xor
#define vdm_and_not vd_and_not
#define vdm_select vd_select
#define vd_only vd_and
#define vd_unless(mask, value) vd_and_not(value, mask)

SC_INLINE vm vm_of_bits(lane_mask lanes) {
    static const uint32_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return vi_eq(vi_and(vi_splat(lanes), vi_load(bits)), vi_load(bits));
}

SC_INLINE vm vm_join(vdm low, vdm high) {
    return vf_lt(vf_splat(0), vf_join(vd_and(low, vd_splat(1)), vd_and(high, vd_splat(1))));
}

#endif
