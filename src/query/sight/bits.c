/* Sight as bits: the matrix, and its rows merged into one. */
#include "query/sight/sight.h"

static inline void set_bit(const sc_bit_matrix *bits, uint32_t row, uint32_t column) {
    bits->bytes[row * bits->pitch + sc_byte_of_bit(column)] |= (unsigned char)(1U << column % 8);
}

static void set_bits(void *matrix, const sc_pair *pairs, size_t count) {
    sc_bit_matrix *shared = matrix;
    const sc_bit_matrix bits = *shared;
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
    const sc_bit_matrix bits = {.bytes = row};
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

void sc_sight_fill_matrix(sc_sight *sight, void *bits, size_t pitch) {
    const size_t rows = sight->observers->count;
    sc_bit_matrix out = {.bytes = bits, .pitch = pitch};
    if (rows == 0 || pitch == 0) {
        return;
    }
    memset(bits, 0, rows * pitch);
    sight->mutual = sc_sight_is_symmetric(sight);
    if (sight->mutual && !sc_sight_is_spread(sight)) {
        out.mirrors_left = rows * pitch / 32 + 4096;
    }
    sight->matrix = &out;
    sc_sight_run(sight, set_bits, &out);
    sight->matrix = NULL;
    if (sight->mutual && out.mirrors_left == 0) {
        sc_merge_transpose(sight, bits, rows);
    }
}

segcast_status sc_sight_matrix(sc_sight *sight, uint64_t *bits) {
    if (sight->world.options->accumulate) {
        return SEGCAST_BAD_OPTION;
    }
    size_t pitch;
    SC_TRY(measure_rows(sight, bits, sight->observers->count, &pitch));
    SC_TRY(sc_sight_begin(sight, 0));
    sc_sight_fill_matrix(sight, bits, pitch);
    return sc_sight_end(sight);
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
    SC_TRY(sc_sight_begin(sight, 0));
    if (bytes > 0) {
        memset(bits, 0, sight->world.options->accumulate ? 0 : bytes);
        sight->seen_row = (const unsigned char *)bits;
        sc_sight_run(sight, sc_sight_is_spread(sight) ? set_shared_bits : set_row_bits, bits);
    }
    return sc_sight_end(sight);
}

segcast_status segcast_sight_any(const segcast_scene *scene, const segcast_agents *observers,
                                 const segcast_agents *targets, uint64_t *bits,
                                 const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_sight_any(scene, observers, targets, bits, options));
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return sc_sight_any(&sight, bits);
}
