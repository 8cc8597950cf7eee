/* Pairs probes with the segments of a grid that may be in reach. All probes take one leaf a pass.
 */
#ifndef SEGCAST_KERNEL_NEAR_BROAD_PHASE_H
#define SEGCAST_KERNEL_NEAR_BROAD_PHASE_H

#include "kernel/cast/filter.h"
#include "kernel/near/search.h"

/* The reach, in cells, that the filter can take. With half a leaf and two radii it is less than the
 * 128 cells at which an offset wraps round. */
#define NEAR_FILTER_REACH 48.0F
/* The reach beyond which wide.h is faster than a walk. */
#define NEAR_WIDEST 12.0F

/* How a point stands to some lanes of a block. Steps and wrapping are as in ray/filter.h. */
typedef struct near_offsets {
    vi gap2;   /* the square of its distance from the segment's box, grown by some slack */
    vi across; /* its distance from the segment's line, times the normal's length */
    vi size;   /* the normal, without signs */
} near_offsets;

SC_INLINE near_offsets near_offsets_of(const sc_block *block, size_t lane, vi middle, vi slack) {
    vi offset = vi_sub16(vi_load(block->middle + lane), middle);
    vi normal = vi_load(block->normal + lane), size = vi_abs16(normal);
    vi half = vi_or(vi_shr(size, 16), vi_shl(size, 16));
    vi gap = vi_sub16(vi_abs16(offset), vi_add16(half, slack));
    gap = vi_and(gap, vi_gt16(gap, vi_splat(0)));
    return (near_offsets){vi_dot16(gap, gap), vi_abs(vi_dot16(offset, normal)), size};
}

/* The lanes that are surely out of reach, of the segment's box or of its line. */
SC_INLINE vm near_apart(const sc_block *block, const uint32_t *radii, size_t lane, vi middle,
                        vi reach) {
    vi slack = radii ? vi_add(vi_load(radii + lane), vi_splat(SLOP_BOTH)) : vi_splat(SLOP_BOTH);
    near_offsets to = near_offsets_of(block, lane, middle, slack);
    return vm_or(vi_gt(to.gap2, vi_shr(vi_dot16(reach, reach), 1)),
                 vi_gt(to.across, vi_dot16(to.size, vi_add(reach, slack))));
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
    return count + v_count(chosen);
}

/* In `next_row`: no leaf of this row has been seen yet. */
#define NEAR_NO_ROW 0x7FFF0000U

/* A vector of probes in a grid's cells. */
typedef struct near_circles {
    vf x, y, reach;
} near_circles;

SC_INLINE near_circles near_in_cells(const near_search *search, const sc_frame *frame,
                                     size_t place) {
    const vf scale = vf_splat(frame->scale), inset = vf_splat(SC_INSET);
    vf_line circle = vf_gather_lines(search->circle, search->slots + place);
    return (near_circles){vf_fma(vf_sub(circle.ax, vf_splat(frame->box.low_x)), scale, inset),
                          vf_fma(vf_sub(circle.ay, vf_splat(frame->box.low_y)), scale, inset),
                          vf_mul(circle.bx, scale)};
}

/* Starts the first `count` slots on their first cells. Returns how many are not too wide. */
static size_t near_enter(near_search *search, const sc_set *set, const sc_grid *grid,
                         size_t count) {
    near_walk *walk = &search->walk;
    const vf widest = vf_splat(search->widest);
    size_t walking = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const near_circles at = near_in_cells(search, &grid->frame, i);
        const vf reach = vf_min(at.reach, widest);
        lane_mask wide = vm_bits(vf_lt(widest, at.reach)) & v_live(count - i);
        vi_store(walk->middle + i, pack_steps(at.x, at.y));
        vi_store(walk->reach + i, pack_reach(reach));
        vi first = near_corner(grid, vf_sub(at.x, reach), vf_sub(at.y, reach));
        vi last = near_corner(grid, vf_add(at.x, reach), vf_add(at.y, reach));
        vi next_row = vi_or(first, vi_splat(NEAR_NO_ROW));
        if (!SC_RARELY(wide != 0)) { /* The same, but the next store's place is known at once. */
            near_walk_on(walk, walking, V_ALL, grid->width, vi_counting(i), first, last, next_row);
            walking += sc_minz(count - i, V_LANES);
            continue;
        }
        walking = near_walk_on(walk, walking, v_live(count - i) & ~wide, grid->width,
                               vi_counting(i), first, last, next_row);
        for (; wide != 0; wide &= wide - 1) {
            search->take_wide(search, set, grid, search->slots[i + sc_lowest_bit(wide)]);
        }
    }
    return walking;
}

/* Replaces cells by their leaves, and starts to fetch those. */
SC_INLINE void near_look_up(const sc_grid *grid, uint32_t *cells, size_t count) {
    const void *raster = grid->raster;
    const sc_block *blocks = grid->blocks;
    const uint32_t *members = grid->members;
    const bool narrow = sc_raster_is_narrow(grid->block_count);
    for (size_t i = 0; i < count; i++) {
        const size_t block = cells[i] = sc_raster_entry(raster, cells[i], narrow);
        sc_prefetch(blocks + block);
        sc_prefetch(members + block * SC_BLOCK);
    }
}

static void near_take_staged(near_search *search, const near_stage *numbers, const uint32_t *slots,
                             size_t count) {
    near_pairs *pairs = &search->pairs;
    const size_t at = near_make_room(search);
    near_compact(pairs->slot + at, slots, numbers->chosen, count);
    pairs->count = at + near_compact(pairs->number + at, numbers->words, numbers->chosen, count);
}

/* Filters each walking probe's leaf, and replaces its `cell` by the leaf's high corner. */
SC_INLINE void near_filter_leaves(near_search *search, const sc_set *set, const sc_grid *source,
                                  size_t walking, bool round) {
    const sc_grid grid = *source; /* A copy, which the stores below cannot alias. */
    const vi first = vi_splat(set->first);
    near_walk *walk = &search->walk;
    near_stage numbers;
    uint32_t slots[NEAR_STAGED];
    size_t staged = 0;
    near_look_up(&grid, walk->cell, walking);
    for (size_t i = 0; i < walking; i++) {
        size_t place = walk->place[i], block = walk->cell[i];
        uint32_t high;
        do {
            const vi middle = vi_splat(walk->middle[place]), reach = vi_splat(walk->reach[place]);
            const uint32_t *radii = round ? grid.reach + block * SC_BLOCK : NULL;
            SC_UNROLL
            for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES, staged += V_LANES) {
                vm apart = near_apart(&grid.blocks[block], radii, lane, middle, reach);
                vi members = vi_load(grid.members + block * SC_BLOCK + lane);
                near_stage_vector(&numbers, staged, vi_add(members, first), vm_bits(apart) ^ V_ALL);
                vi_store(slots + staged, vi_splat(search->slots[place]));
            }
            if (SC_RARELY(staged == NEAR_STAGED)) {
                near_take_staged(search, &numbers, slots, staged);
                staged = 0;
            }
            high = grid.rects[block++].high;
        } while (SC_RARELY(high & SC_CHAINED));
        walk->cell[i] = high;
    }
    near_take_staged(search, &numbers, slots, staged);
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
        vm row_ends = vi_gt(vi_and(high, low_half), vi_and(last, low_half));
        vi beside = vi_or(vi_and(high, low_half), vi_and_not(vi_load(walk->at + i), low_half));
        vi at = vi_select(row_ends, next_row, beside);
        lane_mask done = vm_bits(vi_gt(at, vi_or(last, low_half)));
        kept =
            near_walk_on(walk, kept, v_live(walking - i) & ~done, width, vi_load(walk->place + i),
                         at, last, vi_or(next_row, vi_only(row_ends, vi_splat(NEAR_NO_ROW))));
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
