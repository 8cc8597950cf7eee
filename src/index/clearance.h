/* A grid's clearance: for each cell, the side of the largest square of cells that has it as its low
 * corner, lies in its region, and has no segment near; or SC_MAX_CLEARANCE if that is less. A short
 * ray whose box fits that square meets nothing, and need not walk. */
#ifndef SEGCAST_INDEX_CLEARANCE_H
#define SEGCAST_INDEX_CLEARANCE_H

#include "index/grid.h"

enum {
    SC_MAX_CLEARANCE = 16,
    SC_CLEARANCE_PAD = 7 /* bytes after the cells, so that eight can be taken from any of them */
};

/* Longer rays than this are seldom clear. */
#define SC_SHORT_CELLS 8.0F

/* A region is reset, has the cells near each of its segments blocked, and is then measured. */
void sc_clearance_reset(const sc_grid *grid, sc_cells region);

static inline void sc_clearance_block(const sc_grid *grid, sc_cells cells) {
    static const uint8_t ramp[16] = {0,    0,    0,    0,    0,    0,    0,    0,
                                     0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    const size_t width = grid->width;
    uint8_t *const clearance = grid->clearance;
    for (size_t x = cells.low_x; x <= cells.high_x; x += 8) {
        uint64_t kept, eight;
        memcpy(&kept, ramp + 8 - sc_minz(cells.high_x + 1 - x, 8), 8);
        for (size_t y = cells.low_y; y <= cells.high_y; y++) {
            memcpy(&eight, clearance + y * width + x, 8);
            eight &= kept;
            memcpy(clearance + y * width + x, &eight, 8);
        }
    }
}

void sc_clearance_measure(const sc_grid *grid, sc_cells region);

/* Whether one ray is sure to meet nothing in a grid that has a clearance. */
SC_INLINE bool sc_clearance_clears(const sc_grid *grid, sc_line path, float radius) {
    sc_box box = sc_line_box(sc_frame_line(&grid->frame, path));
    if (radius > 0) {
        box = sc_box_grown(box, radius * grid->frame.scale);
    }
    if (!(sc_minf(box.low_x, box.low_y) >= 0 && sc_maxf(box.high_x, box.high_y) < SC_MAX_SIDE)) {
        return false;
    }
    const uint32_t x = (uint32_t)(int32_t)box.low_x, y = (uint32_t)(int32_t)box.low_y;
    const size_t side =
        sc_maxz((uint32_t)(int32_t)box.high_x - x, (uint32_t)(int32_t)box.high_y - y);
    return x < grid->width && y < grid->height && side < grid->clearance[y * grid->width + x];
}

#endif
