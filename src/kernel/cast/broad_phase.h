/* Runs the filter over the active rays, and queues the pairs that pass. */
#ifndef SEGCAST_KERNEL_CAST_BROAD_PHASE_H
#define SEGCAST_KERNEL_CAST_BROAD_PHASE_H

#include "kernel/cast/active.h"
#include "kernel/cast/copies.h"
#include "kernel/cast/narrow_phase.h"

enum {
    FILTER_GROUP = V_LANES / 2
}; /* rays that the loop takes at once; more would spill registers */

/* A place is the number of a bit among the filter's results. */
_Static_assert(ACTIVE_ROOM *SC_BLOCK <= UINT16_MAX, "a place fits 16 bits");

SC_INLINE size_t ray_at(size_t place) {
    return place / FILTER_LANES * RAYS_AT_ONCE + place % RAYS_AT_ONCE;
}

SC_INLINE size_t lane_at(size_t place) {
    return place % FILTER_LANES / RAYS_AT_ONCE;
}

SC_INLINE size_t result_count(const active_rays *active) {
    return (active->count + RAYS_AT_ONCE - 1) / RAYS_AT_ONCE;
}

/* The bits of one ray in its result. */
SC_INLINE lane_mask bits_of_ray(size_t ray) {
    return RAYS_AT_ONCE == 1 ? SC_ALL_LANES : 0x5555U << ray % RAYS_AT_ONCE;
}

/* Lists the places that passed. This is not part of the filter's loop, where its stores would wait
 * on every test before them. */
static size_t list_passes(active_rays *active) {
    const size_t count = result_count(active);
    uint32_t *apart = active->apart;
    uint32_t *firsts = active->firsts; /* the place of a result's bit 0, in both halves */
    const vi all = vi_splat(ALL_FILTER_LANES),
             low = vi_dot16(vi_counting(0), vi_splat(FILTER_LANES));
    vi first = vi_or(low, vi_shl(low, 16));
    size_t kept = 0, found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi passed = vi_xor(vi_load(apart + i), all);
        lane_mask some = vm_bits(vi_gt(passed, vi_splat(0)));
        vi_store_packed(apart + kept, passed, some);
        kept = vi_append(firsts, kept, first, some);
        first = vi_add(first, vi_splat(V_LANES * FILTER_LANES * 0x10001U));
    }
    for (size_t i = 0; i < kept; i++) {
        lane_mask lanes = apart[i];
        v_store_places(active->places + found, lanes, vi_splat(firsts[i]));
        found += v_count(lanes);
    }
    return found;
}

typedef enum filter_kind {
    FILTER_THIN,
    FILTER_ROUND,
    FILTER_BLOCKING /* thin, and it also notes the lanes that are surely crossed */
} filter_kind;

/* Filters each ray's probe against a block: against its own if `own`, else against `shared`. */
SC_INLINE void filter_rays(const sc_grid *grid, active_rays *active, bool own, size_t shared,
                           filter_kind kind) {
    const bool round = kind == FILTER_ROUND;
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const uint32_t *reach = round ? local.reach : NULL;
    const uint32_t same[2] = {(uint32_t)shared, (uint32_t)shared};
    const v_block shared_lanes = load_blocks(local.blocks, reach, same);
    const size_t count = active->count;
    for (size_t group = 0; group < count; group += FILTER_GROUP) {
        SC_UNROLL
        for (size_t k = 0; k < FILTER_GROUP / RAYS_AT_ONCE; k++) {
            const size_t i = group + k * RAYS_AT_ONCE, result = group / RAYS_AT_ONCE + k;
            const probe piece = {splat_rays(active->middle + i), splat_rays(active->half + i),
                                 splat_rays(active->normal + i), splat_rays(active->slack + i)};
            const v_block lanes =
                own ? load_blocks(local.blocks, reach, active->block + i) : shared_lanes;
            const lane_mask apart = filter_block(piece, &lanes, round);
            if (kind == FILTER_BLOCKING) {
                active->crossed[result] = crossed_in_block(piece, &lanes);
            }
            active->apart[result] = apart;
        }
    }
    if (count % RAYS_AT_ONCE != 0) {
        active->apart[count / RAYS_AT_ONCE] |= bits_of_ray(count);
        active->crossed[count / RAYS_AT_ONCE] &= ~bits_of_ray(count);
    }
    vi_store(active->apart + result_count(active), vi_splat(ALL_FILTER_LANES));
}

SC_INLINE bool all_count(const caster *cast) {
    return !cast->wave->filtered && !cast->set->hidden;
}

/* Whether a ray's filters let a segment count. */
SC_INLINE bool member_counts(const sc_wave *wave, const sc_set *set, uint32_t slot,
                             uint32_t member) {
    const uint32_t flags = set->hidden ? set->flags[member] : 0;
    if (!wave->filtered) {
        return sc_counts(SEGCAST_ALL_LAYERS, SEGCAST_NONE, SEGCAST_NONE, set->layers[member],
                         SEGCAST_NONE, flags);
    }
    const uint32_t id = sc_set_id(set, member);
    return sc_counts(wave->mask[slot], wave->ignore[slot], wave->ignore2[slot], set->layers[member],
                     id, flags);
}

/* Blocks each listed ray by the first segment that it surely crosses, unless that is `filtered`
 * out, and takes back the ray's pairs. */
SC_INLINE void block_listed(const caster *cast, const sc_grid *grid, active_rays *active,
                            size_t count, bool filtered) {
    const sc_wave wave = *cast->wave; /* Copies, which the stores below cannot alias. */
    const sc_set set = *cast->set;
    const uint32_t *members = grid->members;
    for (size_t i = 0; i < count; i++) {
        const size_t ray = active->firsts[i];
        const lane_mask crossed = active->crossed[ray / RAYS_AT_ONCE] & bits_of_ray(ray);
        const uint32_t slot = active->slot[ray],
                       member = members[(size_t)active->block[ray] * SC_BLOCK +
                                        lane_at(sc_lowest_bit(crossed))];
        if (!filtered || member_counts(&wave, &set, slot, member)) {
            active->apart[ray / RAYS_AT_ONCE] |= bits_of_ray(ray);
            wave.t[slot] = SC_DONE;
            wave.segment[slot] = set.first + member;
        }
    }
}

/* Answers the rays that surely cross a segment. */
SC_INLINE void finish_crossed(const caster *cast, const sc_grid *grid, active_rays *active) {
    const size_t count = result_count(active);
    size_t found = 0;
    vi_store(active->crossed + count, vi_splat(0));
    for (size_t i = 0; i < count; i += V_LANES) {

        SC_UNROLL
        for (uint32_t k = 0; k < RAYS_AT_ONCE; k++) {
            const vi crossed = vi_and(vi_splat(bits_of_ray(k)), vi_load(active->crossed + i));
            found = vi_append(active->firsts, found,
                              vi_add(vi_shl(vi_counting(i), RAYS_AT_ONCE - 1), vi_splat(k)),
                              vm_bits(vi_gt(crossed, vi_splat(0))));
        }
    }
    if (all_count(cast)) {
        block_listed(cast, grid, active, found, false);
    } else {
        block_listed(cast, grid, active, found, true);
    }
}

/* Queues the pairs that passed the filter. */
SC_INLINE void queue_passes(caster *cast, const sc_grid *grid, active_rays *active, bool own,
                            size_t shared) {
    const uint16_t *places = active->places;
    const uint32_t *members = grid->members;
    const size_t found = list_passes(active);
    const sc_line *lines = cast->set->lines;
    uint32_t *pair_slots = cast->slot, *pair_members = cast->member;
    for (size_t next = 0; next < found;) {
        size_t pair = cast->pair_count, stop = sc_minz(found, next + MAX_PAIRS - pair);
        for (; next < stop; next++, pair++) {
            size_t ray = ray_at(places[next]), lane = lane_at(places[next]);
            uint32_t member = members[(own ? active->block[ray] : shared) * SC_BLOCK + lane];
            pair_slots[pair] = active->slot[ray];
            pair_members[pair] = member;
            sc_prefetch(lines + member);
        }
        cast->pair_count = pair;
        if (SC_RARELY(found > active->count * (SC_BLOCK - 2))) {
            drop_copies(cast);
        }
        if (pair == MAX_PAIRS) {
            narrow_phase(cast);
        }
    }
}

SC_INLINE void broad_phase(caster *cast, const sc_grid *grid, active_rays *active, bool own,
                           size_t shared, bool round) {
    filter_rays(grid, active, own, shared, round ? FILTER_ROUND : FILTER_THIN);
    queue_passes(cast, grid, active, own, shared);
}

#endif
