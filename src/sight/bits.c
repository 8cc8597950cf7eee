/* Sight as bits: the matrix, and its rows merged into one. */
#include "sight/sight.h"

typedef struct matrix {
    unsigned char *bytes;
    size_t rows, pitch; /* bytes from one observer's row to the next's */
    /* A mutual pair's other bit is set at once, until that has been done this many more times. Then
     * it is quicker to merge the matrix with its transpose at the end. */
    size_t mirrors_left;
} matrix;

static inline void set_bit(const matrix *bits, uint32_t row, uint32_t column) {
    bits->bytes[row * bits->pitch + sc_byte_of_bit(column)] |= (unsigned char)(1U << column % 8);
}

static void set_bits(void *context, const sc_pair *pairs, size_t count) {
    matrix *shared = context;
    const matrix bits = *shared;
    for (size_t i = 0; i < count; i++) {
        set_bit(&bits, pairs[i].observer, pairs[i].target);
    }
    if (bits.mirrors_left > 0) {
        for (size_t i = 0; i < count; i++) {
            set_bit(&bits, pairs[i].target, pairs[i].observer);
        }
        shared->mirrors_left -= sc_minz(count, bits.mirrors_left);
    }
}

static void set_shared_bits(void *row, const sc_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t target = pairs[i].target;
        sc_atomic_or_byte((unsigned char *)row + sc_byte_of_bit(target),
                          (uint8_t)(1U << target % 8));
    }
}

static void set_row_bits(void *row, const sc_pair *pairs, size_t count) {
    const matrix bits = {.bytes = row};
    for (size_t i = 0; i < count; i++) {
        set_bit(&bits, 0, pairs[i].target);
    }
}

/* Swaps the halves of a square of 64 by 64 bits across its diagonal, then their halves, and so on.
 */
static void transpose(uint64_t *square) {
    uint64_t low = 0x00000000FFFFFFFFU;
    SC_UNROLL
    for (size_t half = 32; half > 0; half /= 2, low ^= low << half) {
        for (size_t first = 0; first < 64; first += 2 * half) {
            for (size_t row = first; row < first + half; row++) {
                const uint64_t change = (square[row] >> half ^ square[row + half]) & low;
                square[row] ^= change << half;
                square[row + half] ^= change;
            }
        }
    }
}

static unsigned char *word_at(const matrix *bits, size_t row, size_t word) {
    return bits->bytes + row * bits->pitch + word * sizeof(uint64_t);
}

/* Returns whether any bit of the square is set. */
static bool load_square(const matrix *bits, size_t down, size_t across, uint64_t *square) {
    const size_t rows = sc_minz(64, bits->rows - down * 64);
    uint64_t any = 0;
    memset(square + rows, 0, (64 - rows) * sizeof *square);
    for (size_t row = 0; row < rows; row++) {
        memcpy(&square[row], word_at(bits, down * 64 + row, across), sizeof *square);
        any |= square[row];
    }
    return any != 0;
}

static void store_square(const matrix *bits, size_t down, size_t across, const uint64_t *square) {
    for (size_t row = 0; row < sc_minz(64, bits->rows - down * 64); row++) {
        memcpy(word_at(bits, down * 64 + row, across), &square[row], sizeof *square);
    }
}

/* Each square on or below the diagonal is merged with its mirror image. */
static size_t merge_transpose(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job, (void)memory;
    const matrix bits = *(const matrix *)work;
    uint64_t below[64], above[64];
    for (size_t down = first; down < end; down++) {
        for (size_t across = 0; across <= down; across++) {
            const bool any_below = load_square(&bits, down, across, below);
            if (!load_square(&bits, across, down, above) && !any_below) {
                continue;
            }
            transpose(above);
            for (size_t row = 0; row < 64; row++) {
                below[row] |= above[row];
            }
            store_square(&bits, down, across, below);
            transpose(below);
            store_square(&bits, across, down, below);
        }
    }
    return SIZE_MAX;
}

SC_DEFINE_TASK(transpose_task, merge_transpose, 1);

/* Checks the room for so many rows, and gives the bytes in each. It is 0 if there is nothing. */
static segcast_status measure_rows(const sc_sight *sight, const void *bits, size_t rows,
                                   size_t *pitch) {
    const size_t words = (sight->targets->count + 63) / 64;
    *pitch = rows > 0 ? words * sizeof(uint64_t) : 0;
    if (*pitch > 0 && !bits) {
        return SEGCAST_NULL_ARGUMENT;
    }
    return *pitch > 0 && *pitch > SIZE_MAX / rows ? SEGCAST_TOO_MANY : SEGCAST_OK;
}

segcast_status sc_sight_matrix(sc_sight *sight, uint64_t *bits) {
    matrix out = {(unsigned char *)bits, sight->observers->count, 0, 0};
    SC_TRY(measure_rows(sight, bits, out.rows, &out.pitch));
    if (out.pitch > 0) {
        memset(bits, 0, out.rows * out.pitch);
        sight->mutual = sc_sight_is_symmetric(sight);
        if (sight->mutual && !sc_sight_is_spread(sight)) {
            out.mirrors_left = out.rows * out.pitch / 64 + 256;
        }
        sc_sight_run(sight, set_bits, &out);
        if (sight->mutual && out.mirrors_left == 0) {
            sc_run(sight->world.options, out.pitch / sizeof *bits, 8, &transpose_task, &out);
        }
    }
    return sc_sight_status(sight);
}

segcast_status segcast_sight_matrix(const segcast_scene *scene, const segcast_agents *observers,
                                    const segcast_agents *targets, uint64_t *bits,
                                    const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_sight_matrix(scene, observers, targets, bits, options));
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return sc_sight_matrix(&sight, bits);
}

segcast_status sc_sight_any(sc_sight *sight, uint64_t *bits) {
    size_t bytes;
    SC_TRY(measure_rows(sight, bits, 1, &bytes));
    if (bytes > 0) {
        memset(bits, 0, sight->world.options->accumulate ? 0 : bytes);
        sight->seen_row = (const unsigned char *)bits;
        sc_sight_run(sight, sc_sight_is_spread(sight) ? set_shared_bits : set_row_bits, bits);
    }
    return sc_sight_status(sight);
}

segcast_status segcast_sight_any(const segcast_scene *scene, const segcast_agents *observers,
                                 const segcast_agents *targets, uint64_t *bits,
                                 const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_sight_any(scene, observers, targets, bits, options));
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return sc_sight_any(&sight, bits);
}
