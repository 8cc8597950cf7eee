/* The part of the vector layer that all x86 widths spell alike. X86(op) names an intrinsic, and
 * X86_SI(op) one that ends in the register's width. X86_SPLAT64 is spelt its own way by each. */
#ifndef SEGCAST_SSE_X86_H
#define SEGCAST_SSE_X86_H

#define vf_splat X86(set1_ps)
#define vf_add X86(add_ps)
#define vf_sub X86(sub_ps)
#define vf_mul X86(mul_ps)
#define vf_div X86(div_ps)
#define vf_sqrt X86(sqrt_ps)
#define vf_min X86(min_ps)
#define vf_max X86(max_ps)
#define vf_truncate X86(cvttps_epi32)
#define vf_from_int X86(cvtepi32_ps)
#define vf_bits_of X86_SI(castps)

#ifndef vi_add
#define vi_add X86(add_epi32)
#define vi_sub X86(sub_epi32)
#define vi_add16 X86(add_epi16)
#define vi_sub16 X86(sub_epi16)
#endif
#define vi_and X86_SI(and)
#define vi_or X86_SI(or)
#define vi_xor X86_SI(xor)
#define vi_shl X86(slli_epi32)
#define vi_shr X86(srli_epi32)
#define vi_sar X86(srai_epi32)
#define vi_join16(low, high) vi_or(vi_and(low, vi_splat(0xFFFF)), vi_shl(high, 16))
#define vi_dot16 X86(madd_epi16)

#define vd_splat X86(set1_pd)
#define vd_add X86(add_pd)
#define vd_sub X86(sub_pd)
#define vd_mul X86(mul_pd)
#define vd_div X86(div_pd)
#define vd_sqrt X86(sqrt_pd)
#define vd_min X86(min_pd)
#define vd_max X86(max_pd)
#define vd_and X86(and_pd)
#define vd_or X86(or_pd)
#define vd_xor X86(xor_pd)

SC_INLINE vi vi_load(const void *from) {
    return X86_SI(loadu)(from);
}

SC_INLINE void vi_store(void *to, vi value) {
    X86_SI(storeu)(to, value);
}

SC_INLINE vf vf_load(const void *from) {
    return vi_as_float(vi_load(from));
}

SC_INLINE void vf_store(void *to, vf value) {
    vi_store(to, vf_bits_of(value));
}

SC_INLINE vi vi_splat(uint32_t value) {
    return X86(set1_epi32)((int32_t)value);
}

SC_INLINE vi vi_and_not(vi value, vi cleared) {
    return X86_SI(andnot)(cleared, value);
}

SC_INLINE vi vi_load_pair(const void *from) {
    int64_t pair;
    memcpy(&pair, from, sizeof pair);
    return X86_SPLAT64(pair);
}

SC_INLINE vi vi_swap_pair(vi pair) {
    return X86(shuffle_epi32)(pair, 0xB1);
}

SC_INLINE vf vf_abs(vf value) {
    return X86(andnot_ps)(vf_splat(-0.0F), value);
}

SC_INLINE vd vd_and_not(vd value, vd cleared) {
    return X86(andnot_pd)(cleared, value);
}

SC_INLINE vd vd_abs(vd value) {
    return vd_and_not(value, vd_splat(-0.0));
}

/* Transposes four vectors within each 128 bits. */
SC_INLINE vf_line x86_transpose(vf first, vf second, vf third, vf fourth) {
    vf low12 = X86(unpacklo_ps)(first, second), high12 = X86(unpackhi_ps)(first, second);
    vf low34 = X86(unpacklo_ps)(third, fourth), high34 = X86(unpackhi_ps)(third, fourth);
    return (vf_line){X86(shuffle_ps)(low12, low34, 0x44), X86(shuffle_ps)(low12, low34, 0xEE),
                     X86(shuffle_ps)(high12, high34, 0x44), X86(shuffle_ps)(high12, high34, 0xEE)};
}

#endif
