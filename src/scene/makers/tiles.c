/* Segments from a window of a grid of tiles. */
#include "base/float_state.h"
#include "scene/makers/grid.h"
#include "scene/makers/writer.h"

static sc_shape_point corner_at(const sc_tile_grid *grid, size_t column, size_t row) {
    return (sc_shape_point){sc_tile_line(grid, SC_AXIS_X, column),
                            sc_tile_line(grid, SC_AXIS_Y, row)};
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
static line_side side_at(const sc_tile_grid *grid, int axis, size_t across) {
    const int other = 1 - axis;
    const size_t width = grid->size[SC_AXIS_X];
    const bool outside = across >= grid->size[other];
    return (line_side){outside,
                       outside || (across >= grid->low[other] && across < grid->high[other]),
                       axis == SC_AXIS_X ? across * width : across, axis == SC_AXIS_X ? 1 : width};
}

static inline uint32_t layers_at(const sc_tile_grid *grid, line_side side, size_t step) {
    return side.outside ? grid->outside_layers
                        : sc_tile_layers(grid, side.first_tile + step * side.tile_step);
}

static void add_run(const sc_tile_grid *grid, int axis, size_t line, size_t from, size_t to,
                    uint32_t layers, sc_segment_writer *writer) {
    if (layers != 0) {
        sc_shape_point a =
            axis == SC_AXIS_X ? corner_at(grid, from, line) : corner_at(grid, line, from);
        sc_shape_point b =
            axis == SC_AXIS_X ? corner_at(grid, to, line) : corner_at(grid, line, to);
        sc_write_segment(writer, a, b, SEGCAST_NONE, layers);
    }
}

typedef struct edge_run {
    size_t start;
    uint32_t layers;
} edge_run;

/* Adds each longest run of edges that go the same way on one grid line, in the same layers. An edge
 * has its tile on its left. Between two materials, there may be one each way. */
static void merge_line(const sc_tile_grid *grid, int axis, size_t line, sc_segment_writer *writer) {
    const line_side left = side_at(grid, axis, axis == SC_AXIS_X ? line : line - 1);
    const line_side right = side_at(grid, axis, axis == SC_AXIS_X ? line - 1 : line);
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
    const sc_tile_grid grid =
        *(const sc_tile_grid *)shape; /* A copy, which the stores cannot alias. */
    for (size_t row = grid.low[SC_AXIS_Y]; row <= grid.high[SC_AXIS_Y]; row++) {
        merge_line(&grid, SC_AXIS_X, row, writer);
    }
    for (size_t column = grid.low[SC_AXIS_X]; column <= grid.high[SC_AXIS_X]; column++) {
        merge_line(&grid, SC_AXIS_Y, column, writer);
    }
}

/* ---- Unmerged edges -------------------------------------------------------------------------- */

/* A box's edges are numbered at low y, high x, high y and low x; edge k starts at corner k. */
static void box_corners(const sc_tile_grid *grid, const size_t *low, const size_t *high,
                        sc_shape_point *corners) {
    corners[0] = corners[4] = corner_at(grid, low[SC_AXIS_X], low[SC_AXIS_Y]);
    corners[2] = corner_at(grid, high[SC_AXIS_X], high[SC_AXIS_Y]);
    corners[1] = (sc_shape_point){corners[2].x, corners[0].y};
    corners[3] = (sc_shape_point){corners[0].x, corners[2].y};
}

static void add_tile(const sc_tile_grid *grid, size_t column, size_t row,
                     sc_segment_writer *writer) {
    const size_t tile = row * grid->size[SC_AXIS_X] + column;
    if (!sc_get_flag(grid->solid, tile)) {
        return;
    }
    sc_shape_point corners[5];
    box_corners(grid, (size_t[]){column, row}, (size_t[]){column + 1, row + 1}, corners);
    for (size_t edge = 0; edge < 4; edge++) {
        sc_write_segment(writer, corners[edge], corners[edge + 1],
                         sc_get_u32_or(grid->id, tile, SEGCAST_NONE), sc_tile_layers(grid, tile));
    }
}

/* The sides of the window that are the grid's own, facing inward. */
static void add_border(const sc_tile_grid *grid, sc_segment_writer *writer) {
    const bool on_border[4] = {
        grid->low[SC_AXIS_Y] == 0, grid->high[SC_AXIS_X] == grid->size[SC_AXIS_X],
        grid->high[SC_AXIS_Y] == grid->size[SC_AXIS_Y], grid->low[SC_AXIS_X] == 0};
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
    const sc_tile_grid *grid = shape;
    for (size_t row = grid->low[SC_AXIS_Y]; row < grid->high[SC_AXIS_Y]; row++) {
        for (size_t column = grid->low[SC_AXIS_X]; column < grid->high[SC_AXIS_X]; column++) {
            add_tile(grid, column, row, writer);
        }
    }
    if (grid->outside_layers != 0 && grid->low[SC_AXIS_X] < grid->high[SC_AXIS_X]) {
        add_border(grid, writer);
    }
}

/* ---- The call -------------------------------------------------------------------------------- */

segcast_status segcast_segments_from_tiles(const segcast_tiles *tiles,
                                           const segcast_segment_buffer *buffer, size_t *count) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_segments_from_tiles(tiles, buffer, count));
    if (!tiles || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_tile_grid grid;
    SC_TRY(sc_read_tiles(tiles, true, &grid));
    return sc_make_segments(tiles->unmerged ? make_unmerged : make_merged, &grid, buffer, count);
}
