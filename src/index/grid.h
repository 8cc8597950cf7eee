/* A grid: the plane cut into rectangular leaves, and a raster that finds a cell's leaf in one load.
 * A leaf is one block, or a chain of consecutive blocks, and holds every segment near its
 * rectangle. A rectangle may reach into its neighbours' empty space, which saves a ray a step in
 * ten.
 *
 * Every lane names a segment that exists. In a grid of static segments or chunks, a lane that is
 * not spare also has that segment's true place; in the moving set's, it may have an earlier one. */
#ifndef SEGCAST_INDEX_GRID_H
#define SEGCAST_INDEX_GRID_H

#include "base/memory.h"
#include "index/block.h"
#include "index/set.h"

/* Corners in cells, x below y; the high one is just outside. */
typedef struct sc_rect {
    uint32_t low, high;
} sc_rect;

/* In a rectangle's `high`: the next block belongs to the same leaf. */
#define SC_CHAINED 0x80000000U

typedef struct sc_grid {
    sc_frame frame;
    uint32_t width, height, block_count;
    sc_block *blocks;  /* the start of the grid's memory */
    sc_rect *rects;    /* by block */
    uint32_t *members; /* by lane: an index in the set; a spare lane repeats some other */
    uint32_t *reach;   /* by lane: the radius, packed; NULL if all its segments are thin */
    /* By cell: its leaf's first block, in 16 bits if that is enough. After the cells, entry b is
     * block b, so that the next block of a chain is looked up like any other. */
    void *raster;
    uint8_t *clearance; /* as index/clearance.h says; or NULL */
    uint32_t fineness;  /* the clearance's cells across one of the raster's */
} sc_grid;

static inline bool sc_raster_is_narrow(size_t block_count) {
    return block_count <= UINT16_MAX;
}

static inline uint32_t sc_raster_entry(const void *raster, size_t cell, bool narrow) {
    return narrow ? ((const uint16_t *)raster)[cell] : ((const uint32_t *)raster)[cell];
}

static inline uint32_t sc_raster_leaf(const sc_grid *grid, size_t cell) {
    return sc_raster_entry(grid->raster, cell, sc_raster_is_narrow(grid->block_count));
}

static inline void sc_raster_set(const sc_grid *grid, size_t cell, uint32_t block) {
    if (sc_raster_is_narrow(grid->block_count)) {
        ((uint16_t *)grid->raster)[cell] = (uint16_t)block;
    } else {
        ((uint32_t *)grid->raster)[cell] = block;
    }
}

static inline uint32_t sc_corner(uint32_t x, uint32_t y) {
    return x | y << 16;
}

static inline uint32_t sc_corner_x(uint32_t corner) {
    return corner & 0xFFFFU;
}

static inline uint32_t sc_corner_y(uint32_t corner) {
    return (corner & ~SC_CHAINED) >> 16;
}

/* A range of cells, both ends included. */
typedef struct sc_cells {
    uint32_t low_x, low_y, high_x, high_y;
} sc_cells;

static inline uint32_t sc_clamp_cell(float value, uint32_t low, uint32_t high) {
    return (uint32_t)(int32_t)sc_minf(sc_maxf(value, (float)low), (float)high);
}

/* The cells of `within` that a box covers, or failing that the nearest. */
static inline sc_cells sc_box_cells(sc_box box, sc_cells within) {
    return (sc_cells){sc_clamp_cell(box.low_x, within.low_x, within.high_x),
                      sc_clamp_cell(box.low_y, within.low_y, within.high_y),
                      sc_clamp_cell(box.high_x, within.low_x, within.high_x),
                      sc_clamp_cell(box.high_y, within.low_y, within.high_y)};
}

/* Visits leaves that together cover a range of cells, some perhaps more than once. */
typedef struct sc_leaves {
    sc_cells cells;
    uint32_t x, y, next_y;
} sc_leaves;

static inline sc_leaves sc_leaves_in(sc_cells cells) {
    return (sc_leaves){cells, cells.low_x, cells.low_y, UINT32_MAX};
}

SC_INLINE bool sc_next_leaf(const sc_grid *grid, sc_leaves *leaves, uint32_t *block) {
    if (leaves->y > leaves->cells.high_y) {
        return false;
    }
    *block = sc_raster_leaf(grid, (size_t)leaves->y * grid->width + leaves->x);
    sc_rect rect = grid->rects[*block];
    leaves->x = sc_corner_x(rect.high);
    leaves->next_y = (uint32_t)sc_minz(leaves->next_y, sc_corner_y(rect.high));
    bool row_ends = leaves->x > leaves->cells.high_x;
    leaves->x = row_ends ? leaves->cells.low_x : leaves->x;
    leaves->y = row_ends ? leaves->next_y : leaves->y;
    leaves->next_y = row_ends ? UINT32_MAX : leaves->next_y;
    return true;
}

#endif
