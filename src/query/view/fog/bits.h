/* The caller's bits, which need no alignment and which jobs may share. */
#ifndef SEGCAST_QUERY_VIEW_FOG_BITS_H
#define SEGCAST_QUERY_VIEW_FOG_BITS_H

#include "engine/sight.h"

typedef struct sc_fog_bits {
    unsigned char *bytes;
    bool shared;
} sc_fog_bits;

static inline bool sc_is_lit(sc_fog_bits bits, size_t index) {
    return (sc_peek_byte(bits.bytes + sc_byte_of_bit((uint32_t)index)) >> index % 8 & 1) != 0;
}

static inline void sc_or_word(unsigned char *at, uint64_t lit) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    word |= lit;
    memcpy(at, &word, sizeof word);
}

/* Sets some of the 32 bits from `index` on. The bit at `index` itself must exist. */
static inline void sc_light(sc_fog_bits bits, size_t index, uint32_t lit) {
    if (!bits.shared) {
        const uint64_t beyond = (uint64_t)lit >> 1 >> (63 - index % 64);
        sc_or_word(bits.bytes + index / 64 * 8, (uint64_t)lit << index % 64);
        if (beyond != 0) {
            sc_or_word(bits.bytes + index / 64 * 8 + 8, beyond);
        }
        return;
    }
    for (uint64_t left = (uint64_t)lit << index % 8; left != 0; left >>= 8, index += 8) {
        unsigned char *byte = bits.bytes + sc_byte_of_bit((uint32_t)index);
        if ((uint8_t)left & ~sc_peek_byte(byte)) {
            sc_atomic_or_byte(byte, (uint8_t)left);
        }
    }
}

#endif
