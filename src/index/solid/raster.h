/* A raster over some closed outlines. A cell that no face comes near is all in the same solids, so
 * one load answers for any point in it. */
#ifndef SEGCAST_INDEX_SOLID_RASTER_H
#define SEGCAST_INDEX_SOLID_RASTER_H

#include "index/set.h"

/* What is solid in a cell. */
typedef struct sc_ground {
    uint32_t layers;
    uint32_t face; /* one with the prism of the only solid there, or else SEGCAST_NONE */
} sc_ground;

enum { SC_MIXED = 0, SC_UNFILLED = UINT8_MAX }; /* A cell is one of these, or names a ground. */

/* A point that is worked out in double, from no more cells away, is found near enough. */
#define SC_RASTER_REACH 0x1p32

typedef struct sc_solid_raster {
    sc_ground *grounds; /* the start of its memory; NULL if there is no raster */
    uint8_t *cells;     /* those on its sides stand for all beyond */
    uint32_t width, height;
    double low_x, low_y, scale;
} sc_solid_raster;

/* Makes one for a set's faces, with every cell mixed or unfilled; or none, if it would not pay.
 * False if memory ran out. */
bool sc_raster_outline(sc_solid_raster *raster, const sc_set *set, sc_memory *memory);

static inline uint32_t sc_raster_step(double cells, uint32_t side) {
    return (uint32_t)(int32_t)sc_mind(sc_maxd(cells, 0), side - 1);
}

static inline uint8_t sc_raster_cell(const sc_solid_raster *raster, double x, double y) {
    const size_t row = sc_raster_step((y - raster->low_y) * raster->scale, raster->height);
    return raster->cells[row * raster->width +
                         sc_raster_step((x - raster->low_x) * raster->scale, raster->width)];
}

#endif
