/* Sight as bits: the matrix, and its rows merged into one. */
#include "sight/sight.h"

typedef struct matrix {
    unsigned char *bytes;
    size_t rows, pitch; /* bytes from one observer's row to the next's */
    /* A mutual pair's other bit is set at once, until that has been done this many more times. Then
     * it is quicker to merge the matrix with its transpose at the end. */
    size_t mirrors_left;
    sc_sight *sight;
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
        bits.sight->rows = shared->mirrors_left == 0 ? bits.bytes : NULL;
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
    matrix out = {(unsigned char *)bits, sight->observers->count, 0, 0, sight};
    SC_TRY(measure_rows(sight, bits, out.rows, &out.pitch));
    if (out.pitch > 0) {
        memset(bits, 0, out.rows * out.pitch);
        sight->mutual = sc_sight_is_symmetric(sight);
        if (sight->mutual && !sc_sight_is_spread(sight)) {
            out.mirrors_left = out.rows * out.pitch / 256 + 256;
        }
        sight->rows = out.mirrors_left == 0 ? out.bytes : NULL;
        sight->pitch = out.pitch;
        sc_sight_run(sight, set_bits, &out);
        if (sight->mutual && out.mirrors_left == 0) {
            sc_merge_transpose(sight->world.options, out.bytes, out.rows);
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
