/* Turns rows of bits into lists, which so come out in rising order. */
#ifndef SEGCAST_KERNEL_SIGHT_LIST_BITS_H
#define SEGCAST_KERNEL_SIGHT_LIST_BITS_H

#include "kernel/sight/targets.h"

SC_INLINE uint64_t row_word(const unsigned char *row, size_t word) {
    uint64_t bits;
    memcpy(&bits, row + word * sizeof bits, sizeof bits);
    return bits;
}

/* Compilers know this as a population count. */
SC_INLINE size_t bits_in(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (size_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static size_t count_row_bits(const unsigned char *row, size_t words) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        count += bits_in(row_word(row, word));
    }
    return count;
}

/* The words that are not 0 are found first, so that no branch depends on a bit. */
SC_INLINE size_t list_bits_of(const unsigned char *row, size_t words, const uint32_t *values,
                              uint32_t *list) {
    uint16_t occupied[SC_LISTED_WORDS];
    size_t used = 0, count = 0;
    for (size_t word = 0; word < words; word++) {
        occupied[used] = (uint16_t)word;
        used += row_word(row, word) != 0;
    }
    for (size_t i = 0; i < used; i++) {
        count = append_bits(list, count, values, (size_t)occupied[i] * 64,
                            row_word(row, occupied[i]), 64);
    }
    return count;
}

static size_t list_row_bits(const unsigned char *row, size_t words, const uint32_t *values,
                            uint32_t *list) {
    return values ? list_bits_of(row, words, values, list) : list_bits_of(row, words, NULL, list);
}

#endif
