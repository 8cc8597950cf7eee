/* Merges a bit matrix with its transpose, in squares that are a cache line wide. */
#include "sight/sight.h"

enum { WORDS = 8, SIDE = 64 * WORDS };

typedef struct matrix {
    unsigned char *bytes;
    size_t rows, words;
} matrix;

typedef uint64_t square_row[WORDS];

/* One step of transposing WORDS blocks of 64 by 64 bits side by side. Each part of 2 `half` bits a
 * side swaps its two quarters that are off the diagonal. */
SC_INLINE void swap_quarters(square_row *rows, size_t half, uint64_t low) {
    for (size_t first = 0; first < 64; first += 2 * half) {
        for (size_t row = first; row < first + half; row++) {
            square_row upper, lower;
            memcpy(upper, rows[row], sizeof upper);
            memcpy(lower, rows[row + half], sizeof lower);
            for (size_t word = 0; word < WORDS; word++) {
                const uint64_t change = (upper[word] >> half ^ lower[word]) & low;
                upper[word] ^= change << half;
                lower[word] ^= change;
            }
            memcpy(rows[row], upper, sizeof upper);
            memcpy(rows[row + half], lower, sizeof lower);
        }
    }
}

static unsigned char *row_at(const matrix *bits, size_t down, size_t across, size_t row) {
    return bits->bytes + ((down * SIDE + row) * bits->words + across * WORDS) * sizeof(uint64_t);
}

static size_t rows_in(const matrix *bits, size_t down) {
    return sc_minz(SIDE, bits->rows - down * SIDE);
}

static size_t words_in(const matrix *bits, size_t across) {
    return sc_minz(WORDS, bits->words - across * WORDS);
}

/* Copies a square, with each of its blocks transposed where it stands. */
SC_INLINE void load_square(const matrix *bits, size_t down, size_t across, size_t words,
                           square_row *square) {
    const size_t rows = rows_in(bits, down);
    for (size_t first = 0; first < rows; first += 64) {
        square_row *strip = square + first;
        if (words < WORDS || first + 64 > rows) {
            memset(strip, 0, 64 * sizeof *strip);
        }
        for (size_t row = first; row < sc_minz(first + 64, rows); row++) {
            memcpy(square[row], row_at(bits, down, across, row), words * sizeof(uint64_t));
        }
        swap_quarters(strip, 32, 0x00000000FFFFFFFFU);
        swap_quarters(strip, 16, 0x0000FFFF0000FFFFU);
        swap_quarters(strip, 8, 0x00FF00FF00FF00FFU);
        swap_quarters(strip, 4, 0x0F0F0F0F0F0F0F0FU);
        swap_quarters(strip, 2, 0x3333333333333333U);
        swap_quarters(strip, 1, 0x5555555555555555U);
    }
}

/* Merges the transpose of one square into its mirror image. */
SC_INLINE void merge_square(const matrix *bits, size_t down, size_t across, square_row *square,
                            bool whole) {
    load_square(bits, down, across, whole ? WORDS : words_in(bits, across), square);
    const size_t rows = rows_in(bits, across), words = whole ? WORDS : words_in(bits, down);
    for (size_t row = 0; row < rows; row++) {
        unsigned char *to = row_at(bits, across, down, row);
        for (size_t word = 0; word < words; word++, to += sizeof(uint64_t)) {
            uint64_t merged;
            memcpy(&merged, to, sizeof merged);
            merged |= square[word * 64 + row % 64][row / 64];
            memcpy(to, &merged, sizeof merged);
        }
    }
}

static void merge_either(const matrix *bits, size_t down, size_t across, square_row *square) {
    const matrix local = *bits; /* A copy, which the stores cannot alias. */
    if (words_in(bits, down) == WORDS && words_in(bits, across) == WORDS) {
        merge_square(&local, down, across, square, true);
    } else {
        merge_square(&local, down, across, square, false);
    }
}

/* A job has some squares on or below the diagonal, and their mirror images. */
static size_t merge_squares(void *bits, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    square_row *square = sc_take(&memory, SIDE * sizeof *square);
    for (size_t down = first; down < end; down++) {
        for (size_t across = 0; across < down; across++) {
            merge_either(bits, down, across, square);
            merge_either(bits, across, down, square);
        }
        merge_either(bits, down, down, square);
    }
    return SIZE_MAX;
}

SC_DEFINE_TASK(merge_task, merge_squares, SIDE * sizeof(square_row));

void sc_merge_transpose(const segcast_query_options *options, void *bits, size_t rows) {
    matrix all = {bits, rows, (rows + 63) / 64};
    sc_run(options, (rows + SIDE - 1) / SIDE, 1, &merge_task, &all);
}
