#include "query/sight/rows.h"

enum { DELIVERED_WORDS = 2048 };

sc_bit_rows *sc_rows_take(sc_arena *memory, size_t targets) {
    sc_bit_rows *rows = SC_TAKE(memory, sc_bit_rows);
    rows->rank = sc_take(memory, targets * sizeof *rows->rank);
    rows->agent = sc_take(memory, targets * sizeof *rows->agent);
    rows->bytes = memset(sc_take(memory, SC_ROWS_BYTES), 0, SC_ROWS_BYTES);
    memset(rows->is_used, 0, sizeof rows->is_used);
    return rows;
}

/* A radix sort of the places, from the lowest byte of their agents up. */
void sc_rank_targets(sc_bit_rows *rows, const sc_target_block *block, size_t crowd,
                     sc_arena memory) {
    const size_t count = block->count, words = (count + 63) / 64;
    const uint32_t *agents = block->agent;
    uint16_t *order = sc_take(&memory, count * sizeof *order),
             *spare = sc_take(&memory, count * sizeof *spare);
    for (size_t place = 0; place < count; place++) {
        order[place] = (uint16_t)place;
    }
    for (unsigned shift = 0; shift < 32 && (crowd - 1) >> shift != 0; shift += 8) {
        uint16_t next[257] = {0}, *sorted = spare;
        for (size_t place = 0; place < count; place++) {
            next[(agents[place] >> shift & UINT8_MAX) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            next[digit] = (uint16_t)(next[digit] + next[digit - 1]);
        }
        for (size_t i = 0; i < count; i++) {
            sorted[next[agents[order[i]] >> shift & UINT8_MAX]++] = order[i];
        }
        spare = order;
        order = sorted;
    }
    for (size_t rank = 0; rank < count; rank++) {
        rows->rank[order[rank]] = (uint32_t)rank;
        rows->agent[rank] = agents[order[rank]];
    }
    memset(rows->agent + count, 0, (words * 64 - count) * sizeof *rows->agent);
    rows->pitch = words * sizeof(uint64_t);
    rows->most = SC_ROWS_BYTES / sc_maxz(rows->pitch, 1) / SC_NEIGHBORS * SC_NEIGHBORS;
}

void sc_set_row_bits(void *rows, const sc_pair *pairs, size_t count) {
    sc_bit_rows *to = rows;
    unsigned char *bytes = to->bytes;
    const size_t pitch = to->pitch;
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = pairs[i].observer >> SC_RANK_BITS,
                       rank = pairs[i].observer % (1U << SC_RANK_BITS);
        bytes[row * pitch + sc_byte_of_bit(rank)] |= (unsigned char)(1U << rank % 8);
        to->is_used[row] = true;
    }
}

void sc_deliver_rows(sc_bit_rows *rows, const sc_sight *sight, const uint32_t *observers,
                     size_t count, sc_arena memory) {
    uint32_t *runs = sc_take(&memory, (SC_BLOCK_TARGETS + SC_RUN_HEAD + SC_PAD + DELIVERED_WORDS) *
                                          sizeof *runs);
    size_t words = 0;
    for (size_t i = 0; i < count; i++) {
        if (!rows->is_used[i]) {
            continue;
        }
        unsigned char *row = rows->bytes + i * rows->pitch;
        const size_t found = sc_sight_family[sight->world.backend]->list_bits(
            row, rows->pitch / sizeof(uint64_t), rows->agent, runs + words + SC_RUN_HEAD);
        memset(row, 0, rows->pitch);
        rows->is_used[i] = false;
        runs[words] = observers[i];
        runs[words + 1] = (uint32_t)found;
        words += SC_RUN_HEAD + found;
        if (words >= DELIVERED_WORDS) {
            sight->run_sink(sight->context, runs, words);
            words = 0;
        }
    }
    sight->run_sink(sight->context, runs, words);
}
