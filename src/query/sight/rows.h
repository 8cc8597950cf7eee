/* Lists with no sorting. A block's targets are ranked once by the caller's index. An observer's row
 * then has a bit for each rank, and reading it gives the visible targets in rising order. */
#ifndef SEGCAST_QUERY_SIGHT_ROWS_H
#define SEGCAST_QUERY_SIGHT_ROWS_H

#include "query/sight/sight.h"

enum {
    SC_RANK_BITS = 12, /* a pair's `observer` is its row above its target's rank */
    SC_ROWS_BYTES = 8 * 1024
};

_Static_assert(SC_BLOCK_TARGETS <= 1 << SC_RANK_BITS, "a rank must fit");

typedef struct sc_bit_rows {
    uint32_t *rank;  /* by place */
    uint32_t *agent; /* by rank */
    size_t pitch;    /* in bytes: whole words */
    size_t most;     /* rows that fit */
    unsigned char *bytes;
    bool is_used[SC_OBSERVER_BATCH]; /* by row: it has a bit */
} sc_bit_rows;

#define SC_ROWS_TAKE(targets)                                                                      \
    (SC_ROOM(sizeof(sc_bit_rows)) + 2 * sizeof(uint32_t) * (targets) + SC_ROWS_BYTES)

/* With all its bits clear. */
sc_bit_rows *sc_rows_take(sc_arena *memory, size_t targets);
/* For a block that has just been filled, of a crowd of so many. */
void sc_rank_targets(sc_bit_rows *rows, const sc_target_block *block, size_t crowd,
                     sc_arena memory);
/* A sink for pairs in the form above. */
void sc_set_row_bits(void *rows, const sc_pair *pairs, size_t count);
/* Gives the query's `run_sink` the rows of some observers, and clears them. */
void sc_deliver_rows(sc_bit_rows *rows, const sc_sight *sight, const uint32_t *observers,
                     size_t count, sc_arena memory);

#endif
