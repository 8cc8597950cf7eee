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

/* The shuffle of bytes that packs four lanes, on a little-endian CPU. */
static inline const uint32_t *sc_packing_bytes(lane_mask lanes) {
    enum { A = 0x03020100, B = 0x07060504, C = 0x0B0A0908, D = 0x0F0E0D0C };
    static const uint32_t bytes[16][4] = {
        {0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
        {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    return bytes[lanes];
}

static inline int32_t sc_word_at(const void *from, size_t offset) {
    int32_t word;
    memcpy(&word, (const unsigned char *)from + offset, sizeof word);
    return word;
}

#endif
