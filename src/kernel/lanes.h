/* What all vector layers use: tables from a byte of lane bits to the lanes that it names. */
#ifndef SEGCAST_KERNEL_LANES_H
#define SEGCAST_KERNEL_LANES_H

#include "base/compiler.h"

/* The numbers of the set bits, lowest first, a byte each in memory order; then zeros. */
extern const uint64_t sc_lane_lists[256];
extern const uint8_t sc_lane_counts[256];

static inline const uint8_t *sc_lane_list(uint32_t bits) {
    return (const uint8_t *)&sc_lane_lists[bits];
}

static inline int32_t sc_word_at(const void *from, size_t offset) {
    int32_t word;
    memcpy(&word, (const unsigned char *)from + offset, sizeof word);
    return word;
}

#endif
