/* Each probe's nearest segment. Probes search ever larger circles, until what they have found is
 * no further off than what they have searched. */
#ifndef SEGCAST_KERNEL_NEAR_NEAREST_H
#define SEGCAST_KERNEL_NEAR_NEAREST_H

#include "kernel/near/cull.h"
#include "kernel/near/narrow_phase.h"
#include "kernel/near/wide.h"

typedef struct near_finder {
    near_search search; /* first, so that a pointer to it is one to this */
    near_strip strip;
    uint32_t wide_slot;
    /* By slot: the best so far, its distance as a key, and the reach that has been searched. */
    uint32_t number[SC_PROBE_ROOM], key[SC_PROBE_ROOM];
    float searched[SC_PROBE_ROOM];
} near_finder;

_Static_assert(sizeof(near_finder) <= SC_NEAREST_BYTES, "the arena is too small");

/* Keys are unsigned words in the order of their floats. */
#define NEAR_SIGN 0x80000000U
#define NEAR_INFINITE_KEY 0xFF800000U

SC_INLINE vi near_key_of(vf distance) {
    vi bits = vf_bits_of(distance);
    return vi_xor(bits, vi_or(vi_sar(bits, 31), vi_splat(NEAR_SIGN)));
}

SC_INLINE vf near_distance_of(vi key) {
    return vi_as_float(
        vi_xor(key, vi_or(vi_of_mask(vi_gt(key, vi_splat(UINT32_MAX))), vi_splat(NEAR_SIGN))));
}

/* Most ties are at a corner, and are settled by the segments' starts. */
SC_INLINE bool near_wins_tie(const sc_world *world, uint32_t number, uint32_t other) {
    if (!sc_is_in_chunk(number) || !sc_is_in_chunk(other)) {
        return number < other;
    }
    const sc_line *lines = world->scene->chunks.lines;
    const sc_line a = lines[number - SEGCAST_FIRST_CHUNK_SEGMENT],
                  b = lines[other - SEGCAST_FIRST_CHUNK_SEGMENT];
    if (SC_RARELY((a.ax == b.ax) & (a.ay == b.ay))) {
        return sc_wins_tie(world, number, other);
    }
    return (a.ax < b.ax) | ((a.ax == b.ax) & (a.ay < b.ay));
}

/* Ties go by number, but for those among chunks. */
static void near_offer(near_finder *finder, const uint32_t *slots, const uint32_t *numbers,
                       const uint32_t *keys, size_t count) {
    const sc_world *world = finder->search.world;
    const bool has_chunks = world->scene->chunks.count > 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i];
        const uint64_t old = (uint64_t)finder->key[slot] << 32 | finder->number[slot],
                       next = (uint64_t)keys[i] << 32 | numbers[i];
        uint64_t best = next < old ? next : old;
        if (has_chunks && SC_RARELY((old ^ next) - 1 < UINT32_MAX)) {
            best = near_wins_tie(world, numbers[i], (uint32_t)old) ? next : old;
        }
        finder->key[slot] = (uint32_t)(best >> 32);
        finder->number[slot] = (uint32_t)best;
    }
}

static void near_keep_best(near_search *search) {
    uint32_t *slots = search->pairs.slot, *numbers = search->pairs.number;
    const size_t count = near_mask_filter(search, slots, numbers, search->pairs.count);
    search->pairs.count = 0;
    if (count == 0) {
        return;
    }
    near_pad(slots, count);
    near_pad(numbers, count);
    for (size_t first = 0; first < count; first += NEAR_STAGED) {
        const size_t size = sc_minz(count - first, NEAR_STAGED);
        stored_lane_mask within[NEAR_STAGED / V_LANES];
        float distances[NEAR_STAGED];
        uint32_t keys[NEAR_STAGED];
        near_measure(search, slots + first, numbers + first, size,
                     (near_answers){.within = within, .distance = distances});
        for (size_t i = 0; i < size; i += V_LANES) {
            vi_store(keys + i, vi_or(near_key_of(vf_load(distances + i)),
                                     vi_of_mask(vm_not(vm_of_bits(within[i / V_LANES])))));
        }
        near_offer((near_finder *)search, slots + first, numbers + first, keys, size);
    }
}

static void near_pair_members(void *user, const sc_set *set, uint32_t *members, size_t count) {
    near_finder *finder = user;
    near_pairs *pairs = &finder->search.pairs;
    const size_t at = near_make_room(&finder->search);
    for (size_t i = 0; i < count; i += V_LANES) {
        vi_store(pairs->slot + at + i, vi_splat(finder->wide_slot));
        vi_store(pairs->number + at + i, vi_add(vi_load(members + i), vi_splat(set->first)));
    }
    pairs->count = at + count;
}

static void near_pair_wide(near_search *search, const sc_set *set, const sc_grid *grid,
                           uint32_t slot) {
    near_finder *finder = (near_finder *)search;
    finder->wide_slot = slot;
    near_scan_grid(set, grid, search->circle[slot], near_pair_members, finder);
}

/* Aims each probe at what could still be nearest, up to `step` beyond its distance from `bounds`.
 * Lists those for which that is further than before, and returns how many. */
static size_t near_widen(near_finder *finder, sc_box bounds, float step) {
    near_search *search = &finder->search;
    const sc_probe_wave *wave = search->wave;
    const vf zero = vf_splat(0);
    size_t count = 0;
    for (size_t slot = 0; slot < wave->count; slot += V_LANES) {
        vf x = vf_load(wave->x + slot), y = vf_load(wave->y + slot);
        x = vf_sub(x, vf_min(vf_max(x, vf_splat(bounds.low_x)), vf_splat(bounds.high_x)));
        y = vf_sub(y, vf_min(vf_max(y, vf_splat(bounds.low_y)), vf_splat(bounds.high_y)));
        vf best = vf_max(near_distance_of(vi_load(finder->key + slot)), zero);
        vf limit = vf_min(best, vf_load(wave->radius + slot));
        vf reach = vf_min(limit, vf_add(vf_sqrt(vf_fma(x, x, vf_mul(y, y))), vf_splat(step)));
        lane_mask open = vm_bits(vf_lt(vf_load(finder->searched + slot), limit));
        vf_store(finder->searched + slot, reach);
        near_aim(search, slot, reach);
        count =
            vi_append(search->slots, count, vi_counting(slot), open & v_live(wave->count - slot));
    }
    return count;
}

/* Sets a box round the wanted indexes. Returns the side of a cell in the largest, or 0 if there are
 * none. Only the speed depends on either. */
static float near_survey(const near_search *search, sc_box *bounds) {
    const segcast_scene *scene = search->world->scene;
    uint64_t largest = 0;
    float cell = 0;
    *bounds = sc_empty_box();
    for (uint32_t i = 0; i < scene->index_count; i++) {
        if (near_wants_index(search->wave, &scene->indexes[i])) {
            const sc_bvh *bvh = &scene->indexes[i].bvh;
            const sc_node *node = bvh->nodes;
            *bounds = sc_box_union(*bounds, node->grid.frame.box);
            while (node->second != 0) {
                node++;
            }
            uint64_t size = ((uint64_t)node->grid.block_count + 1) * bvh->count;
            cell = size > largest ? 1 / node->grid.frame.scale : cell;
            largest = size > largest ? size : largest;
        }
    }
    return cell;
}

static void near_find_all(near_finder *finder) {
    const float first_cells = 5, growth = 2;
    near_search *search = &finder->search;
    const size_t wave_count = search->wave->count;
    sc_box bounds;
    const float cell = near_survey(search, &bounds);
    const float size = (bounds.high_x - bounds.low_x) + (bounds.high_y - bounds.low_y);
    float step = sc_maxf(cell * first_cells, size * 0x1p-16F);
    for (size_t slot = 0; slot < wave_count; slot += V_LANES) {
        vi_store(finder->number + slot, vi_splat(SEGCAST_NONE));
        vi_store(finder->key + slot, vi_splat(NEAR_INFINITE_KEY));
        vf_store(finder->searched + slot, vf_splat(SC_BAD_RADIUS));
    }
    search->searched = finder->searched; /* Only the first round guesses. */
    for (size_t count; cell > 0 && (count = near_widen(finder, bounds, step)) > 0;) {
        near_search_indexes(search, count);
        search->searched = NULL;
        near_keep_best(search);
        step = step < size ? step * growth : INFINITY;
    }
    if (search->world->flat_count > 0) {
        for (size_t slot = 0; slot < wave_count; slot += V_LANES) {
            vf_store(finder->searched + slot, vf_splat(SC_BAD_RADIUS));
        }
        size_t count = near_widen(finder, (sc_box){0, 0, 0, 0}, INFINITY);
        if (count > 0) {
            near_search_flat(search, count);
            near_keep_best(search);
        }
    }
}

/* Writes the ids, and the points and ways out if they are wanted. A probe that has no segment is
 * given another's, which is overwritten later. */
static void near_describe(near_finder *finder, sc_neighbor_rows *rows) {
    near_search *search = &finder->search;
    const size_t count = search->wave->count;
    size_t any = 0;
    while (any < count && finder->number[any] == SEGCAST_NONE) {
        any++;
    }
    if (any == count) {
        return;
    }
    near_source source;
    near_open_source(&source);
    for (size_t slot = 0; slot < count; slot += V_LANES) {
        uint32_t *numbers = search->pairs.number + slot;
        vi number = vi_load(finder->number + slot);
        vi_store(search->pairs.slot + slot, vi_counting(slot));
        vi_store(numbers, vi_select(vi_eq(number, vi_splat(SEGCAST_NONE)),
                                    vi_splat(finder->number[any]), number));
        if (!rows->described) {
            near_fetch(&source, search->world, numbers);
            vi_store(rows->id + slot, near_ids(&source));
        }
    }
    if (rows->described) {
        stored_lane_mask within[SC_PROBES / V_LANES];
        near_measure(search, search->pairs.slot, search->pairs.number, count,
                     near_answers_in(rows, 0, within));
    }
}

/* Completes a vector of rows. */
SC_INLINE void near_finish_rows(const near_finder *finder, size_t slot, sc_neighbor_rows *rows) {
    const sc_probe_wave *wave = finder->search.wave;
    const vi number = vi_load(finder->number + slot);
    const vm missed = vi_eq(number, vi_splat(SEGCAST_NONE));
    const vf zero = vf_splat(0), radius = vf_load(wave->radius + slot);
    const vf distance = near_distance_of(vi_load(finder->key + slot));
    vi_store(rows->segment + slot, number);
    vi_store(rows->id + slot, vi_or(vi_load(rows->id + slot), vi_of_mask(missed)));
    vf_store(rows->distance + slot, vf_select(missed, radius, distance));
    vf_store(rows->depth + slot, vf_select(missed, zero, near_flushed(vf_sub(radius, distance))));
    if (rows->described) {
        vf_store(rows->x + slot,
                 vf_select(missed, vf_load(wave->x + slot), vf_load(rows->x + slot)));
        vf_store(rows->y + slot,
                 vf_select(missed, vf_load(wave->y + slot), vf_load(rows->y + slot)));
        vf_store(rows->nx + slot, vf_select(missed, zero, vf_load(rows->nx + slot)));
        vf_store(rows->ny + slot, vf_select(missed, zero, vf_load(rows->ny + slot)));
    }
    for (lane_mask bad = vm_bits(vf_lt(radius, zero)); SC_RARELY(bad != 0); bad &= bad - 1) {
        sc_set_row(rows, slot + sc_lowest_bit(bad), sc_invalid_neighbor());
    }
}

static void near_nearest(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                         sc_arena memory) {
    near_finder *finder = SC_TAKE(&memory, near_finder);
    near_search *search = &finder->search;
    search->world = world, search->wave = wave, search->strip = &finder->strip;
    search->drain = near_keep_best, search->take_wide = near_pair_wide;
    search->widest = NEAR_WIDEST;
    search->pairs.count = 0;
    near_find_all(finder);
    near_describe(finder, rows);
    for (size_t slot = 0; slot < wave->count; slot += V_LANES) {
        near_finish_rows(finder, slot, rows);
    }
}

#endif
