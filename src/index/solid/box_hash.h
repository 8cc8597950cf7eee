/* A hierarchical spatial hash of boxes. A box is filed at the level whose cells are just larger
 * than it is, under the four cells at most that it meets. The items hold the links, so filing one
 * takes constant time and no memory. */
#ifndef SEGCAST_INDEX_SOLID_BOX_HASH_H
#define SEGCAST_INDEX_SOLID_BOX_HASH_H

#include "base/geometry.h"
#include "base/memory.h"

/* The cells of level 0 are 2^-20 wide, which keeps every cell's number within 64 bits. */
enum { SC_HASH_LEVELS = 64, SC_FINEST_EXPONENT = -20 };

typedef struct sc_boxed {
    sc_box box;
    uint32_t level;
    struct sc_boxed *next[4]; /* by the low bits of its bucket */
} sc_boxed;

typedef struct sc_box_hash {
    sc_boxed **buckets;
    size_t bucket_count; /* a power of two, or 0 */
    uint32_t level_count;
    uint8_t levels[SC_HASH_LEVELS];    /* those that have any item */
    uint32_t in_level[SC_HASH_LEVELS]; /* by level */
} sc_box_hash;

/* Sizes the table for so many items. If memory runs out it is false, and nothing has changed. */
bool sc_box_hash_reserve(sc_box_hash *hash, size_t count, sc_memory *memory);
void sc_box_hash_insert(sc_box_hash *hash, sc_boxed *item);
void sc_box_hash_remove(sc_box_hash *hash, const sc_boxed *item);

static inline uint64_t sc_hash_cell(double position, uint32_t level) {
    const uint64_t bits = (uint64_t)(1023 - SC_FINEST_EXPONENT - (int)level) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    const double cells = position * scale;
    const int64_t whole = (int64_t)cells;
    return (uint64_t)(whole - (cells < (double)whole));
}

/* The low two bits are those of the cell, so that a box's four cells never share a bucket. */
static inline size_t sc_hash_bucket(const sc_box_hash *hash, uint32_t level, uint64_t column,
                                    uint64_t row) {
    const uint64_t mixed =
        ((column >> 1) + (row >> 1) * 0xD6E8FEB86659FD93U + ((uint64_t)level << 24)) *
        0x9E3779B97F4A7C15U;
    return (size_t)((mixed >> 32 << 2 | (column & 1) | (row & 1) << 1) & (hash->bucket_count - 1));
}

/* Finds each item whose closed box holds a point, once. */
typedef struct sc_box_search {
    double x, y;
    uint32_t levels_done, level, link;
    sc_boxed *item;
} sc_box_search;

SC_INLINE sc_boxed *sc_next_boxed(const sc_box_hash *hash, sc_box_search *search) {
    for (;;) {
        while (search->item) {
            sc_boxed *item = search->item;
            search->item = item->next[search->link];
            if ((item->level == search->level) & (search->x >= item->box.low_x) &
                (search->x <= item->box.high_x) & (search->y >= item->box.low_y) &
                (search->y <= item->box.high_y)) {
                return item;
            }
        }
        if (search->levels_done == hash->level_count) {
            return NULL;
        }
        const uint32_t level = search->level = hash->levels[search->levels_done++];
        const size_t bucket = sc_hash_bucket(hash, level, sc_hash_cell(search->x, level),
                                             sc_hash_cell(search->y, level));
        search->link = bucket & 3;
        search->item = hash->buckets[bucket];
    }
}

#endif
