/* Runs the filter over the active rays, and queues the pairs that pass. */
#ifndef SEGCAST_KERNEL_CAST_BROAD_PHASE_H
#define SEGCAST_KERNEL_CAST_BROAD_PHASE_H

#include "kernel/cast/active.h"
#include "kernel/cast/solo.h"

enum {
    FILTER_GROUP = V_LANES / 2
}; /* rays that the loop takes at once; more would spill registers */

_Static_assert(SC_BLOCK == 1 << 3 && ACTIVE_ROOM * SC_BLOCK <= UINT16_MAX,
               "a place is a ray shifted by three bits, and fits 16");

/* Lists the lanes that passed, as ray * SC_BLOCK + lane, given each ray's bits of those that did
 * not, padded to whole vectors. This is not part of the filter's loop, where its stores would wait
 * on every test before them. */
static size_t list_passes(active_rays *active) {
    const size_t count = active->count;
    uint32_t *apart = active->apart;
    uint32_t *firsts = active->firsts; /* the place of a ray's lane 0, in both halves */
    const vi all = vi_splat(SC_ALL_LANES);
    vi first = vi_shl(vi_or(vi_counting(0), vi_shl(vi_counting(0), 16)), 3);
    size_t rays = 0, found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi passed = vi_xor(vi_load(apart + i), all);
        lane_mask some = vm_bits(vi_gt(passed, vi_splat(0)));
        vi_store_packed(apart + rays, passed, some);
        rays = vi_append(firsts, rays, first, some);
        first = vi_add(first, vi_splat(V_LANES * SC_BLOCK * 0x10001U));
    }
    for (size_t i = 0; i < rays; i++) {
        lane_mask lanes = apart[i];
        v_store_places(active->places + found, lanes, vi_splat(firsts[i]));
        found += v_count(lanes);
    }
    return found;
}

typedef enum filter_kind {
    FILTER_THIN,
    FILTER_ROUND,
    FILTER_BLOCKING /* thin, and it also notes the lanes that are not surely crossed */
} filter_kind;

/* Filters each ray's probe against a block: against its own if `own`, else against `shared`. */
SC_INLINE void filter_rays(const sc_grid *grid, active_rays *active, bool own, size_t shared,
                           filter_kind kind) {
    const bool round = kind == FILTER_ROUND;
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const sc_block shared_block = own ? (sc_block){{0}, {0}} : grid->blocks[shared];
    const size_t count = active->count;
    for (size_t group = 0; group < count; group += FILTER_GROUP) {
        SC_UNROLL
        for (size_t i = group; i < group + FILTER_GROUP; i++) {
            probe piece = {vi_splat(active->middle[i]), vi_splat(active->half[i]),
                           vi_splat(active->normal[i]), vi_splat(active->slack[i])};
            size_t block = own ? active->block[i] : shared;
            const sc_block *lanes = own ? local.blocks + block : &shared_block;
            const uint32_t *reach = round && local.reach ? local.reach + block * SC_BLOCK : NULL;
            const lane_mask apart = filter_block(piece, lanes, reach, round);
            if (kind == FILTER_BLOCKING) {
                active->uncrossed[i] = uncrossed_in_block(piece, lanes);
            }
            active->apart[i] = apart;
        }
    }
    vi_store(active->apart + count, vi_splat(SC_ALL_LANES));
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
        const uint32_t slot = active->slot[ray],
                       member = members[(size_t)active->block[ray] * SC_BLOCK +
                                        sc_lowest_bit(~active->uncrossed[ray])];
        if (!filtered || member_counts(&wave, &set, slot, member)) {
            active->apart[ray] = SC_ALL_LANES;
            wave.t[slot] = SC_DONE;
            wave.segment[slot] = set.first + member;
        }
    }
}

/* Answers the rays that surely cross a segment. */
SC_INLINE void finish_crossed(const caster *cast, const sc_grid *grid, active_rays *active) {
    const size_t count = active->count;
    const vi all = vi_splat(SC_ALL_LANES);
    uint32_t *rays = active->firsts;
    size_t found = 0;
    vi_store(active->uncrossed + count, all);
    for (size_t i = 0; i < count; i += V_LANES) {
        const lane_mask lanes = vm_bits(vi_gt(all, vi_load(active->uncrossed + i)));
        found = vi_append(rays, found, vi_counting(i), lanes);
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
            size_t ray = places[next] / SC_BLOCK, lane = places[next] % SC_BLOCK;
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
