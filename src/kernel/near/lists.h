/* Lists of words, a vector at a time.
 *
 * Where speculative store bypass is disabled, as it is on many servers, no load starts until every
 * earlier store's address is known. So the loops that decide what to keep write only masks, to
 * fixed places, and compaction is a loop of its own, which loads several vectors before it stores
 * any. */
#ifndef SEGCAST_KERNEL_NEAR_LISTS_H
#define SEGCAST_KERNEL_NEAR_LISTS_H

#include "kernel/vector.h"

/* Copies the chosen ones of `count` words, and returns how many. `to` may be `from`. */
SC_INLINE size_t near_compact(void *to, const void *from, const stored_lane_mask *chosen,
                              size_t count) {
    enum { GROUP = 4 };
    const size_t vectors = (count + V_LANES - 1) / V_LANES;
    const uint32_t *words = from;
    size_t kept = 0, i = 0;
    for (; i + GROUP <= vectors; i += GROUP) {
        vi packed[GROUP];
        size_t sizes[GROUP];
        SC_UNROLL
        for (size_t k = 0; k < GROUP; k++) {
            packed[k] = vi_pack(vi_load(words + (i + k) * V_LANES), v_packing_of(chosen[i + k]));
            sizes[k] = v_count(chosen[i + k]);
        }
        SC_UNROLL
        for (size_t k = 0; k < GROUP; k++) {
            vi_store((uint32_t *)to + kept, packed[k]);
            kept += sizes[k];
        }
    }
    for (size_t left = vectors % GROUP; left > 0; left--, i++) {
        kept = vi_append(to, kept, vi_load(words + i * V_LANES), chosen[i]);
    }
    return kept;
}

enum { NEAR_STAGED = 256 }; /* words that are decided on before they are compacted */

/* Vectors that wait to be compacted. */
typedef struct near_stage {
    uint32_t words[NEAR_STAGED + V_LANES];
    stored_lane_mask chosen[NEAR_STAGED / V_LANES];
} near_stage;

SC_INLINE void near_stage_vector(near_stage *stage, size_t at, vi words, lane_mask chosen) {
    vi_store(stage->words + at, words);
    stage->chosen[at / V_LANES] = (stored_lane_mask)chosen;
}

/* Compacts the first `count` words in place, and returns how many are left. */
static size_t near_compact_stage(near_stage *stage, size_t count) {
    return near_compact(stage->words, stage->words, stage->chosen, count);
}

/* Fills up the last vector of a list that is not empty, with repeats. */
SC_INLINE void near_pad(uint32_t *list, size_t count) {
    vi_store(list + count, vi_splat(list[count - 1]));
}

#endif
