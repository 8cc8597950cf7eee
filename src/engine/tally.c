#include "engine/tally.h"

#include "base/sort.h"

SC_DEFINE_SORT(sort_row, uint64_t, int, SC_IS_LESS);

void sc_tally_reset(sc_tally *tally, size_t rays) {
    tally->row = SC_TALLY_ROW;
    tally->after = 0;
    memset(tally->count, 0, rays * sizeof *tally->count);
    memset(tally->seen, 0, rays * sizeof *tally->seen);
    memset(tally->limit, 0xFF, rays * sizeof *tally->limit);
}

void sc_tally_resume(sc_tally *tally, uint64_t after) {
    sc_tally_reset(tally, 1);
    tally->row = SC_TALLY_KEYS;
    tally->after = after;
    tally->seen[0] = UINT64_MAX;
}

void sc_tally_sort(sc_tally *tally, size_t slot) {
    uint64_t *keys = tally->keys + slot * tally->row;
    const size_t count = tally->count[slot];
    sort_row(SC_AS_COLUMN(keys), count, 0);
    size_t kept = count > 0;
    for (size_t i = 1; i < count; i++) {
        keys[kept] = keys[i];
        kept += keys[i] != keys[kept - 1];
    }
    tally->count[slot] = (uint32_t)kept;
}

/* A short row never holds a copy. A long one loses them when it is sorted. */
void sc_tally_add_with_care(sc_tally *tally, size_t slot, uint64_t key) {
    uint64_t *keys = tally->keys + slot * tally->row;
    for (size_t i = tally->row == SC_TALLY_ROW ? tally->count[slot] : 0; i > 0; i--) {
        if (keys[i - 1] == key) {
            return;
        }
    }
    if (tally->count[slot] == tally->row) {
        sc_tally_sort(tally, slot);
        if (tally->count[slot] > tally->row / 2) {
            tally->count[slot] = (uint32_t)tally->row / 2;
            tally->limit[slot] = keys[tally->count[slot] - 1];
            tally->seen[slot] = UINT64_MAX;
        }
    }
    if (key > tally->after && key < tally->limit[slot]) {
        keys[tally->count[slot]++] = key;
    }
}
