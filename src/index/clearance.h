/* A grid's clearance: for each cell, the side of the largest square of cells that has it as its low
 * corner, lies in its region, and has no segment near; or SC_MAX_CLEARANCE if that is less. A short
 * ray whose box fits that square meets nothing, and need not walk.
 *
 * The moving set's rasters are coarse, so their clearance has finer cells. Its squares are at most
 * SC_FINE_CLEARANCE wide, which lets each segment lower the cells round it with no further pass. */
#ifndef SEGCAST_INDEX_CLEARANCE_H
#define SEGCAST_INDEX_CLEARANCE_H

#include "index/grid.h"

enum {
    SC_MAX_CLEARANCE = 16,
    SC_FINENESS = 4,
    SC_FINE_CLEARANCE = 3,
    SC_CLEARANCE_PAD = 7 /* bytes after the cells, so that eight can be taken from any of them */
};

/* Longer rays than this are seldom clear. */
#define SC_SHORT_CELLS 8.0F

static inline uint64_t sc_eight_at(const uint8_t *bytes) {
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return eight;
}

/* Eight bytes, with all bits set but in the first `count`. */
static inline uint64_t sc_bytes_from(size_t count) {
    static const uint8_t ramp[16] = {0,    0,    0,    0,    0,    0,    0,    0,
                                     0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    return sc_eight_at(ramp + 8 - sc_minz(count, 8));
}

static inline void sc_keep_bits(uint8_t *bytes, uint64_t kept) {
    kept &= sc_eight_at(bytes);
    memcpy(bytes, &kept, sizeof kept);
}

/* A region is reset, has the cells near each of its segments blocked, and is then measured. */
void sc_clearance_reset(const sc_grid *grid, sc_cells region);

static inline void sc_clearance_block(const sc_grid *grid, sc_cells cells) {
    const size_t width = grid->width;
    uint8_t *const clearance = grid->clearance;
    for (size_t x = cells.low_x; x <= cells.high_x; x += 8) {
        const uint64_t kept = sc_bytes_from(cells.high_x + 1 - x);
        for (size_t y = cells.low_y; y <= cells.high_y; y++) {
            sc_keep_bits(clearance + y * width + x, kept);
        }
    }
}

void sc_clearance_measure(const sc_grid *grid, sc_cells region);

/* A fine clearance is filled with SC_FINE_CLEARANCE, and then lowered for the cells near each
 * segment. The bits that two sides share are no more than the lesser, so eight take one AND. */
SC_INLINE void sc_clearance_lower(uint8_t *clearance, size_t width, sc_cells cells) {
    static const uint8_t sides[SC_FINE_CLEARANCE][10] = {
        {2, 1}, {2, 1, 1, 1, 1, 1, 1, 1, 1, 1}, {2, 2, 2, 2, 2, 2, 2, 2, 2, 2}};
    size_t before = sc_minz(cells.low_x, 2);
    for (size_t x = cells.low_x - before; x <= cells.high_x; x += 8, before = 0) {
        const uint64_t beyond = sc_bytes_from(cells.high_x + 1 - x);
        uint8_t *const first = clearance + cells.low_y * width + x;
        for (size_t below = 1; below < SC_FINE_CLEARANCE && below <= cells.low_y; below++) {
            sc_keep_bits(first - below * width, sc_eight_at(sides[below] + 2 - before) | beyond);
        }
        const uint64_t kept = sc_eight_at(sides[0] + 2 - before) | beyond;
        for (size_t row = 0; row <= cells.high_y - cells.low_y; row++) {
            sc_keep_bits(first + row * width, kept);
        }
    }
}

/* The clearance's cells in one of the world's units. */
static inline float sc_clearance_scale(const sc_grid *grid) {
    return grid->frame.scale * (float)grid->fineness;
}

static inline sc_box sc_box_scaled(sc_box box, float factor) {
    return (sc_box){box.low_x * factor, box.low_y * factor, box.high_x * factor,
                    box.high_y * factor};
}

/* Whether one ray is sure to meet nothing in a grid that has a clearance. */
SC_INLINE bool sc_clearance_clears(const sc_grid *grid, sc_line path, float radius) {
    sc_box box = sc_line_box(sc_frame_line(&grid->frame, path));
    if (radius > 0) {
        box = sc_box_grown(box, radius * grid->frame.scale);
    }
    box = sc_box_scaled(box, (float)grid->fineness);
    if (!(sc_minf(box.low_x, box.low_y) >= 0 && sc_maxf(box.high_x, box.high_y) < SC_MAX_SIDE)) {
        return false;
    }
    const uint32_t x = (uint32_t)(int32_t)box.low_x, y = (uint32_t)(int32_t)box.low_y;
    const size_t side =
        sc_maxz((uint32_t)(int32_t)box.high_x - x, (uint32_t)(int32_t)box.high_y - y);
    const uint32_t width = grid->width * grid->fineness, height = grid->height * grid->fineness;
    return x < width && y < height && side < grid->clearance[y * width + x];
}

#endif
