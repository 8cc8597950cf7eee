/* Pairs probes with the segments of a grid that may be in reach. All probes take one leaf a pass.
 */
#ifndef SEGCAST_KERNEL_NEAR_BROAD_PHASE_H
#define SEGCAST_KERNEL_NEAR_BROAD_PHASE_H

#include "kernel/near/search.h"
#include "kernel/ray/filter.h"

/* The reach, in cells, that the filter below can take. */
#define NEAR_WIDEST 12.0F

/* The lanes of a block that are surely out of reach: of the segment's box, by Pythagoras, or of its
 * line. The steps, the wrapping and SC_SLOP are as in ray/filter.h. */
SC_INLINE vi near_apart(const sc_block *block, const uint32_t *radii, size_t lane, vi middle,
                        vi reach) {
    vi offset = vi_sub16(vi_load(block->middle + lane), middle);
    vi normal = vi_load(block->normal + lane), size = vi_abs16(normal);
    vi slack = radii ? vi_add(vi_load(radii + lane), vi_splat(SLOP_BOTH)) : vi_splat(SLOP_BOTH);
    vi half = vi_or(vi_shr(size, 16), vi_shl(size, 16));
    vi gap = vi_sub16(vi_abs16(offset), vi_add16(half, slack));
    gap = vi_and(gap, vi_gt16(gap, vi_splat(0)));
    return vi_or(vi_gt(vi_dot16(gap, gap), vi_shr(vi_dot16(reach, reach), 1)),
                 vi_gt(vi_abs(vi_dot16(offset, normal)), vi_dot16(size, vi_add(reach, slack))));
}

SC_INLINE vi near_corner(const sc_grid *grid, vf x, vf y) {
    vf zero = vf_splat(0);
    vi column = vf_truncate(vf_min(vf_max(x, zero), vf_splat((float)(grid->width - 1))));
    vi row = vf_truncate(vf_min(vf_max(y, zero), vf_splat((float)(grid->height - 1))));
    return vi_or(column, vi_shl(row, 16));
}

/* Keeps the chosen lanes as walking probes, after `count` others. */
SC_INLINE size_t near_walk_on(near_walk *walk, size_t count, lane_mask chosen, uint32_t width,
                              vi place, vi at, vi last, vi next_row) {
    v_packing packing = v_packing_of(chosen);
    at = vi_pack(at, packing);
    vi_store(walk->place + count, vi_pack(place, packing));
    vi_store(walk->at + count, at);
    vi_store(walk->cell + count, vi_dot16(at, vi_splat(1 | width << 16)));
    vi_store(walk->last + count, vi_pack(last, packing));
    vi_store(walk->next_row + count, vi_pack(next_row, packing));
    return count + sc_lane_counts[chosen];
}

/* In `next_row`: no leaf of this row has been seen yet. */
#define NEAR_NO_ROW 0x7FFF0000U

/* Starts the first `count` slots on their first cells. Returns how many are not too wide. */
static size_t near_enter(near_search *search, const sc_set *set, const sc_grid *grid,
                         size_t count) {
    near_walk *walk = &search->walk;
    const vf scale = vf_splat(grid->frame.scale), inset = vf_splat(SC_INSET);
    size_t walking = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_line circle = vf_gather_lines(search->circle, search->slots + i);
        vf x = vf_fma(vf_sub(circle.ax, vf_splat(grid->frame.box.low_x)), scale, inset);
        vf y = vf_fma(vf_sub(circle.ay, vf_splat(grid->frame.box.low_y)), scale, inset);
        vf reach = vf_mul(circle.bx, scale), widest = vf_splat(search->widest);
        lane_mask live = v_live(count - i), wide = vi_bits(vf_lt(widest, reach)) & live;
        reach = vf_min(reach, widest);
        vi_store(walk->middle + i, pack_steps(x, y));
        vi_store(walk->reach + i, pack_reach(reach));
        vi first = near_corner(grid, vf_sub(x, reach), vf_sub(y, reach));
        walking = near_walk_on(walk, walking, live & ~wide, grid->width, vi_counting(i), first,
                               near_corner(grid, vf_add(x, reach), vf_add(y, reach)),
                               vi_or(first, vi_splat(NEAR_NO_ROW)));
        for (; wide != 0; wide &= wide - 1) {
            search->take_wide(search, set, grid, search->slots[i + sc_lowest_bit(wide)]);
        }
    }
    return walking;
}

/* Filters each walking probe's leaf, and replaces its `cell` by the leaf's high corner. */
SC_INLINE void near_filter_leaves(near_search *search, const sc_set *set, const sc_grid *source,
                                  size_t walking, bool round) {
    const sc_grid grid = *source; /* A copy, which the stores below cannot alias. */
    const vi first = vi_splat(set->first);
    near_walk *walk = &search->walk;
    near_pairs *pairs = &search->pairs;
    size_t count = pairs->count;
    for (size_t i = 0; i < walking; i++) {
        walk->cell[i] = sc_raster_leaf(&grid, walk->cell[i]);
    }
    for (size_t i = 0; i < walking; i++) {
        size_t place = walk->place[i], block = walk->cell[i];
        vi middle = vi_splat(walk->middle[place]), reach = vi_splat(walk->reach[place]);
        vi slot = vi_splat(search->slots[place]);
        uint32_t high;
        do {
            count = near_make_room(search, count);
            SC_UNROLL
            for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES) {
                vi apart =
                    near_apart(&grid.blocks[block], round ? grid.reach + block * SC_BLOCK : NULL,
                               lane, middle, reach);
                vi members = vi_load(grid.members + block * SC_BLOCK + lane);
                vi_store(pairs->slot + count, slot);
                count = near_append(pairs->number, count, vi_add(members, first),
                                    vi_bits(apart) ^ V_ALL);
            }
            high = grid.rects[block++].high;
        } while (SC_RARELY(high & SC_CHAINED));
        walk->cell[i] = high;
    }
    pairs->count = count;
}

/* The step of sc_next_leaf. Returns how many probes have a cell left. */
SC_INLINE size_t near_advance(near_walk *walk, size_t walking, uint32_t width) {
    const vi low_half = vi_splat(0xFFFF);
    size_t kept = 0;
    for (size_t i = 0; i < walking; i += V_LANES) {
        vi high = vi_load(walk->cell + i), last = vi_load(walk->last + i);
        vi next_row = vi_load(walk->next_row + i);
        vi above = vi_or(vi_and_not(high, low_half), vi_and(next_row, low_half));
        next_row = vi_select(vi_gt(next_row, above), above, next_row);
        vi row_ends = vi_gt(vi_and(high, low_half), vi_and(last, low_half));
        vi beside = vi_or(vi_and(high, low_half), vi_and_not(vi_load(walk->at + i), low_half));
        vi at = vi_select(row_ends, next_row, beside);
        lane_mask done = vi_bits(vi_gt(at, vi_or(last, low_half)));
        kept =
            near_walk_on(walk, kept, v_live(walking - i) & ~done, width, vi_load(walk->place + i),
                         at, last, vi_or(next_row, vi_and(row_ends, vi_splat(NEAR_NO_ROW))));
    }
    return kept;
}

/* For the first `count` slots. */
static SC_NOINLINE void near_search_grid(near_search *search, const sc_set *set,
                                         const sc_grid *grid, size_t count) {
    for (size_t walking = near_enter(search, set, grid, count); walking > 0;) {
        if (grid->reach) {
            near_filter_leaves(search, set, grid, walking, true);
        } else {
            near_filter_leaves(search, set, grid, walking, false);
        }
        walking = near_advance(&search->walk, walking, grid->width);
    }
}

#endif
