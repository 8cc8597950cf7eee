/* A sum for each layer. Layers that have had the same terms share one. */
#ifndef SEGCAST_INDEX_SOLID_SUMS_H
#define SEGCAST_INDEX_SOLID_SUMS_H

#include "base/compiler.h"

enum { SC_LAYER_COUNT = 32 };

typedef struct sc_sums {
    uint32_t count;
    uint32_t layers[SC_LAYER_COUNT]; /* no two share a bit */
    int64_t sum[SC_LAYER_COUNT];
} sc_sums;

/* Layers outside the mask are not counted. */
static inline void sc_sums_open(sc_sums *sums, uint32_t mask) {
    sums->count = 1;
    sums->layers[0] = mask;
    sums->sum[0] = 0;
}

static inline void sc_sums_add(sc_sums *sums, uint32_t layers, int64_t amount) {
    for (uint32_t i = 0, count = sums->count; i < count; i++) {
        const uint32_t shared = sums->layers[i] & layers;
        if (shared == sums->layers[i]) {
            sums->sum[i] += amount;
        } else if (shared != 0) {
            sums->layers[i] ^= shared;
            sums->layers[sums->count] = shared;
            sums->sum[sums->count++] = sums->sum[i] + amount;
        }
    }
}

/* The layers whose sum is above `limit`, or with a `sign` of -1 below its negative. */
static inline uint32_t sc_sums_beyond(const sc_sums *sums, int sign, int64_t limit) {
    uint32_t layers = 0;
    for (uint32_t i = 0; i < sums->count; i++) {
        layers |= sign * sums->sum[i] > limit ? sums->layers[i] : 0;
    }
    return layers;
}

#endif
