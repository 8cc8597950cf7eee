/* Each shadow falls on a run of elements. Listing its pairings with their vectors beforehand lets
 * them be worked through with no branch that depends on the data. */
#ifndef SEGCAST_KERNEL_SIGHT_PAIRING_H
#define SEGCAST_KERNEL_SIGHT_PAIRING_H

#include "kernel/sight/gaze.h"

enum {
    SHADOW_BUNCHES = 16, /* that are taken at once */
    SHADOWS = SHADOW_BUNCHES * SC_BUNCH,
    SHORT_SHADOW = 8, /* vectors; a longer one gets a loop of its own */
    /* Neighbouring pairings often share their vector and would wait for each other, so the list is
     * taken in this many strands side by side. */
    STRANDS = 4
};

/* A pairing is a shadow's number in the upper half of a word, and the first element of a vector. */
typedef struct pairings {
    size_t length, long_count;          /* of a strand, and of `longs` */
    SC_ALIGNED uint32_t first[SHADOWS]; /* by shadow: its first pairing */
    uint32_t vectors[SHADOWS];          /* by shadow; a long one has no vectors here */
    uint32_t end[SHADOWS];              /* by shadow: the element after its last */
    uint32_t longs[SHADOWS + SC_PAD];   /* the first pairing of each long shadow */
    uint32_t all[SHADOWS * SHORT_SHADOW + SC_PAD];
} pairings;

SC_INLINE void measure_shadows(pairings *to, size_t count) {
    uint8_t long_lanes[SHADOWS / V_LANES];
    for (size_t i = 0; i < count; i += V_LANES) {
        vi first = vi_load(to->first + i), end = vi_load(to->end + i);
        vi start = vi_and_not(first, vi_splat(V_LANES - 1));
        vf length = vf_from_int(vi_add(vi_sub(end, start), vi_splat(V_LANES - 1)));
        vi vectors =
            vi_and(vf_truncate(vf_mul(length, vf_splat(1.0F / V_LANES))), vi_gt(end, first));
        vi is_long = vi_gt(vectors, vi_splat(SHORT_SHADOW));
        vi_store(to->first + i, vi_or(vi_shl(vi_counting(i), 16), start));
        vi_store(to->vectors + i, vi_and_not(vectors, is_long));
        long_lanes[i / V_LANES] = (uint8_t)vi_bits(is_long);
    }
    to->long_count = pack_vectors(to->longs, to->first, long_lanes, count / V_LANES);
}

/* `first` and `end` come in as the run of elements that each shadow falls on. */
static void pair_shadows(pairings *to, size_t count) {
    measure_shadows(to, count);
    uint32_t *next = to->all;
    for (size_t first = 0; first < count; first += SCATTER_BATCH) {
        uint32_t vectors[SCATTER_BATCH];
        SC_UNROLL
        for (size_t i = 0; i < SCATTER_BATCH; i++) {
            vectors[i] = to->vectors[first + i];
        }
        SC_UNROLL
        for (size_t i = 0; i < SCATTER_BATCH; i++) {
            for (size_t lane = 0; lane < SHORT_SHADOW; lane += V_LANES) {
                vi steps = vi_dot16(vi_counting(lane), vi_splat(V_LANES));
                vi_store(next + lane, vi_add(vi_splat(to->first[first + i]), steps));
            }
            next += vectors[i];
        }
    }
    to->length = ((size_t)(next - to->all) + STRANDS - 1) / STRANDS;
    for (size_t i = 0; i < STRANDS && to->length > 0; i++) { /* Repeats fill up the last strand. */
        next[i] = to->all[0];
    }
}

typedef struct strands {
    uint32_t pairing[STRANDS];
} strands;

SC_INLINE strands strands_at(const pairings *list, size_t length, size_t i) {
    strands batch;
    SC_UNROLL
    for (size_t strand = 0; strand < STRANDS; strand++) {
        batch.pairing[strand] = list->all[strand * length + i];
    }
    return batch;
}

#endif
