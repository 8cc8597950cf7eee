/* One ray that the filter cannot take, because its radius is too large or the frame cannot resolve
 * it. Its broad phase is in the world's floats. */
#ifndef SEGCAST_KERNEL_CAST_WIDE_H
#define SEGCAST_KERNEL_CAST_WIDE_H

#include "index/grid.h"
#include "kernel/cast/reach.h"
#include "kernel/cast/solo_narrow.h"

typedef struct wide_ray {
    uint32_t slot;
    ray_reach reach;
    uint32_t rivals; /* only the members below this can still change its answer */
} wide_ray;

/* Settles the waiting pairs. A ray that starts in contact then needs only lower numbers, so it can
 * pass over most of what it overlaps. Returns whether the ray goes on. */
static bool settle_wide(caster *cast, wide_ray *ray) {
    narrow_phase(cast);
    const sc_wave *wave = cast->wave;
    if (wave->t[ray->slot] == SC_DONE) {
        return false;
    }
    ray->reach = reach_of_ray(wave, ray->slot);
    ray->rivals = INT32_MAX;
    if (wave->goal == SC_FIRST && sc_wave_is_hit_at_start(cast->world, wave, ray->slot)) {
        const uint32_t best = wave->segment[ray->slot], first = cast->set->first;
        ray->rivals = best > first ? best - first : 0;
    }
    return ray->rivals > 0;
}

/* Returns whether the ray goes on. */
SC_INLINE bool take_block(caster *cast, const sc_grid *grid, size_t block, wide_ray *ray) {
    const uint32_t *members = grid->members + block * SC_BLOCK;
    vm rivals[SC_BLOCK / V_LANES];
    for (size_t part = 0; part < SC_BLOCK / V_LANES; part++) {
        rivals[part] = vi_gt(vi_splat(ray->rivals), vi_load(members + part * V_LANES));
    }
    lane_mask lanes = vm_block_bits(rivals);
    if (lanes == 0) {
        return true;
    }
    /* Spare lanes all repeat one segment. */
    const uint32_t last = members[SC_BLOCK - 1];
    for (size_t part = 0; part < SC_BLOCK / V_LANES; part++) {
        rivals[part] = vi_eq(vi_splat(last), vi_load(members + part * V_LANES));
    }
    lanes &= ~vm_block_bits(rivals) | 1U << (SC_BLOCK - 1);
    add_lanes(cast, members, lanes & may_meet_members(&ray->reach, cast->set, members), ray->slot);
    return cast->pair_count < SC_BLOCK || cast->wave->goal == SC_EVERY || settle_wide(cast, ray);
}

/* Which of a vector's worth of rectangles meet some cells, at every second bit. */
SC_INLINE lane_mask rects_meeting(const sc_rect *rects, sc_cells cells) {
    const sc_rect highest = {sc_corner(cells.high_x, cells.high_y),
                             sc_corner(INT16_MAX, INT16_MAX)};
    const sc_rect lowest = {0, sc_corner(cells.low_x + 1, cells.low_y + 1)};
    const vi corners = vi_and_not(vi_load(rects), vi_splat(SC_CHAINED));
    const vi beyond =
        vi_or(vi_gt16(corners, vi_load_pair(&highest)), vi_gt16(vi_load_pair(&lowest), corners));
    return vm_bits(vi_eq(vi_or(beyond, vi_swap_pair(beyond)), vi_splat(0))) & 0x55;
}

/* Takes the blocks over some cells: by looking at every block's rectangle if the cells are many,
 * and else through the raster, which finds a leaf again in each of its rows. */
static SC_NOINLINE bool take_cells(caster *cast, const sc_grid *grid, sc_cells cells,
                                   wide_ray *ray) {
    if ((cells.high_x - cells.low_x + 1) * (cells.high_y - cells.low_y + 1) >=
        grid->block_count / 4) {
        _Static_assert(SC_CACHE_LINE % sizeof(vi) == 0, "the rectangles end on a whole vector");
        for (size_t first = 0; first < grid->block_count; first += V_LANES / 2) {
            lane_mask lanes =
                rects_meeting(grid->rects + first, cells) & v_live(2 * (grid->block_count - first));
            for (; lanes != 0; lanes &= lanes - 1) {
                const size_t block = first + sc_lowest_bit(lanes) / 2;
                if (!take_block(cast, grid, block, ray)) {
                    return false;
                }
            }
        }
        return settle_wide(cast, ray);
    }
    enum { RECENT = 64 };
    uint32_t recent[RECENT];
    memset(recent, 0xFF, sizeof recent);
    sc_leaves leaves = sc_leaves_in(cells);
    for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
        bool more = recent[block % RECENT] != block;
        for (recent[block % RECENT] = block; more; more = grid->rects[block++].high & SC_CHAINED) {
            if (!take_block(cast, grid, block, ray)) {
                return false;
            }
        }
    }
    return settle_wide(cast, ray);
}

/* For a ray that the frame cannot resolve. */
static SC_NOINLINE void take_whole_grid(caster *cast, const sc_grid *grid, uint32_t slot) {
    wide_ray ray = {.slot = slot};
    bool going = settle_wide(cast, &ray);
    for (size_t block = 0; going && block < grid->block_count; block++) {
        going = take_block(cast, grid, block, &ray);
    }
    narrow_phase(cast);
}

#endif
