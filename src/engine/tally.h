/* What each ray of a wave has been found to absorb, in fixed memory.
 *
 * A cast finds things in no fixed order, and some more than once. So a ray keeps a row of keys,
 * which are summed as if in rising order. If a row fills, it keeps its lowest keys, and the ray is
 * cast again for those after them. */
#ifndef SEGCAST_ENGINE_TALLY_H
#define SEGCAST_ENGINE_TALLY_H

#include "base/geometry.h"

enum {
    SC_TALLIED_RAYS = 256,
    SC_TALLY_ROW = 65, /* odd, so that the rows spread over the cache's sets */
    SC_TALLY_KEYS = SC_TALLIED_RAYS * SC_TALLY_ROW
};

/* A key is a float above a word: an amount and its segment's number, or with SC_KEY_OUTLINE, a t at
 * which the ray meets the outline of a solid. */
#define SC_KEY_OUTLINE ((uint64_t)1 << 63)
/* It runs along an outline. This comes before any t but 0. */
#define SC_KEY_ALONG (SC_KEY_OUTLINE | 1)

static inline uint64_t sc_key(float value, uint32_t number) {
    return (uint64_t)sc_float_bits(value) << 32 | number;
}

static inline float sc_key_value(uint64_t key) {
    return sc_bits_float((uint32_t)(key >> 32) & INT32_MAX);
}

typedef struct sc_tally {
    size_t row;     /* keys to a ray */
    uint64_t after; /* only higher keys are wanted */
    float length[SC_TALLIED_RAYS];
    uint32_t count[SC_TALLIED_RAYS];
    uint64_t seen[SC_TALLIED_RAYS];  /* a Bloom filter of the row; all ones if it takes care */
    uint64_t limit[SC_TALLIED_RAYS]; /* higher keys were dropped; UINT64_MAX if none was */
    uint64_t keys[SC_TALLY_KEYS];
} sc_tally;

/* Empties the rows of so many rays, whose lengths are set apart. */
void sc_tally_reset(sc_tally *tally, size_t rays);
/* Gives one ray all the room, for its keys above `after`. */
void sc_tally_resume(sc_tally *tally, uint64_t after);

void sc_tally_add_with_care(sc_tally *tally, size_t slot, uint64_t key);

/* A longer row has all ones in `seen`, and so always takes care. */
SC_INLINE void sc_tally_add(sc_tally *tally, size_t slot, uint64_t key) {
    const uint64_t bit = (uint64_t)1 << ((uint32_t)(key ^ key >> 32) * 0x9E3779B1U >> 26);
    const size_t count = tally->count[slot];
    if ((tally->seen[slot] & bit) || SC_RARELY(count == SC_TALLY_ROW)) {
        sc_tally_add_with_care(tally, slot, key);
        return;
    }
    tally->seen[slot] |= bit;
    tally->keys[slot * SC_TALLY_ROW + count] = key;
    tally->count[slot] = (uint32_t)count + 1;
}

/* Sorts a row, and drops the copies. */
void sc_tally_sort(sc_tally *tally, size_t slot);

#endif
