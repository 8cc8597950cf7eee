/* Sight as bits: the matrix, and its rows merged into one. */
#include "sight/sight.h"

typedef struct matrix {
    unsigned char *words;
    size_t pitch; /* words from one observer's row to the next's */
} matrix;

SC_INLINE unsigned char *word_of(matrix bits, sc_pair pair) {
    return bits.words + (pair.observer * bits.pitch + pair.target / 64) * sizeof(uint64_t);
}

SC_INLINE void set_bit(unsigned char *at, uint32_t target) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    word |= (uint64_t)1 << target % 64;
    memcpy(at, &word, sizeof word);
}

/* A batch's addresses are found before any is written, so that their cache misses overlap. */
static void set_bits(void *context, const sc_pair *pairs, size_t count) {
    enum { BATCH = 8 };
    const matrix bits = *(const matrix *)context;
    for (; count >= BATCH; count -= BATCH, pairs += BATCH) {
        unsigned char *words[BATCH];
        SC_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            words[i] = word_of(bits, pairs[i]);
        }
        SC_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            set_bit(words[i], pairs[i].target);
        }
    }
    for (size_t i = 0; i < count; i++) {
        set_bit(word_of(bits, pairs[i]), pairs[i].target);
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
        matrix out = {bits, sight->seen_row ? 0 : words};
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
    sight.seen_row = (const unsigned char *)bits;
    return run(&sight, bits, 1);
}
