/* The segments of a grid that one probe of any reach may meet.
 *
 * Stepping from leaf to leaf would meet a tall leaf again in every row of short ones. So the raster
 * is scanned instead, for the cells that differ from those to the left and below: each leaf has
 * such a cell, and usually just one. */
#ifndef SEGCAST_KERNEL_NEAR_WIDE_H
#define SEGCAST_KERNEL_NEAR_WIDE_H

#include "kernel/near/search.h"

enum { NEAR_BATCH = 256, NEAR_BATCH_ROOM = NEAR_BATCH + 4 * SC_BLOCK };

/* Takes members of the set, which it may overwrite. Any may come more than once. */
typedef void (*near_take_members)(void *user, const sc_set *set, uint32_t *members, size_t count);

typedef struct near_scan {
    const sc_set *set;
    const sc_grid *grid;
    near_take_members take;
    void *user;
    double x, y, reach; /* in cells */
    uint32_t leaves[NEAR_BATCH_ROOM], members[NEAR_BATCH_ROOM];
} near_scan;

/* From a place to the nearest of `low` to `high`. */
SC_INLINE double near_gap(double place, uint32_t low, uint32_t high) {
    return place - sc_mind(sc_maxd(place, (int32_t)low), (int32_t)high);
}

/* Hands on the members of those of the first `count` leaves that meet the circle. */
static void near_open_leaves(near_scan *scan, size_t count) {
    const sc_grid grid = *scan->grid;
    const double limit = scan->reach * scan->reach;
    size_t meeting = 0, found = 0;
    for (size_t i = 0; i < count; i++) {
        sc_rect rect = grid.rects[scan->leaves[i]];
        double x = near_gap(scan->x, sc_corner_x(rect.low), sc_corner_x(rect.high));
        double y = near_gap(scan->y, sc_corner_y(rect.low), sc_corner_y(rect.high));
        scan->leaves[meeting] = scan->leaves[i];
        meeting += x * x + y * y <= limit;
    }
    for (size_t i = 0; i < meeting; i++) {
        size_t block = scan->leaves[i];
        do {
            found = near_append_members(scan->members, found, grid.members + block * SC_BLOCK);
            if (found >= NEAR_BATCH) {
                scan->take(scan->user, scan->set, scan->members, found);
                found = 0;
            }
        } while (grid.rects[block++].high & SC_CHAINED);
    }
    scan->take(scan->user, scan->set, scan->members, found);
}

/* The lanes in which neither word is zero. */
SC_INLINE lane_mask near_both_set(vi first, vi second) {
    return vi_bits(vi_or(vi_eq(first, vi_splat(0)), vi_eq(second, vi_splat(0)))) ^ V_ALL;
}

/* Appends the leaves that start in a vector of cells. The cells below are `pitch` before them. */
SC_INLINE size_t near_scan_vector(uint32_t *leaves, size_t count, const void *raster, size_t cell,
                                  size_t pitch, bool narrow) {
    const size_t size = narrow ? sizeof(uint16_t) : sizeof(uint32_t);
    const unsigned char *at = (const unsigned char *)raster + cell * size;
    vi here = vi_load(at);
    vi left = vi_xor(here, vi_load(at - size)), below = vi_xor(here, vi_load(at - pitch * size));
    if (!narrow) {
        return near_append(leaves, count, here, near_both_set(left, below));
    }
    count = near_append(leaves, count, vi_shr(here, 16),
                        near_both_set(vi_shr(left, 16), vi_shr(below, 16)));
    return near_append(leaves, count, vi_and(here, vi_splat(0xFFFF)),
                       near_both_set(vi_shl(left, 16), vi_shl(below, 16)));
}

/* A vector may run past the row's last cell, which only adds leaves. */
SC_INLINE void near_scan_cells(near_scan *scan, sc_cells cells, bool narrow) {
    const void *raster = scan->grid->raster;
    const size_t width = scan->grid->width, total = width * scan->grid->height;
    const size_t lanes = narrow ? 2 * V_LANES : V_LANES;
    size_t count = 0;
    uint32_t first_leaf = UINT32_MAX; /* of the row before */
    for (size_t y = cells.low_y; y <= cells.high_y; y++) {
        const size_t pitch = y == cells.low_y ? 1 : width, last = y * width + cells.high_x;
        size_t cell = y * width + cells.low_x;
        uint32_t leaf = sc_raster_entry(raster, cell++, narrow);
        scan->leaves[count] = leaf;
        count += leaf != first_leaf;
        first_leaf = leaf;
        do {
            if (count >= NEAR_BATCH) {
                near_open_leaves(scan, count);
                count = 0;
            }
            if (SC_RARELY(cell + lanes > total)) {
                scan->leaves[count] = sc_raster_entry(raster, sc_minz(cell, last), narrow);
                count += scan->leaves[count] != leaf;
                leaf = sc_raster_entry(raster, sc_minz(cell++, last), narrow);
            } else {
                count = near_scan_vector(scan->leaves, count, raster, cell, pitch, narrow);
                cell += lanes;
            }
        } while (cell <= last);
    }
    near_open_leaves(scan, count);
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
    const double off_x = near_gap(x, 0, grid->width), off_y = near_gap(y, 0, grid->height);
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
    scan.x = x, scan.y = y, scan.reach = reach;
    if (sc_raster_is_narrow(grid->block_count)) {
        near_scan_cells(&scan, cells, true);
    } else {
        near_scan_cells(&scan, cells, false);
    }
}

#endif
