/* Sorting the ends of segments, so that each is a short walk from the one before. */
#include "index/mesh/steps.h"

enum { SHORT_RUN = 16, DIGITS = 256, ROUNDS = 8 };

bool sc_push_ends(sc_mesher *mesher, size_t which, sc_line line, uint32_t segment) {
    if (!sc_array_reserve(mesher, which, 2, sizeof(sc_end))) {
        return false;
    }
    sc_array *array = &mesher->arrays[which];
    sc_end *ends = array->items;
    ends[array->count++] = (sc_end){sc_line_start(line), segment, 0};
    ends[array->count++] = (sc_end){sc_line_end(line), segment, 0};
    return true;
}

static void insertion_sort(sc_end *ends, size_t count) {
    for (size_t i = 1; i < count; i++) {
        sc_end end = ends[i];
        size_t to = i;
        for (; to > 0 && (ends[to - 1].at.x > end.at.x ||
                          (ends[to - 1].at.x == end.at.x && ends[to - 1].at.y > end.at.y));
             to--) {
            ends[to] = ends[to - 1];
        }
        ends[to] = end;
    }
}

/* Interleaves the bits of two numbers below 2^16. */
static uint32_t morton_code(uint32_t x, uint32_t y) {
    uint64_t both = x | (uint64_t)y << 32;
    both = (both | both << 8) & 0x00FF00FF00FF00FFU;
    both = (both | both << 4) & 0x0F0F0F0F0F0F0F0FU;
    both = (both | both << 2) & 0x3333333333333333U;
    both = (both | both << 1) & 0x5555555555555555U;
    return (uint32_t)(both | both >> 31);
}

/* Gives keys of `bits` bits in the ends' bounding square. Returns false if that is a point. */
static bool assign_keys(sc_end *ends, size_t count, uint32_t bits) {
    sc_box box = sc_empty_box();
    for (size_t i = 0; i < count; i++) {
        box = sc_box_union(box, (sc_box){ends[i].at.x, ends[i].at.y, ends[i].at.x, ends[i].at.y});
    }
    double side = sc_maxd((double)box.high_x - box.low_x, (double)box.high_y - box.low_y);
    if (side == 0) {
        return false;
    }
    double scale = ((1U << bits / 2) - 0.5) / side;
    for (size_t i = 0; i < count; i++) {
        ends[i].key = morton_code((uint32_t)(((double)ends[i].at.x - box.low_x) * scale),
                                  (uint32_t)(((double)ends[i].at.y - box.low_y) * scale));
    }
    return true;
}

/* Not inlined, so that the counters stay out of the recursion's frames. */
static SC_NOINLINE void radix_sort(sc_end *ends, sc_end *room, size_t count, uint32_t bits) {
    sc_end *from = ends, *to = room;
    for (uint32_t shift = 0; shift < bits; shift += 8) {
        uint32_t places[DIGITS] = {0}, total = 0;
        for (size_t i = 0; i < count; i++) {
            places[from[i].key >> shift & (DIGITS - 1)]++;
        }
        for (size_t digit = 0; digit < DIGITS; digit++) {
            uint32_t here = places[digit];
            places[digit] = total;
            total += here;
        }
        for (size_t i = 0; i < count; i++) {
            to[places[from[i].key >> shift & (DIGITS - 1)]++] = from[i];
        }
        sc_end *filled = to;
        to = from;
        from = filled;
    }
    if (from != ends) {
        memcpy(ends, from, count * sizeof *ends);
    }
}

/* Ends that share a key are sorted again in their own square. That is at least 255 times smaller,
 * so the range of floats allows 25 levels. */
static void sort(sc_end *ends, sc_end *room, size_t count) {
    if (count <= SHORT_RUN) {
        insertion_sort(ends, count);
        return;
    }
    uint32_t bits = count <= 16384 ? 16 : 24;
    if (!assign_keys(ends, count, bits)) {
        return;
    }
    radix_sort(ends, room, count, bits);
    for (size_t first = 0, stop = 0; first < count; first = stop) {
        while (stop < count && ends[stop].key == ends[first].key) {
            stop++;
        }
        if (stop - first > 2) {
            sort(ends + first, room, stop - first);
        }
    }
}

bool sc_sort_ends(sc_mesher *mesher, size_t which) {
    size_t count = mesher->arrays[which].count;
    if (!sc_array_reserve(mesher, SC_SORT_ROOM, count, sizeof(sc_end))) {
        return false;
    }
    sort(mesher->arrays[which].items, mesher->arrays[SC_SORT_ROOM].items, count);
    return true;
}

bool sc_order_in_rounds(sc_mesher *mesher, size_t which, size_t *distinct) {
    sc_end *ends = mesher->arrays[which].items;
    size_t count = mesher->arrays[which].count, places[ROUNDS + 1] = {0}, total = 0;
    if (!sc_array_reserve(mesher, SC_SORT_ROOM, count, sizeof *ends)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t zeros = sc_lowest_bit(sc_hash_point(ends[i].at) | 1U << 3 * (ROUNDS - 1));
        ends[i].key = sc_end_repeats(ends, i) ? ROUNDS : ROUNDS - 1 - zeros / 3;
        places[ends[i].key]++;
    }
    for (size_t round = 0; round <= ROUNDS; round++) {
        size_t here = places[round];
        places[round] = total;
        total += here;
    }
    *distinct = places[ROUNDS];
    sc_end *order = mesher->arrays[SC_SORT_ROOM].items;
    for (size_t i = 0; i < count; i++) {
        order[places[ends[i].key]++] = ends[i];
    }
    return true;
}
