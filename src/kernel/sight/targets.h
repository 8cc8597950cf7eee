/* What the sight kernels share about targets in the lanes of a vector. */
#ifndef SEGCAST_KERNEL_SIGHT_TARGETS_H
#define SEGCAST_KERNEL_SIGHT_TARGETS_H

#include "engine/sight.h"
#include "kernel/vector.h"

_Static_assert(SC_GROUP % V_LANES == 0, "a group is a whole number of vectors");

/* How far a body's diameter may reach from its centre, with room for rounding. */
SC_INLINE vf body_reach(vf x, vf y, vf radius) {
    vf rounding = vf_fma(vf_add(vf_abs(x), vf_abs(y)), vf_splat(0x1p-22F), vf_splat(0x1p-98F));
    return vf_fma(radius, vf_splat(1 + 0x1p-16F), rounding);
}

#endif
