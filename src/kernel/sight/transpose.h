/* Merges the transpose of one square of a bit matrix into its mirror image. */
#ifndef SEGCAST_KERNEL_SIGHT_TRANSPOSE_H
#define SEGCAST_KERNEL_SIGHT_TRANSPOSE_H

#include "kernel/sight/targets.h"

/* Swaps the upper bits of each pair of fields in one row with the lower bits in another. */
#define SWAP_FIELDS(upper, lower, half, low)                                                       \
    do {                                                                                           \
        const vi change = vi_and(vi_xor(vi_shr(upper, half), lower), vi_splat(low));               \
        (upper) = vi_xor(upper, vi_shl(change, half));                                             \
        (lower) = vi_xor(lower, change);                                                           \
    } while (0)

/* Transposes blocks of 32 by 32 bits, one in each lane: their quarters change places, then the
 * quarters of those, and so on. */
SC_INLINE void transpose_blocks(const unsigned char *from, size_t pitch, uint32_t *to) {
    for (size_t first = 0; first < 8; first++) {
        vi rows[4];
        SC_UNROLL
        for (size_t i = 0; i < 4; i++) {
            rows[i] = vi_load(from + (first + 8 * i) * pitch);
        }
        SWAP_FIELDS(rows[0], rows[2], 16, 0x0000FFFFU);
        SWAP_FIELDS(rows[1], rows[3], 16, 0x0000FFFFU);
        SWAP_FIELDS(rows[0], rows[1], 8, 0x00FF00FFU);
        SWAP_FIELDS(rows[2], rows[3], 8, 0x00FF00FFU);
        SC_UNROLL
        for (size_t i = 0; i < 4; i++) {
            vi_store(to + (first + 8 * i) * SC_SQUARE_WORDS, rows[i]);
        }
    }
    for (size_t first = 0; first < 32; first += 8) {
        vi rows[8];
        SC_UNROLL
        for (size_t i = 0; i < 8; i++) {
            rows[i] = vi_load(to + (first + i) * SC_SQUARE_WORDS);
        }
        SC_UNROLL
        for (size_t i = 0; i < 4; i++) {
            SWAP_FIELDS(rows[i], rows[i + 4], 4, 0x0F0F0F0FU);
        }
        SC_UNROLL
        for (size_t i = 0; i < 4; i++) {
            SWAP_FIELDS(rows[i + (i & 2)], rows[i + (i & 2) + 2], 2, 0x33333333U);
        }
        SC_UNROLL
        for (size_t i = 0; i < 8; i += 2) {
            SWAP_FIELDS(rows[i], rows[i + 1], 1, 0x55555555U);
            vi_store(to + (first + i) * SC_SQUARE_WORDS, rows[i]);
            vi_store(to + (first + i + 1) * SC_SQUARE_WORDS, rows[i + 1]);
        }
    }
}

/* On a big-endian CPU, the halves of each 64-bit word are the other way round in memory. */
static void merge_transposed_square(const unsigned char *from, unsigned char *to, size_t pitch,
                                    uint32_t *work) {
    const uint32_t swap = sc_first_byte(1) != 1;
    for (size_t first = 0; first < SC_SQUARE; first += 32) {
        for (size_t word = 0; word < SC_SQUARE_WORDS; word += V_LANES) {
            transpose_blocks(from + first * pitch + word * sizeof(uint32_t), pitch,
                             work + first * SC_SQUARE_WORDS + word);
        }
    }
    for (uint32_t word = 0; word < SC_SQUARE_WORDS; word += V_LANES) {
        uint32_t blocks[V_LANES];
        for (uint32_t lane = 0; lane < V_LANES; lane++) {
            blocks[lane] = ((word + lane) ^ swap) * 32 * SC_SQUARE_WORDS;
        }
        for (size_t i = 0; i < SC_SQUARE; i += 4) {
            const vf_line four = vf_gather_rows(work + i, blocks, sizeof *work);
            const vf rows[4] = {four.ax, four.ay, four.bx, four.by};
            SC_UNROLL
            for (size_t k = 0; k < 4; k++) {
                const size_t row = ((i % SC_SQUARE_WORDS + k) ^ swap) * 32 + i / SC_SQUARE_WORDS;
                unsigned char *at = to + row * pitch + word * sizeof(uint32_t);
                vi_store(at, vi_or(vi_load(at), vf_bits_of(rows[k])));
            }
        }
    }
}

#endif
