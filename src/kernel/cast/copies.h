/* Segments that repeat one another, as in a pile of bodies. */
#ifndef SEGCAST_KERNEL_CAST_COPIES_H
#define SEGCAST_KERNEL_CAST_COPIES_H

#include "kernel/cast/pairs.h"

/* Drops the pairs whose segment is a copy of the ray's best with a higher number, and so cannot
 * come first. That pays where a block's lanes all pass, as they do in a pile of bodies. */
static SC_NOINLINE void drop_copies(caster *cast) {
    if (!copies_go_by_number(cast)) {
        return;
    }
    const sc_set set = *cast->set;
    const uint32_t *segments = cast->wave->segment;
    uint32_t *slots = cast->slot, *members = cast->member;
    size_t kept = 0;
    for (size_t i = 0; i < cast->pair_count; i++) {
        const uint32_t best = segments[slots[i]] - set.first;
        if (best > members[i] || !have_one_shape(&set, best, members[i])) {
            slots[kept] = slots[i];
            members[kept++] = members[i];
        }
    }
    cast->pair_count = kept;
}

#endif
