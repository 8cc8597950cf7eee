/* What the sight kernels share about targets in the lanes of a vector. */
#ifndef SEGCAST_KERNEL_SIGHT_TARGETS_H
#define SEGCAST_KERNEL_SIGHT_TARGETS_H

#include "engine/sight.h"
#include "kernel/vector.h"

_Static_assert(SC_GROUP % V_LANES == 0, "a group is a whole number of vectors");

/* Bits are found for all targets before any is listed. A store's place then waits for no test, so
 * neither do the loads that follow it. */
enum { WORD_GROUPS = 64 / SC_GROUP };

/* Appends the values of a word's set bits, or with NULL `values` their numbers. Its lowest bit has
 * the number `first`. */
SC_INLINE size_t append_bits(uint32_t *list, size_t count, const uint32_t *values, size_t first,
                             uint64_t bits, size_t width) {
    SC_UNROLL
    for (size_t bit = 0; bit < width; bit += V_LANES) {
        const vi all = values ? vi_load(values + first + bit)
                              : vi_add(vi_splat((uint32_t)first), vi_counting(bit));
        count = vi_append(list, count, all, (uint32_t)(bits >> bit) & V_ALL);
    }
    return count;
}

/* How far a body's diameter may reach from its centre, with room for rounding. */
SC_INLINE vf body_reach(vf x, vf y, vf radius) {
    vf rounding = vf_fma(vf_add(vf_abs(x), vf_abs(y)), vf_splat(0x1p-22F), vf_splat(0x1p-98F));
    return vf_fma(radius, vf_splat(1 + 0x1p-16F), rounding);
}

#endif
