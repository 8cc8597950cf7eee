/* A grid of tiles and its window, as segments and fog both read them. */
#ifndef SEGCAST_SCENE_MAKERS_GRID_H
#define SEGCAST_SCENE_MAKERS_GRID_H

#include "base/check.h"

enum { SC_AXIS_X, SC_AXIS_Y };

typedef struct sc_tile_grid {
    size_t size[2];
    size_t low[2], high[2]; /* the window; `high` is just outside */
    double origin[2], pitch[2];
    sc_column solid, id, material_layers;
    uint32_t outside_layers;
} sc_tile_grid;

/* Every use of a grid line goes through here, so edges that meet share their corner's floats. */
static inline float sc_tile_line(const sc_tile_grid *grid, int axis, size_t line) {
    float position = (float)(grid->origin[axis] + (double)line * grid->pitch[axis]);
    return fabsf(position) < FLT_MIN ? 0.0F : position;
}

static inline float sc_tile_centre(const sc_tile_grid *grid, int axis, size_t tile) {
    float position = (float)(grid->origin[axis] + ((double)tile + 0.5) * grid->pitch[axis]);
    return fabsf(position) < FLT_MIN ? 0.0F : position;
}

static inline uint32_t sc_tile_layers(const sc_tile_grid *grid, size_t tile) {
    uint8_t material = grid->solid.base[tile * grid->solid.step];
    return material == 0 ? 0 : sc_get_u32_or(grid->material_layers, material, SEGCAST_ALL_LAYERS);
}

/* Checks all but the values in the columns. */
segcast_status sc_read_tiles(const segcast_tiles *tiles, bool needs_solid, sc_tile_grid *grid);

#endif
