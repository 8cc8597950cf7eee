/* The segments of a grid that one probe of any reach may meet.
 *
 * Stepping from leaf to leaf would meet a tall leaf again in every row of short ones. So the raster
 * is scanned instead, for the cells that differ from those to the left and below: each leaf has
 * such a cell, and usually just one. */
#ifndef SEGCAST_KERNEL_NEAR_WIDE_H
#define SEGCAST_KERNEL_NEAR_WIDE_H

#include "kernel/near/broad_phase.h"

/* Takes up to NEAR_STAGED members of the set. It may overwrite them, and a vector after them. Any
 * may come more than once. */
typedef void (*near_take_members)(void *user, const sc_set *set, uint32_t *members, size_t count);

typedef struct near_scan {
    const sc_set *set;
    const sc_grid *grid;
    near_take_members take;
    void *user;
    float x, y, reach; /* in cells */
    size_t count;
    uint32_t leaves[2 * NEAR_STAGED + V_LANES];
} near_scan;

/* From a place to the nearest of `low` to `high`. */
SC_INLINE vf near_gap(float place, vi low, vi high) {
    vf nearest = vf_min(vf_max(vf_splat(place), vf_from_int(low)), vf_from_int(high));
    return vf_sub(vf_splat(place), nearest);
}

/* Drops the leaves that miss the circle. */
SC_INLINE size_t near_cull_leaves(near_scan *scan, size_t count) {
    const sc_rect *rects = scan->grid->rects;
    const vi half = vi_splat(0xFFFF);
    stored_lane_mask meets[2 * NEAR_STAGED / V_LANES];
    near_pad(scan->leaves, count);
    for (size_t i = 0; i < count; i += V_LANES) {
        vi low = vi_gather(&rects->low, scan->leaves + i, sizeof *rects);
        vi high = vi_and_not(vi_gather(&rects->high, scan->leaves + i, sizeof *rects),
                             vi_splat(SC_CHAINED));
        vf x = near_gap(scan->x, vi_and(low, half), vi_and(high, half));
        vf y = near_gap(scan->y, vi_shr(low, 16), vi_shr(high, 16));
        vm within = vf_le(vf_fma(x, x, vf_mul(y, y)), vf_splat(scan->reach * scan->reach));
        meets[i / V_LANES] = (stored_lane_mask)(vm_bits(within) & v_live(count - i));
    }
    return near_compact(scan->leaves, scan->leaves, meets, count);
}

/* The lanes of a block but for spare ones, which come last and are alike. One of those is kept. */
SC_INLINE lane_mask near_distinct(const uint32_t *members, size_t lane) {
    vm same = vi_eq(vi_load(members + lane), vi_splat(members[SC_BLOCK - 1]));
    return (~vm_bits(same) | 1U << (SC_BLOCK - 1) >> lane) & V_ALL;
}

SC_INLINE void near_open_some(near_scan *scan, size_t count, bool filtered) {
    const sc_grid grid = *scan->grid;
    const vi middle = pack_steps(vf_splat(scan->x), vf_splat(scan->y));
    const vi reach = pack_reach(vf_splat(filtered ? scan->reach : 0));
    near_stage members;
    size_t staged = 0;
    for (size_t i = 0; i < count; i++) {
        size_t block = scan->leaves[i];
        do {
            const uint32_t *lanes = grid.members + block * SC_BLOCK;
            const uint32_t *radii = grid.reach ? grid.reach + block * SC_BLOCK : NULL;
            SC_UNROLL
            for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES, staged += V_LANES) {
                lane_mask chosen =
                    filtered
                        ? vm_bits(near_apart(&grid.blocks[block], radii, lane, middle, reach)) ^
                              V_ALL
                        : near_distinct(lanes, lane);
                near_stage_vector(&members, staged, vi_load(lanes + lane), chosen);
            }
            if (staged == NEAR_STAGED) {
                scan->take(scan->user, scan->set, members.words,
                           near_compact_stage(&members, staged));
                staged = 0;
            }
        } while (grid.rects[block++].high & SC_CHAINED);
    }
    scan->take(scan->user, scan->set, members.words, near_compact_stage(&members, staged));
}

/* Hands on the members of the leaves so far. */
static void near_open_leaves(near_scan *scan) {
    if (scan->reach <= NEAR_FILTER_REACH) {
        near_open_some(scan, scan->count, true);
    } else if (scan->count > 0) {
        near_open_some(scan, near_cull_leaves(scan, scan->count), false);
    }
    scan->count = 0;
}

static void near_add_leaves(near_scan *scan, const near_stage *leaves, size_t staged) {
    scan->count += near_compact(scan->leaves + scan->count, leaves->words, leaves->chosen, staged);
    if (scan->count > NEAR_STAGED) {
        near_open_leaves(scan);
    }
}

/* The lanes in which either word is zero. */
SC_INLINE vm near_either_zero(vi first, vi second) {
    return vm_or(vi_eq(first, vi_splat(0)), vi_eq(second, vi_splat(0)));
}

/* Stages the leaves that start in a vector of cells, whose neighbors below are `pitch` before them.
 * Returns how many words are then staged. A narrow raster has two cells to a lane, and it is rare
 * for leaves to start in both. */
SC_INLINE size_t near_scan_vector(near_stage *leaves, size_t staged, const void *raster,
                                  size_t cell, size_t pitch, bool narrow) {
    const size_t size = narrow ? sizeof(uint16_t) : sizeof(uint32_t);
    const unsigned char *at = (const unsigned char *)raster + cell * size;
    vi here = vi_load(at);
    vi left = vi_xor(here, vi_load(at - size)), below = vi_xor(here, vi_load(at - pitch * size));
    if (!narrow) {
        near_stage_vector(leaves, staged, here, vm_bits(near_either_zero(left, below)) ^ V_ALL);
        return staged + V_LANES;
    }
    vi low = vi_and(here, vi_splat(0xFFFF));
    vm high_old = near_either_zero(vi_shr(left, 16), vi_shr(below, 16));
    vm low_old = near_either_zero(vi_shl(left, 16), vi_shl(below, 16));
    near_stage_vector(leaves, staged, vi_select(high_old, low, vi_shr(here, 16)),
                      vm_bits(vm_and(high_old, low_old)) ^ V_ALL);
    lane_mask both = vm_bits(vm_or(high_old, low_old)) ^ V_ALL;
    if (SC_RARELY(both != 0)) {
        staged += V_LANES;
        near_stage_vector(leaves, staged, low, both);
    }
    return staged + V_LANES;
}

/* The last vector of a row may run past its last cell, which only adds leaves. The first column is
 * compared only with the cells below, and the first row with those to the left. */
SC_INLINE void near_scan_cells(near_scan *scan, sc_cells cells, bool narrow) {
    const void *raster = scan->grid->raster;
    const size_t width = scan->grid->width, total = width * scan->grid->height;
    const size_t lanes = narrow ? 2 * V_LANES : V_LANES;
    near_stage leaves;
    size_t staged = 0;
    uint32_t before = UINT32_MAX;
    for (size_t y = cells.low_y; y <= cells.high_y; y++) {
        const size_t pitch = y == cells.low_y ? 1 : width, first = y * width + cells.low_x;
        for (size_t cell = first; cell <= y * width + cells.high_x;) {
            if (cell == first || SC_RARELY(cell + lanes > total)) {
                uint32_t leaf = sc_raster_entry(raster, cell++, narrow);
                near_stage_vector(&leaves, staged, vi_splat(leaf), leaf != before);
                staged += V_LANES;
                before = leaf;
            } else {
                staged = near_scan_vector(&leaves, staged, raster, cell, pitch, narrow);
                cell += lanes;
            }
            if (SC_RARELY(staged >= NEAR_STAGED - V_LANES)) {
                near_add_leaves(scan, &leaves, staged);
                staged = 0;
            }
        }
    }
    near_add_leaves(scan, &leaves, staged);
    near_open_leaves(scan);
}

SC_INLINE uint32_t near_cell_at(double place, uint32_t cells) {
    return (uint32_t)(int32_t)sc_mind(sc_maxd(place, 0), (int32_t)cells - 1);
}

/* `circle` is as in a search. */
static SC_NOINLINE void near_scan_grid(const sc_set *set, const sc_grid *grid, sc_line circle,
                                       near_take_members take, void *user) {
    const sc_frame *frame = &grid->frame;
    const double x = ((double)circle.ax - frame->box.low_x) * frame->scale + SC_INSET;
    const double y = ((double)circle.ay - frame->box.low_y) * frame->scale + SC_INSET;
    const double reach = (double)circle.bx * frame->scale + SC_MARGIN;
    const double off_x = x - sc_mind(sc_maxd(x, 0), grid->width),
                 off_y = y - sc_mind(sc_maxd(y, 0), grid->height);
    if (off_x * off_x + off_y * off_y > reach * reach) {
        return;
    }
    /* From outside the grid, only a chord of the circle counts. */
    const double half_x = sqrt(reach * reach - off_y * off_y);
    const double half_y = sqrt(reach * reach - off_x * off_x);
    const sc_cells cells = {
        near_cell_at(x - half_x, grid->width), near_cell_at(y - half_y, grid->height),
        near_cell_at(x + half_x, grid->width), near_cell_at(y + half_y, grid->height)};
    near_scan scan;
    scan.set = set, scan.grid = grid, scan.take = take, scan.user = user;
    scan.count = 0;
    /* No leaf is culled for a circle so large that floats would not keep within the margin. */
    const bool culls = reach < SC_NEAR;
    scan.x = culls ? (float)x : 0, scan.y = culls ? (float)y : 0;
    scan.reach = culls ? (float)reach : INFINITY;
    if (sc_raster_is_narrow(grid->block_count)) {
        near_scan_cells(&scan, cells, true);
    } else {
        near_scan_cells(&scan, cells, false);
    }
}

#endif
