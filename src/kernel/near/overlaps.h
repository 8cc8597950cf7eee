/* All segments within each probe's radius. Probes with few candidates are searched together, and
 * their pairs sorted by counting; the others are taken alone. */
#ifndef SEGCAST_KERNEL_NEAR_OVERLAPS_H
#define SEGCAST_KERNEL_NEAR_OVERLAPS_H

#include "kernel/near/alone.h"
#include "kernel/near/cull.h"

enum { NEAR_FEW = 64 }; /* pairs of one probe that are sorted by comparing each with each */

typedef struct near_lister {
    near_search search; /* first, so that a pointer to it is one to this */
    near_strip strip;
    bool overflowed;
    /* By slot: its pairs, with more than NEAR_FEW if it is taken alone; and where they start. */
    uint32_t tally[SC_PROBE_ROOM], start[SC_PROBE_ROOM];
    near_pairs sorted;
    near_alone alone;
} near_lister;

_Static_assert(sizeof(near_lister) <= SC_OVERLAPS_BYTES, "the arena is too small");

static void near_overflow(near_search *search) {
    ((near_lister *)search)->overflowed = true;
}

static void near_set_apart(near_search *search, const sc_set *set, const sc_grid *grid,
                           uint32_t slot) {
    (void)set, (void)grid;
    ((near_lister *)search)->tally[slot] = NEAR_FEW + 1;
}

/* Pairs the slots from `first` up to `end`. Returns whether all pairs fitted. */
static bool near_pair_range(near_lister *lister, size_t first, size_t end) {
    near_search *search = &lister->search;
    size_t count = 0;
    for (size_t slot = first; slot < end; slot += V_LANES) {
        vm bad = vf_lt(vf_load(search->wave->radius + slot), vf_splat(0));
        vi_store(lister->tally + slot, vi_only(bad, vi_splat(NEAR_FEW + 1)));
        count =
            vi_append(search->slots, count, vi_counting(slot), v_live(end - slot) & ~vm_bits(bad));
    }
    lister->overflowed = false;
    search->pairs.count = 0;
    if (count > 0) {
        near_search_indexes(search, count);
        near_search_flat(search, count);
    }
    return !lister->overflowed;
}

/* Groups the pairs' numbers by slot, in `sorted`, and drops those of probes that are taken alone.
 * Returns how many are left. */
static size_t near_group_pairs(near_lister *lister, size_t first, size_t end, size_t count) {
    const near_pairs *pairs = &lister->search.pairs;
    near_pairs *sorted = &lister->sorted;
    for (size_t i = 0; i < count; i++) {
        lister->tally[pairs->slot[i]]++;
    }
    uint32_t total = 0;
    for (size_t slot = first; slot < end; slot++) {
        total += lister->tally[slot] <= NEAR_FEW ? lister->tally[slot] : 0;
        lister->start[slot] = total;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = pairs->slot[i];
        if (lister->tally[slot] <= NEAR_FEW) {
            uint32_t at = --lister->start[slot];
            sorted->slot[at] = slot;
            sorted->number[at] = pairs->number[i];
        }
    }
    return total;
}

/* Puts each group in order, with no repeats. A number's place is the count of lower ones, so a
 * repeat takes the same place again and leaves a hole, which is then closed. */
static void near_sort_groups(near_lister *lister, size_t count) {
    near_pairs *sorted = &lister->sorted;
    uint32_t *placed = lister->search.pairs.number;
    sorted->count = 0;
    if (count == 0) {
        return;
    }
    near_pad(sorted->slot, count);
    near_pad(sorted->number, count);
    memset(placed, 0xFF, (count + V_LANES) * sizeof *placed);
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = sorted->slot[i], number = sorted->number[i];
        const size_t start = lister->start[slot], size = lister->tally[slot];
        size_t place = start, at = 0;
        do {
            vm lower = vi_gt(vi_splat(number), vi_load(sorted->number + start + at));
            place += v_count(vm_bits(lower) & ((1U << sc_minz(size - at, V_LANES)) - 1));
            at += V_LANES;
        } while (at < size);
        placed[place] = number;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi numbers = vi_load(placed + i);
        lane_mask filled = vm_bits(vi_gt(numbers, vi_splat(SEGCAST_NONE)));
        vi_append(sorted->slot, kept, vi_load(sorted->slot + i), filled);
        kept = vi_append(sorted->number, kept, numbers, filled);
    }
    near_pad(sorted->slot, kept);
    near_pad(sorted->number, kept);
    sorted->count = kept;
}

/* Lists the sorted pairs, with the probes that are taken alone in their places between them. */
static void near_list_range(near_lister *lister, size_t first, size_t end, sc_neighbor_rows *rows) {
    const near_search *search = &lister->search;
    const near_pairs *sorted = &lister->sorted;
    size_t listed = 0;
    for (size_t slot = first; slot < end; slot++) {
        if (lister->tally[slot] <= NEAR_FEW) {
            continue;
        }
        size_t before = listed;
        while (before < sorted->count && sorted->slot[before] < slot) {
            before++;
        }
        near_list_pairs(search, sorted->slot + listed, sorted->number + listed, before - listed,
                        rows);
        listed = before;
        if (search->wave->radius[slot] < 0) {
            sc_append_row(rows, slot, sc_invalid_neighbor());
        } else {
            near_list_alone(&lister->alone, (uint32_t)slot);
        }
    }
    near_list_pairs(search, sorted->slot + listed, sorted->number + listed, sorted->count - listed,
                    rows);
}

static void near_overlaps(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                          sc_arena memory) {
    near_lister *lister = SC_TAKE(&memory, near_lister);
    near_search *search = &lister->search;
    search->world = world, search->wave = wave, search->strip = &lister->strip;
    search->drain = near_overflow, search->take_wide = near_set_apart;
    search->searched = NULL;
    search->widest = NEAR_WIDEST / 2;
    lister->alone.search = search, lister->alone.rows = rows, lister->alone.open = false;
    for (size_t slot = 0; slot < wave->count; slot += V_LANES) {
        near_aim(search, slot, vf_load(wave->radius + slot));
    }
    /* When pairs do not fit, half as many probes try again. */
    for (size_t first = 0, size = wave->count; first < wave->count;) {
        const size_t end = sc_minz(first + size, wave->count);
        near_pairs *pairs = &search->pairs;
        if (!near_pair_range(lister, first, end)) {
            if (size > 1) {
                size = (size + 1) / 2;
                continue;
            }
            lister->tally[first] = NEAR_FEW + 1;
        }
        const size_t paired = pairs->count;
        size_t count = near_mask_filter(search, pairs->slot, pairs->number, paired);
        near_sort_groups(lister, near_group_pairs(lister, first, end, count));
        near_list_range(lister, first, end, rows);
        size *= !lister->overflowed && paired < NEAR_PAIRS / 4 && size < SC_PROBES ? 2 : 1;
        first = end;
    }
}

#endif
