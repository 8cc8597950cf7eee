/* Segments from a window of a grid of tiles. */
#include "base/float_state.h"
#include "shapes/writer.h"

enum { AXIS_X, AXIS_Y };

typedef struct tile_grid {
    size_t size[2];
    size_t low[2], high[2]; /* the window; `high` is just outside */
    double origin[2], pitch[2];
    sc_column solid, id, material_layers;
    uint32_t outside_layers;
} tile_grid;

/* Every use of a grid line goes through here, so edges that meet share their corner's floats. */
static float line_position(const tile_grid *grid, int axis, size_t line) {
    float position = (float)(grid->origin[axis] + (double)line * grid->pitch[axis]);
    return fabsf(position) < FLT_MIN ? 0.0F : position;
}

static sc_shape_point corner_at(const tile_grid *grid, size_t column, size_t row) {
    return (sc_shape_point){line_position(grid, AXIS_X, column), line_position(grid, AXIS_Y, row)};
}

static inline uint32_t layers_of_tile(const tile_grid *grid, size_t tile) {
    uint8_t material = grid->solid.base[tile * grid->solid.step];
    return material == 0 ? 0 : sc_get_u32_or(grid->material_layers, material, SEGCAST_ALL_LAYERS);
}

/* ---- Merged edges ---------------------------------------------------------------------------- */

/* The tiles on one side of a grid line. */
typedef struct line_side {
    bool outside;
    bool owned; /* its edges are this window's to give */
    size_t first_tile, tile_step;
} line_side;

/* The row or column `across` may be -1, which wraps round and so is outside too. A window that has
 * a side of the line at all owns the outside's edges along it. */
static line_side side_at(const tile_grid *grid, int axis, size_t across) {
    const int other = 1 - axis;
    const size_t width = grid->size[AXIS_X];
    const bool outside = across >= grid->size[other];
    return (line_side){outside,
                       outside || (across >= grid->low[other] && across < grid->high[other]),
                       axis == AXIS_X ? across * width : across, axis == AXIS_X ? 1 : width};
}

static inline uint32_t layers_at(const tile_grid *grid, line_side side, size_t step) {
    return side.outside ? grid->outside_layers
                        : layers_of_tile(grid, side.first_tile + step * side.tile_step);
}

static void add_run(const tile_grid *grid, int axis, size_t line, size_t from, size_t to,
                    uint32_t layers, sc_segment_writer *writer) {
    if (layers != 0) {
        sc_shape_point a =
            axis == AXIS_X ? corner_at(grid, from, line) : corner_at(grid, line, from);
        sc_shape_point b = axis == AXIS_X ? corner_at(grid, to, line) : corner_at(grid, line, to);
        sc_write_segment(writer, a, b, (uint32_t)writer->count, layers);
    }
}

typedef struct edge_run {
    size_t start;
    uint32_t layers;
} edge_run;

/* Adds each longest run of edges that go the same way on one grid line, in the same layers. An edge
 * has its tile on its left. Between two materials, there may be one each way. */
static void merge_line(const tile_grid *grid, int axis, size_t line, sc_segment_writer *writer) {
    const line_side left = side_at(grid, axis, axis == AXIS_X ? line : line - 1);
    const line_side right = side_at(grid, axis, axis == AXIS_X ? line - 1 : line);
    const uint32_t left_owned = left.owned ? UINT32_MAX : 0;
    const uint32_t right_owned = right.owned ? UINT32_MAX : 0;
    const size_t end = grid->high[axis];
    edge_run forward = {0}, backward = {0};
    for (size_t step = grid->low[axis]; step <= end; step++) {
        uint32_t on_left = step < end ? layers_at(grid, left, step) : 0;
        uint32_t on_right = step < end ? layers_at(grid, right, step) : 0;
        uint32_t ahead = on_left & ~on_right & left_owned, back = on_right & ~on_left & right_owned;
        if (ahead != forward.layers) {
            add_run(grid, axis, line, forward.start, step, forward.layers, writer);
            forward = (edge_run){step, ahead};
        }
        if (back != backward.layers) {
            add_run(grid, axis, line, step, backward.start, backward.layers, writer);
            backward = (edge_run){step, back};
        }
    }
}

static void make_merged(const void *shape, sc_segment_writer *writer) {
    const tile_grid grid = *(const tile_grid *)shape; /* A copy, which the stores cannot alias. */
    for (size_t row = grid.low[AXIS_Y]; row <= grid.high[AXIS_Y]; row++) {
        merge_line(&grid, AXIS_X, row, writer);
    }
    for (size_t column = grid.low[AXIS_X]; column <= grid.high[AXIS_X]; column++) {
        merge_line(&grid, AXIS_Y, column, writer);
    }
}

/* ---- Unmerged edges -------------------------------------------------------------------------- */

/* A box's edges are numbered at low y, high x, high y and low x; edge k starts at corner k. */
static void box_corners(const tile_grid *grid, const size_t *low, const size_t *high,
                        sc_shape_point *corners) {
    corners[0] = corners[4] = corner_at(grid, low[AXIS_X], low[AXIS_Y]);
    corners[2] = corner_at(grid, high[AXIS_X], high[AXIS_Y]);
    corners[1] = (sc_shape_point){corners[2].x, corners[0].y};
    corners[3] = (sc_shape_point){corners[0].x, corners[2].y};
}

static void add_tile(const tile_grid *grid, size_t column, size_t row, sc_segment_writer *writer) {
    const size_t tile = row * grid->size[AXIS_X] + column;
    if (!sc_get_flag(grid->solid, tile)) {
        return;
    }
    sc_shape_point corners[5];
    box_corners(grid, (size_t[]){column, row}, (size_t[]){column + 1, row + 1}, corners);
    for (size_t edge = 0; edge < 4; edge++) {
        sc_write_segment(writer, corners[edge], corners[edge + 1],
                         sc_get_u32_or(grid->id, tile, (uint32_t)tile), layers_of_tile(grid, tile));
    }
}

/* The sides of the window that are the grid's own, facing inward. */
static void add_border(const tile_grid *grid, sc_segment_writer *writer) {
    const bool on_border[4] = {grid->low[AXIS_Y] == 0, grid->high[AXIS_X] == grid->size[AXIS_X],
                               grid->high[AXIS_Y] == grid->size[AXIS_Y], grid->low[AXIS_X] == 0};
    sc_shape_point corners[5];
    box_corners(grid, grid->low, grid->high, corners);
    for (size_t edge = 0; edge < 4; edge++) {
        if (on_border[edge]) {
            sc_write_segment(writer, corners[edge + 1], corners[edge], SEGCAST_NONE,
                             grid->outside_layers);
        }
    }
}

static void make_unmerged(const void *shape, sc_segment_writer *writer) {
    const tile_grid *grid = shape;
    for (size_t row = grid->low[AXIS_Y]; row < grid->high[AXIS_Y]; row++) {
        for (size_t column = grid->low[AXIS_X]; column < grid->high[AXIS_X]; column++) {
            add_tile(grid, column, row, writer);
        }
    }
    if (grid->outside_layers != 0 && grid->low[AXIS_X] < grid->high[AXIS_X]) {
        add_border(grid, writer);
    }
}

/* ---- The call -------------------------------------------------------------------------------- */

/* A grid with no tiles gets no width and no height, whichever of the two was zero. */
static tile_grid read_grid(const segcast_tiles *tiles) {
    bool empty = tiles->width == 0 || tiles->height == 0;
    float tile_width = tiles->tile_width != 0 ? tiles->tile_width : 1.0F;
    float tile_height = tiles->tile_height != 0 ? tiles->tile_height : tile_width;
    return (tile_grid){.size = {empty ? 0 : tiles->width, empty ? 0 : tiles->height},
                       .origin = {tiles->origin_x, tiles->origin_y},
                       .pitch = {tile_width, tile_height},
                       .solid = SC_COLUMN(tiles, solid),
                       .id = SC_COLUMN(tiles, id),
                       .material_layers =
                           sc_column_make(tiles->material_layers, 0, sizeof(uint32_t)),
                       .outside_layers = tiles->solid_outside ? SEGCAST_ALL_LAYERS : 0};
}

static segcast_status check_grid(const tile_grid *grid) {
    size_t width = grid->size[AXIS_X], height = grid->size[AXIS_Y];
    if (width != 0 && height > SEGCAST_MAX_BATCH / width) {
        return SEGCAST_TOO_MANY;
    }
    if (width != 0 && !grid->solid.base) {
        return SEGCAST_MISSING_COLUMN;
    }
    if (!sc_valid_radius((float)grid->pitch[AXIS_X]) ||
        !sc_valid_radius((float)grid->pitch[AXIS_Y])) {
        return SEGCAST_BAD_OPTION;
    }
    sc_shape_point low = corner_at(grid, 0, 0), high = corner_at(grid, width, height);
    return sc_valid_point(low.x, low.y) && sc_valid_point(high.x, high.y) ? SEGCAST_OK
                                                                          : SEGCAST_BAD_POINT;
}

/* A window must start on a tile and have a size. It may overhang the far sides. */
static segcast_status read_window(const segcast_tiles *tiles, tile_grid *grid) {
    const size_t start[2] = {tiles->window.column, tiles->window.row};
    const size_t size[2] = {tiles->window.width, tiles->window.height};
    const bool whole = (start[AXIS_X] | start[AXIS_Y] | size[AXIS_X] | size[AXIS_Y]) == 0;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!whole && (start[axis] >= grid->size[axis] || size[axis] == 0)) {
            return SEGCAST_BAD_OPTION;
        }
        const size_t rest = grid->size[axis] - start[axis];
        grid->low[axis] = start[axis];
        grid->high[axis] = start[axis] + (whole ? rest : sc_minz(size[axis], rest));
    }
    return SEGCAST_OK;
}

segcast_status segcast_segments_from_tiles(const segcast_tiles *tiles,
                                           const segcast_segment_buffer *buffer, size_t *count) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_segments_from_tiles(tiles, buffer, count));
    if (!tiles || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(SC_CHECK_RESERVED(tiles));
    tile_grid grid = read_grid(tiles);
    SC_TRY(check_grid(&grid));
    SC_TRY(read_window(tiles, &grid));
    return sc_make_segments(tiles->unmerged ? make_unmerged : make_merged, &grid, buffer, count);
}
