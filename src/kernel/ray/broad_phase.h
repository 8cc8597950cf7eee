/* Runs the filter over the active rays, and queues the pairs that pass. */
#ifndef SEGCAST_KERNEL_RAY_BROAD_PHASE_H
#define SEGCAST_KERNEL_RAY_BROAD_PHASE_H

#include "kernel/ray/active.h"
#include "kernel/ray/narrow_phase.h"

enum { GROUP = V_LANES / 2 }; /* rays that the loop takes at once; more would spill registers */

/* Lists the lanes that passed, as ray * SC_BLOCK + lane, given each ray's bits of those that did
 * not, padded to whole vectors. This is not part of the filter's loop, where its stores would wait
 * on every test before them. */
static size_t list_passes(active_rays *live) {
    const size_t count = live->count;
    uint32_t *apart = live->apart;
    uint32_t *firsts = live->firsts; /* the place of a ray's lane 0, in both halves */
    const vi all = vi_splat(SC_ALL_LANES);
    vi first = vi_shl(vi_or(vi_counting(0), vi_shl(vi_counting(0), 16)), 3);
    size_t rays = 0, found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi passed = vi_xor(vi_load(apart + i), all);
        uint32_t some = vi_bits(vi_gt(passed, vi_splat(0)));
        vi_store(apart + rays, vi_pack(passed, v_packing_of(some)));
        vi_store(firsts + rays, vi_pack(first, v_packing_of(some)));
        rays += sc_lane_counts[some];
        first = vi_add(first, vi_splat(V_LANES * SC_BLOCK * 0x10001U));
    }
    for (size_t i = 0; i < rays; i++) {
        uint32_t lanes = apart[i];
        v_store_places(live->places + found, lanes, vi_splat(firsts[i]));
        found += sc_lane_counts[lanes];
    }
    return found;
}

/* Filters each ray's probe against a block, and queues the pairs that pass: against its own block
 * if `own`, else against `shared`. No branch depends on a ray. */
SC_INLINE void broad_phase(caster *cast, const sc_grid *grid, active_rays *live, bool own,
                           size_t shared, bool round) {
    uint32_t *apart = live->apart;
    const uint16_t *places = live->places;
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const sc_block shared_block = own ? (sc_block){{0}, {0}} : grid->blocks[shared];
    const size_t count = live->count;
    for (size_t group = 0; group < count; group += GROUP) {
        SC_UNROLL
        for (size_t i = group; i < group + GROUP; i++) {
            probe piece = {vi_splat(live->middle[i]), vi_splat(live->half[i]),
                           vi_splat(live->normal[i]), vi_splat(live->slack[i])};
            size_t block = own ? live->block[i] : shared;
            const uint32_t *reach = round && local.reach ? local.reach + block * SC_BLOCK : NULL;
            apart[i] =
                filter_block(piece, own ? local.blocks + block : &shared_block, reach, round);
        }
    }
    vi_store(apart + count, vi_splat(SC_ALL_LANES));
    const size_t found = list_passes(live);
    const sc_line *lines = cast->set->lines;
    for (size_t next = 0; next < found;) {
        size_t pair = cast->pair_count, stop = sc_minz(found, next + MAX_PAIRS - pair);
        for (; next < stop; next++, pair++) {
            size_t ray = places[next] / SC_BLOCK, lane = places[next] % SC_BLOCK;
            uint32_t member = local.members[(own ? live->block[ray] : shared) * SC_BLOCK + lane];
            cast->slot[pair] = live->slot[ray];
            cast->member[pair] = member;
            sc_prefetch(lines + member);
        }
        cast->pair_count = pair;
        if (pair == MAX_PAIRS) {
            narrow_phase(cast);
        }
    }
}

#endif
