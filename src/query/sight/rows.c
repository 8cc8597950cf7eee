#include "query/sight/rows.h"

sc_rows *sc_rows_take(sc_arena *memory, size_t targets) {
    sc_rows *rows = SC_TAKE(memory, sc_rows);
    rows->rank = sc_take(memory, targets * sizeof *rows->rank);
    rows->agent = sc_take(memory, targets * sizeof *rows->agent);
    rows->bytes = memset(sc_take(memory, SC_ROWS_BYTES), 0, SC_ROWS_BYTES);
    return rows;
}

/* A radix sort of the places, from the lowest byte of their agents up. */
void sc_rank_targets(sc_rows *rows, const sc_target_block *block, size_t crowd, sc_arena memory) {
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
    rows->most = SC_ROWS_BYTES / sc_maxz(rows->pitch, 1);
}

void sc_set_row_bits(void *rows, const sc_pair *pairs, size_t count) {
    const sc_rows to = *(const sc_rows *)rows;
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = pairs[i].observer >> SC_RANK_BITS,
                       rank = pairs[i].observer % (1U << SC_RANK_BITS);
        to.bytes[row * to.pitch + sc_byte_of_bit(rank)] |= (unsigned char)(1U << rank % 8);
    }
}

void sc_deliver_rows(sc_rows *rows, const sc_sight *sight, const uint32_t *observers, size_t count,
                     sc_arena memory) {
    uint32_t *list = sc_take(&memory, (SC_BLOCK_TARGETS + SC_PAD) * sizeof *list);
    for (size_t i = 0; i < count; i++) {
        const size_t found = sc_sight_family[sight->world.backend]->list_bits(
            rows->bytes + i * rows->pitch, rows->pitch / sizeof(uint64_t), rows->agent, list);
        if (found > 0) {
            sight->run_sink(sight->context, observers[i], list, found);
        }
    }
    memset(rows->bytes, 0, count * rows->pitch);
}
