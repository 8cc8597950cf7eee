#include "scene/makers/grid.h"

/* A grid with no tiles gets no width and no height, whichever of the two was zero. */
static sc_tile_grid read_grid(const segcast_tiles *tiles) {
    bool empty = tiles->width == 0 || tiles->height == 0;
    float tile_width = tiles->tile_width != 0 ? tiles->tile_width : 1.0F;
    float tile_height = tiles->tile_height != 0 ? tiles->tile_height : tile_width;
    return (sc_tile_grid){.size = {empty ? 0 : tiles->width, empty ? 0 : tiles->height},
                          .origin = {tiles->origin_x, tiles->origin_y},
                          .pitch = {tile_width, tile_height},
                          .solid = SC_COLUMN(tiles, solid),
                          .id = SC_COLUMN(tiles, id),
                          .material_layers =
                              sc_column_make(tiles->material_layers, 0, sizeof(uint32_t)),
                          .outside_layers = tiles->solid_outside ? SEGCAST_ALL_LAYERS : 0};
}

static segcast_status check_grid(const sc_tile_grid *grid, bool needs_solid) {
    size_t width = grid->size[SC_AXIS_X], height = grid->size[SC_AXIS_Y];
    if (width != 0 && height > SEGCAST_MAX_BATCH / width) {
        return SEGCAST_TOO_MANY;
    }
    if (needs_solid && width != 0 && !grid->solid.base) {
        return SEGCAST_MISSING_COLUMN;
    }
    if (!sc_valid_radius((float)grid->pitch[SC_AXIS_X]) ||
        !sc_valid_radius((float)grid->pitch[SC_AXIS_Y])) {
        return SEGCAST_BAD_OPTION;
    }
    const sc_line diagonal = {sc_tile_line(grid, SC_AXIS_X, 0), sc_tile_line(grid, SC_AXIS_Y, 0),
                              sc_tile_line(grid, SC_AXIS_X, width),
                              sc_tile_line(grid, SC_AXIS_Y, height)};
    return sc_valid_line(diagonal) ? SEGCAST_OK : SEGCAST_BAD_POINT;
}

/* A window must start on a tile and have a size. It may overhang the far sides. */
static segcast_status read_window(const segcast_tiles *tiles, sc_tile_grid *grid) {
    const size_t start[2] = {tiles->window.column, tiles->window.row};
    const size_t size[2] = {tiles->window.width, tiles->window.height};
    const bool whole =
        (start[SC_AXIS_X] | start[SC_AXIS_Y] | size[SC_AXIS_X] | size[SC_AXIS_Y]) == 0;
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        if (!whole && (start[axis] >= grid->size[axis] || size[axis] == 0)) {
            return SEGCAST_BAD_OPTION;
        }
        const size_t rest = grid->size[axis] - start[axis];
        grid->low[axis] = start[axis];
        grid->high[axis] = start[axis] + (whole ? rest : sc_minz(size[axis], rest));
    }
    return SEGCAST_OK;
}

segcast_status sc_read_tiles(const segcast_tiles *tiles, bool needs_solid, sc_tile_grid *grid) {
    *grid = read_grid(tiles);
    SC_TRY(check_grid(grid, needs_solid));
    return read_window(tiles, grid);
}
