/* Puts numbers in order and drops repeats, in time that follows their count: a bitmap, with levels
 * above it in which each bit says that a byte of the level below is not zero. */
#ifndef SEGCAST_KERNEL_NEAR_BITMAP_H
#define SEGCAST_KERNEL_NEAR_BITMAP_H

#include "kernel/near/search.h"

enum {
    NEAR_BITS = 1 << 18, /* the most */
    NEAR_LEVELS = 4,
    NEAR_RUN = 32 /* bytes that are read out at a time */
};

typedef struct near_bitmap {
    size_t top, top_size; /* the highest level in use, and its bytes */
    uint8_t *level[NEAR_LEVELS];
    uint8_t bytes[NEAR_BITS / 7];
} near_bitmap;

/* Takes numbers in rising order. It may overwrite them, and a vector after them. */
typedef void (*near_take_sorted)(void *user, uint32_t *numbers, size_t count);

/* For numbers below `size`. */
static void near_open_bitmap(near_bitmap *map, size_t size) {
    size_t used = 0;
    for (map->top = 0;; map->top++) {
        size = (size + 7) / 8;
        map->level[map->top] = map->bytes + used;
        used += size;
        if (size <= NEAR_RUN || map->top == NEAR_LEVELS - 1) {
            break;
        }
    }
    map->top_size = size;
    memset(map->bytes, 0, used);
}

/* Overwrites the numbers. */
static void near_set_bits(near_bitmap *map, uint32_t *numbers, size_t count) {
    for (size_t level = 0; level <= map->top; level++) {
        uint8_t *bytes = map->level[level];
        size_t fresh = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t number = numbers[i], old = bytes[number / 8];
            bytes[number / 8] = (uint8_t)(old | 1U << number % 8);
            numbers[fresh] = number / 8;
            fresh += old == 0;
        }
        count = fresh;
    }
}

/* Reads out and clears the listed bytes of a level, and all that is below them. */
static void near_read_bytes(near_bitmap *map, size_t level, const uint32_t *places, size_t count,
                            near_take_sorted take, void *user) {
    uint32_t found[NEAR_RUN * 8 + V_LANES];
    uint8_t *bytes = map->level[level];
    for (size_t first = 0; first < count; first += NEAR_RUN) {
        size_t size = 0;
        for (size_t i = first; i < sc_minz(first + NEAR_RUN, count); i++) {
            lane_mask bits = bytes[places[i]];
            bytes[places[i]] = 0;
            SC_UNROLL
            for (size_t lane = 0; lane < 8; lane += V_LANES) {
                size = near_append(found, size, vi_counting((size_t)places[i] * 8 + lane),
                                   bits >> lane & V_ALL);
            }
        }
        if (level == 0) {
            take(user, found, size);
        } else {
            near_read_bytes(map, level - 1, found, size, take, user);
        }
    }
}

/* Leaves the bitmap empty. */
static void near_read_bits(near_bitmap *map, near_take_sorted take, void *user) {
    uint32_t places[NEAR_BITS >> 3 * NEAR_LEVELS];
    for (uint32_t i = 0; i < map->top_size; i++) {
        places[i] = i;
    }
    near_read_bytes(map, map->top, places, map->top_size, take, user);
}

#endif
