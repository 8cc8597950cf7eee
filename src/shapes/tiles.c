/* Segments from a grid of solid and free tiles. */
#include "shapes/sink.h"

enum { AXIS_X, AXIS_Y };

typedef struct tile_grid {
    size_t size[2];
    double origin[2], pitch[2];
    sc_column solid, id;
    bool solid_outside;
} tile_grid;

/* Every use of a grid line goes through here, so edges that meet share their corner's floats. */
static float line_position(const tile_grid *grid, int axis, size_t line) {
    float position = (float)(grid->origin[axis] + (double)line * grid->pitch[axis]);
    return fabsf(position) < FLT_MIN ? 0.0F : position;
}

static sc_corner corner_at(const tile_grid *grid, size_t column, size_t row) {
    return (sc_corner){line_position(grid, AXIS_X, column), line_position(grid, AXIS_Y, row)};
}

/* A column or row of -1 wraps round, and so is outside too. */
static bool is_solid(const tile_grid *grid, size_t column, size_t row) {
    if (column >= grid->size[AXIS_X] || row >= grid->size[AXIS_Y]) {
        return grid->solid_outside;
    }
    return sc_get_flag(grid->solid, row * grid->size[AXIS_X] + column);
}

/* The way one tile's edge runs on a grid line along `axis`, with the solid on its left: 1 forwards,
 * -1 backwards, or 0 if it does not part solid from free. */
static int edge_direction(const tile_grid *grid, int axis, size_t line, size_t step) {
    if (axis == AXIS_X) {
        return (int)is_solid(grid, step, line) - (int)is_solid(grid, step, line - 1);
    }
    return (int)is_solid(grid, line - 1, step) - (int)is_solid(grid, line, step);
}

static void add_run(const tile_grid *grid, int axis, size_t line, size_t from, size_t to,
                    sc_sink *sink) {
    sc_corner a = axis == AXIS_X ? corner_at(grid, from, line) : corner_at(grid, line, from);
    sc_corner b = axis == AXIS_X ? corner_at(grid, to, line) : corner_at(grid, line, to);
    sc_sink_add(sink, a, b, (uint32_t)sink->count);
}

/* Adds each longest run of edges that go the same way on one grid line. */
static void merge_line(const tile_grid *grid, int axis, size_t line, sc_sink *sink) {
    size_t length = grid->size[axis], start = 0;
    int running = 0;
    for (size_t step = 0; step <= length; step++) {
        int direction = step < length ? edge_direction(grid, axis, line, step) : 0;
        if (direction == running) {
            continue;
        }
        if (running > 0) {
            add_run(grid, axis, line, start, step, sink);
        } else if (running < 0) {
            add_run(grid, axis, line, step, start, sink);
        }
        running = direction;
        start = step;
    }
}

static void make_merged(const void *shape, sc_sink *sink) {
    const tile_grid *grid = shape;
    for (size_t row = 0; row <= grid->size[AXIS_Y]; row++) {
        merge_line(grid, AXIS_X, row, sink);
    }
    for (size_t column = 0; column <= grid->size[AXIS_X]; column++) {
        merge_line(grid, AXIS_Y, column, sink);
    }
}

/* Adds the edges at low y, high x, high y and low x. */
static void add_box(sc_corner low, sc_corner high, bool inward, uint32_t id, sc_sink *sink) {
    const sc_corner corners[5] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (size_t edge = 0; edge < 4; edge++) {
        sc_corner a = corners[edge], b = corners[edge + 1];
        sc_sink_add(sink, inward ? b : a, inward ? a : b, id);
    }
}

static void make_unmerged(const void *shape, sc_sink *sink) {
    const tile_grid *grid = shape;
    size_t width = grid->size[AXIS_X], height = grid->size[AXIS_Y];
    for (size_t tile = 0; tile < width * height; tile++) {
        if (sc_get_flag(grid->solid, tile)) {
            size_t column = tile % width, row = tile / width;
            add_box(corner_at(grid, column, row), corner_at(grid, column + 1, row + 1), false,
                    sc_get_u32_or(grid->id, tile, (uint32_t)tile), sink);
        }
    }
    if (grid->solid_outside && width != 0) {
        add_box(corner_at(grid, 0, 0), corner_at(grid, width, height), true, SEGCAST_NONE, sink);
    }
}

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
                       .solid_outside = tiles->solid_outside != 0};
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
    sc_corner low = corner_at(grid, 0, 0), high = corner_at(grid, width, height);
    return sc_valid_point(low.x, low.y) && sc_valid_point(high.x, high.y) ? SEGCAST_OK
                                                                          : SEGCAST_BAD_POINT;
}

segcast_status segcast_segments_from_tiles(const segcast_tiles *tiles,
                                           const segcast_segment_buffer *buffer, size_t *count) {
    if (!tiles || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(SC_CHECK_RESERVED(tiles));
    tile_grid grid = read_grid(tiles);
    SC_TRY(check_grid(&grid));
    return sc_make_segments(tiles->unmerged ? make_unmerged : make_merged, &grid, buffer, count);
}
