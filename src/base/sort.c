#include "base/sort.h"

SC_DEFINE_SORT(sort_few_keys, uint64_t, int, SC_IS_LESS);

static void sort_by_byte(const uint64_t *from, uint64_t *to, size_t count, unsigned shift) {
    uint32_t next[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        next[from[i] >> shift & UINT8_MAX]++;
    }
    for (uint32_t byte = 0, total = 0; byte <= UINT8_MAX; byte++) {
        const uint32_t own = next[byte];
        next[byte] = total;
        total += own;
    }
    for (size_t i = 0; i < count; i++) {
        to[next[from[i] >> shift & UINT8_MAX]++] = from[i];
    }
}

/* Least significant byte first, passing over those in which all the keys agree. */
void sc_sort_keys(uint64_t *keys, uint64_t *spare, size_t count) {
    enum { FEW = 48 };
    if (count <= FEW) {
        sort_few_keys(SC_AS_COLUMN(keys), count, 0);
        return;
    }
    uint64_t differing = 0, *from = keys, *to = spare;
    for (size_t i = 0; i < count; i++) {
        differing |= keys[i] ^ keys[0];
    }
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (differing >> shift & UINT8_MAX) {
            sort_by_byte(from, to, count, shift);
            to = from;
            from = from == keys ? spare : keys;
        }
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}
