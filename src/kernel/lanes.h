/* What all vector layers use: tables from a byte of lane bits to the lanes that it names. */
#ifndef SEGCAST_KERNEL_LANES_H
#define SEGCAST_KERNEL_LANES_H

#include "base/compiler.h"

/* A bit for each lane of a vector or a block, lane 0 lowest; and the same as arrays hold it. */
typedef uint32_t lane_mask;
typedef uint16_t stored_lane_mask;

enum { SC_MASK_LANES = 8 }; /* the most that these tables take */

/* The numbers of the set bits, lowest first, a byte each in memory order; then zeros. */
extern const uint64_t sc_lane_lists[1 << SC_MASK_LANES];
extern const uint8_t sc_lane_counts[1 << SC_MASK_LANES];

static inline const uint8_t *sc_lane_list(lane_mask bits) {
    return (const uint8_t *)&sc_lane_lists[bits];
}

static inline int32_t sc_word_at(const void *from, size_t offset) {
    int32_t word;
    memcpy(&word, (const unsigned char *)from + offset, sizeof word);
    return word;
}

#endif
