/* Puts numbers in order and drops repeats, in time that follows their count: a bitmap, with levels
 * above it in which each bit says that a byte of the level below is not zero. */
#ifndef SEGCAST_KERNEL_NEAR_BITMAP_H
#define SEGCAST_KERNEL_NEAR_BITMAP_H

#include "kernel/near/search.h"

enum {
    NEAR_BITS = 1 << 18, /* the most */
    NEAR_LEVELS = 4,
    NEAR_RUN = NEAR_STAGED / 8 /* bytes that are read out at a time */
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

/* Overwrites the numbers, of which there are at most NEAR_STAGED, and a vector after them. */
static void near_set_bits(near_bitmap *map, uint32_t *numbers, size_t count) {
    enum { GROUP = 4 }; /* numbers that are loaded before any store; see lists.h */
    for (size_t level = 0; level <= map->top && count > 0; level++) {
        uint8_t *bytes = map->level[level];
        uint32_t old[NEAR_STAGED];
        stored_lane_mask fresh[NEAR_STAGED / V_LANES];
        near_pad(numbers, count);
        for (size_t i = 0; i < (count + V_LANES - 1) / V_LANES * V_LANES; i += GROUP) {
            uint32_t group[GROUP];
            SC_UNROLL
            for (size_t k = 0; k < GROUP; k++) {
                group[k] = numbers[i + k];
            }
            SC_UNROLL
            for (size_t k = 0; k < GROUP; k++) {
                uint32_t byte = bytes[group[k] / 8];
                bytes[group[k] / 8] = (uint8_t)(byte | 1U << group[k] % 8);
                old[i + k] = byte;
            }
        }
        for (size_t i = 0; i < count; i += V_LANES) {
            fresh[i / V_LANES] = (stored_lane_mask)vm_bits(vi_eq(vi_load(old + i), vi_splat(0)));
            vi_store(numbers + i, vi_shr(vi_load(numbers + i), 3));
        }
        count = near_compact(numbers, numbers, fresh, count);
    }
}

/* Reads out and clears the listed bytes of a level, and all that is below them. */
static void near_read_bytes(near_bitmap *map, size_t level, const uint32_t *places, size_t count,
                            near_take_sorted take, void *user) {
    uint8_t *bytes = map->level[level];
    near_stage found;
    for (size_t first = 0; first < count; first += NEAR_RUN) {
        const size_t end = sc_minz(first + NEAR_RUN, count);
        size_t staged = 0;
        for (size_t i = first; i < end; i++) {
            const size_t place = places[i];
            SC_UNROLL
            for (size_t lane = 0; lane < 8; lane += V_LANES, staged += V_LANES) {
                near_stage_vector(&found, staged, vi_counting(place * 8 + lane),
                                  (lane_mask)bytes[place] >> lane & V_ALL);
            }
        }
        for (size_t i = first; i < end; i++) {
            bytes[places[i]] = 0;
        }
        const size_t size = near_compact_stage(&found, staged);
        if (level == 0) {
            take(user, found.words, size);
        } else {
            near_read_bytes(map, level - 1, found.words, size, take, user);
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
