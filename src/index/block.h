/* A block: segments as the filter sees them, in one cache line.
 *
 * A word holds a vector as two 16-bit counts of steps, x below y. Positions wrap round. That is
 * harmless: if a ray's piece meets a segment, their middles are less than 2^15 steps apart, and a
 * wrong answer about any other pair only costs a closer look. */
#ifndef SEGCAST_INDEX_BLOCK_H
#define SEGCAST_INDEX_BLOCK_H

#include "index/frame.h"

enum { SC_BLOCK = 8, SC_ALL_LANES = (1 << SC_BLOCK) - 1 };

typedef struct sc_block {
    uint32_t middle[SC_BLOCK];
    uint32_t normal[SC_BLOCK]; /* (y, -x) of the vector from the middle to an end */
} sc_block;

/* Adding this to a float below 2^22 leaves it, rounded to a whole number, in the low bits. */
#define SC_ROUNDER 0x1.8p23F

/* Packs a vector that is given in half cells. */
static inline uint32_t sc_pack_halves(float x, float y) {
    const float steps = SC_STEPS * 0.5F;
    return (sc_float_bits(x * steps + SC_ROUNDER) & 0xFFFFU) | sc_float_bits(y * steps + SC_ROUNDER)
                                                                   << 16;
}

static inline uint32_t sc_pack_middle(sc_line line) {
    return sc_pack_halves(line.ax + line.bx, line.ay + line.by);
}

/* A point is lengthened by a step, because a zero normal would rule nothing out. */
static inline uint32_t sc_pack_normal(sc_line line) {
    uint32_t normal = sc_pack_halves(line.by - line.ay, line.ax - line.bx);
    return normal + (normal == 0);
}

/* A radius in cells, rounded up to steps, in both halves. */
static inline uint32_t sc_pack_reach(float radius) {
    return ((uint32_t)(radius * SC_STEPS) + 1) * 0x10001U;
}

/* A spare lane holds a point as far from its leaf as the wrapping allows. */
#define SC_OPPOSITE 0x80008000U

#endif
