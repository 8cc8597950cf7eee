/* Sight as bits: the matrix, and its rows merged into one. */
#include "sight/sight.h"

typedef struct matrix {
    unsigned char *words;
    size_t pitch; /* words from one observer's row to the next's */
} matrix;

static void set_bits(void *context, const sc_pair *pairs, size_t count) {
    const matrix bits = *(const matrix *)context;
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        unsigned char *at =
            bits.words + (pairs[i].observer * bits.pitch + pairs[i].target / 64) * sizeof word;
        memcpy(&word, at, sizeof word);
        word |= (uint64_t)1 << pairs[i].target % 64;
        memcpy(at, &word, sizeof word);
    }
}

static segcast_status run(sc_sight *sight, void *bits, size_t rows) {
    size_t words = (sight->targets->count + 63) / 64;
    if (rows > 0 && words > 0) {
        if (!bits) {
            return SEGCAST_NULL_ARGUMENT;
        }
        if (words > SIZE_MAX / sizeof(uint64_t) / rows) {
            return SEGCAST_TOO_MANY;
        }
        memset(bits, 0, rows * words * sizeof(uint64_t));
        matrix out = {bits, sight->until_seen ? 0 : words};
        sc_sight_run(sight, set_bits, &out);
    }
    return sc_sight_status(sight);
}

segcast_status segcast_sight_matrix(const segcast_scene *scene, const segcast_agents *observers,
                                    const segcast_agents *targets, uint64_t *bits,
                                    const segcast_query_options *options) {
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return run(&sight, bits, observers->count);
}

segcast_status segcast_sight_any(const segcast_scene *scene, const segcast_agents *observers,
                                 const segcast_agents *targets, uint64_t *bits,
                                 const segcast_query_options *options) {
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    sight.until_seen = true;
    return run(&sight, bits, 1);
}
