/* The overlaps of one probe, however many. Candidates are put in order by the bitmap, which takes
 * one window of ranks at a time. */
#ifndef SEGCAST_KERNEL_NEAR_ALONE_H
#define SEGCAST_KERNEL_NEAR_ALONE_H

#include "kernel/near/bitmap.h"
#include "kernel/near/rows.h"
#include "kernel/near/wide.h"

typedef struct near_alone {
    near_search *search; /* whose pairs hold the candidates that are in order */
    sc_neighbor_rows *rows;
    uint32_t slot;
    uint32_t window, next_window; /* its first rank; the lowest that has been met beyond it */
    uint64_t offered;             /* members, repeats included */
    float error;                  /* the most that the round formula has in any grid */
    bool open;                    /* whether the bitmap is */
    near_bitmap bitmap;
} near_alone;

static void near_mark_members(void *user, const sc_set *set, uint32_t *members, size_t count) {
    near_alone *alone = user;
    const sc_world *world = alone->search->world;
    const uint32_t first = set == &world->scene->chunks ? world->count : set->first;
    alone->offered += count;
    if (sc_rank_count(world) <= NEAR_BITS) {
        for (size_t i = 0; first != 0 && i < count; i++) {
            members[i] += first;
        }
        near_set_bits(&alone->bitmap, members, count);
        return;
    }
    const uint32_t window = alone->window;
    uint32_t next = alone->next_window;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t rank = members[i] + first;
        next = rank >= window + NEAR_BITS && rank < next ? rank : next;
        members[kept] = rank - window;
        kept += rank - window < NEAR_BITS;
    }
    alone->next_window = next;
    near_set_bits(&alone->bitmap, members, kept);
}

static bool near_mark_grid(void *user, const sc_set *set, const sc_grid *grid) {
    near_alone *alone = user;
    near_scan_grid(set, grid, alone->search->circle[alone->slot], near_mark_members, alone);
    return true;
}

static void near_mark_window(near_alone *alone) {
    const sc_world *world = alone->search->world;
    const sc_line circle = alone->search->circle[alone->slot];
    sc_box box = sc_box_around((sc_box){circle.ax, circle.ay, circle.ax, circle.ay},
                               circle.bx + alone->error);
    sc_gather_grids(world, &(sc_region){box, SC_IN_ALL, alone->search->wave->mask[alone->slot]},
                    near_mark_grid, alone);
    const sc_set flat = {0}; /* A flat segment's rank is its number. */
    uint32_t numbers[NEAR_STAGED + V_LANES];
    for (uint32_t number = near_first_flat(world); number < world->count;) {
        size_t count = 0;
        while (count < NEAR_STAGED && number < world->count) {
            numbers[count++] = number++;
        }
        near_mark_members(alone, &flat, numbers, count);
    }
}

/* Lists the candidates that have been collected. */
static void near_list_collected(near_alone *alone) {
    near_pairs *pairs = &alone->search->pairs;
    size_t count = near_mask_filter(alone->search, pairs->slot, pairs->number, pairs->count);
    pairs->count = 0;
    if (count > 0) {
        near_pad(pairs->slot, count);
        near_pad(pairs->number, count);
        near_list_pairs(alone->search, pairs->slot, pairs->number, count, alone->rows);
    }
}

static void near_collect_ranks(void *user, uint32_t *ranks, size_t count) {
    near_alone *alone = user;
    near_pairs *pairs = &alone->search->pairs;
    const uint32_t before_chunks = alone->search->world->count;
    const vi slot = vi_splat(alone->slot), window = vi_splat(alone->window);
    if (pairs->count + count > NEAR_PAIRS) {
        near_list_collected(alone);
    }
    for (size_t i = 0; i < count; i += V_LANES) { /* As sc_number_of_rank. */
        vi rank = vi_add(vi_load(ranks + i), window);
        vi skipped = vi_unless(vi_gt(vi_splat(before_chunks), rank),
                               vi_splat(SEGCAST_FIRST_CHUNK_SEGMENT - before_chunks));
        vi_store(pairs->slot + pairs->count + i, slot);
        vi_store(pairs->number + pairs->count + i, vi_add(rank, skipped));
    }
    pairs->count += count;
}

/* Collects every segment from the window on, but for the unused places of chunks. */
static void near_collect_rest(near_alone *alone) {
    const sc_world *world = alone->search->world;
    const uint32_t end = sc_rank_count(world);
    uint32_t ranks[NEAR_STAGED] = {0};
    for (uint32_t rank = alone->window; rank < end;) {
        size_t count = 0;
        for (; count < NEAR_STAGED && rank < end; rank++) {
            ranks[count] = rank - alone->window;
            count +=
                rank < world->count || !(world->scene->chunks.flags[rank - world->count] & SC_OFF);
        }
        near_collect_ranks(alone, ranks, count);
    }
}

static void near_open_alone(near_alone *alone) {
    const sc_world *world = alone->search->world;
    near_open_bitmap(&alone->bitmap, sc_minz(sc_rank_count(world), NEAR_BITS));
    alone->error = 0;
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_bvh *bvh = &world->scene->indexes[i].bvh;
        float size = bvh->count > 0 ? sc_box_magnitude(bvh->nodes[0].grid.frame.box) : 0;
        alone->error = sc_maxf(alone->error, size * NEAR_ERROR);
    }
    alone->open = true;
}

/* Each window costs a search. Where those would cost more than to measure every segment that is
 * left, that is done instead. */
static void near_list_alone(near_alone *alone, uint32_t slot) {
    const uint32_t ranks = sc_rank_count(alone->search->world);
    if (!alone->open) {
        near_open_alone(alone);
    }
    alone->slot = slot;
    alone->offered = 0;
    alone->search->pairs.count = 0;
    for (alone->window = 0; alone->window < ranks; alone->window = alone->next_window) {
        if (alone->offered > ranks - alone->window) {
            near_collect_rest(alone);
            break;
        }
        alone->next_window = ranks;
        near_mark_window(alone);
        near_read_bits(&alone->bitmap, near_collect_ranks, alone);
    }
    near_list_collected(alone);
}

#endif
