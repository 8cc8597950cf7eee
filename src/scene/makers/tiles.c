/* Segments from a window of a grid of tiles. Faces come first, and then any seams. */
#include "base/float_state.h"
#include "index/solid/outline.h"
#include "scene/makers/grid.h"
#include "scene/makers/writer.h"

typedef struct tile_map {
    sc_tile_grid grid;
    sc_column bottom, top, density; /* by material */
    bool has_prisms;
    bool framed; /* the solid outside's own faces would not make a room, so seams do */
} tile_map;

static sc_shape_point corner_at(const sc_tile_grid *grid, size_t column, size_t row) {
    return (sc_shape_point){sc_tile_line(grid, SC_AXIS_X, column),
                            sc_tile_line(grid, SC_AXIS_Y, row)};
}

/* What is on one side of an edge. Material 0 stands for the outside too. */
typedef struct filling {
    uint32_t layers, material;
} filling;

static filling filling_of(const sc_tile_grid *grid, size_t tile) {
    return (filling){sc_tile_layers(grid, tile), grid->solid.base[tile * grid->solid.step]};
}

static sc_prism prism_of(const tile_map *map, uint32_t material) {
    const sc_prism usual = SC_DEFAULT_PRISM;
    return material == 0 ? usual
                         : (sc_prism){sc_get_float_or(map->bottom, material, usual.bottom),
                                      sc_get_float_or(map->top, material, usual.top),
                                      sc_get_float_or(map->density, material, usual.density)};
}

static bool same_prism(const tile_map *map, uint32_t first, uint32_t second) {
    return !map->has_prisms || first == second ||
           sc_compare_prisms(prism_of(map, first), prism_of(map, second)) == 0;
}

/* The layers in which one solid goes on from a tile into its neighbour. */
static inline uint32_t shared_layers(const tile_map *map, filling first, filling second) {
    const uint32_t shared = first.layers & second.layers;
    return shared != 0 && same_prism(map, first.material, second.material) ? shared : 0;
}

/* ---- Merged edges ---------------------------------------------------------------------------- */

/* The tiles on one side of a grid line. */
typedef struct line_side {
    bool outside;
    bool in_window;
    size_t first_tile, tile_step;
} line_side;

/* The row or column `across` may be -1, which wraps round and so is outside too. */
static line_side side_at(const sc_tile_grid *grid, int axis, size_t across) {
    const int other = 1 - axis;
    const size_t width = grid->size[SC_AXIS_X];
    return (line_side){across >= grid->size[other],
                       across >= grid->low[other] && across < grid->high[other],
                       axis == SC_AXIS_X ? across * width : across, axis == SC_AXIS_X ? 1 : width};
}

static inline filling filling_at(const sc_tile_grid *grid, line_side side, size_t step) {
    return side.outside ? (filling){grid->outside_layers, 0}
                        : filling_of(grid, side.first_tile + step * side.tile_step);
}

/* Edges that go one way along a grid line, with their tiles on the left. */
typedef struct edge_run {
    int axis, solid;
    size_t line, start;
    bool backward;
    filling edge; /* it has no layers between runs */
} edge_run;

static void write_run(const tile_map *map, const edge_run *run, size_t end,
                      sc_segment_writer *writer) {
    const bool falling = run->backward != (run->solid < 0);
    const size_t from = falling ? end : run->start, to = falling ? run->start : end;
    const bool level = run->axis == SC_AXIS_X;
    sc_write_segment(writer,
                     corner_at(&map->grid, level ? from : run->line, level ? run->line : from),
                     corner_at(&map->grid, level ? to : run->line, level ? run->line : to),
                     &(sc_segment_style){SEGCAST_NONE, run->edge.layers, run->solid,
                                         prism_of(map, run->edge.material)});
}

static inline void extend_run(const tile_map *map, edge_run *run, size_t step, filling edge,
                              sc_segment_writer *writer) {
    if (edge.layers != run->edge.layers ||
        (edge.layers != 0 && !same_prism(map, edge.material, run->edge.material))) {
        if (run->edge.layers != 0) {
            write_run(map, run, step, writer);
        }
        run->start = step;
        run->edge = edge;
    }
}

/* Adds each longest run of like edges on one grid line. Between two materials there may be one each
 * way. A face has the layers in which its solid ends there, and a seam those in which it goes on
 * into another window. The faces of the outside belong to the window that they border. */
static void merge_line(const tile_map *map, int axis, size_t line, int solid,
                       sc_segment_writer *writer) {
    const sc_tile_grid *grid = &map->grid;
    const line_side left = side_at(grid, axis, axis == SC_AXIS_X ? line : line - 1);
    const line_side right = side_at(grid, axis, axis == SC_AXIS_X ? line - 1 : line);
    const bool seams = solid == SEGCAST_SEAM_IN_FRONT;
    const uint32_t flip = seams ? 0 : UINT32_MAX;
    const uint32_t left_owned = left.in_window || (left.outside && !seams) ? UINT32_MAX : 0;
    const uint32_t right_owned = right.in_window || (right.outside && !seams) ? UINT32_MAX : 0;
    const size_t end = grid->high[axis];
    edge_run forward = {axis, solid, line, 0, false, {0}},
             backward = {axis, solid, line, 0, true, {0}};
    for (size_t step = grid->low[axis]; step <= end; step++) {
        filling ahead = step < end ? filling_at(grid, left, step) : (filling){0};
        filling back = step < end ? filling_at(grid, right, step) : (filling){0};
        const uint32_t shared = shared_layers(map, ahead, back);
        ahead.layers &= (shared ^ flip) & left_owned;
        back.layers &= (shared ^ flip) & right_owned;
        extend_run(map, &forward, step, ahead, writer);
        extend_run(map, &backward, step, back, writer);
    }
}

/* ---- The window's sides ---------------------------------------------------------------------- */

/* A box's edges are numbered at low y, high x, high y and low x; edge k starts at corner k. */
static void box_corners(const sc_tile_grid *grid, const size_t *low, const size_t *high,
                        sc_shape_point *corners) {
    corners[0] = corners[4] = corner_at(grid, low[SC_AXIS_X], low[SC_AXIS_Y]);
    corners[2] = corner_at(grid, high[SC_AXIS_X], high[SC_AXIS_Y]);
    corners[1] = (sc_shape_point){corners[2].x, corners[0].y};
    corners[3] = (sc_shape_point){corners[0].x, corners[2].y};
}

static int axis_of_side(size_t side) {
    return side % 2 == 0 ? SC_AXIS_X : SC_AXIS_Y;
}

static size_t line_of_side(const sc_tile_grid *grid, size_t side) {
    return (side == 1 || side == 2 ? grid->high : grid->low)[1 - axis_of_side(side)];
}

static bool is_border(const sc_tile_grid *grid, size_t side) {
    const size_t line = line_of_side(grid, side);
    return line == 0 || line == grid->size[1 - axis_of_side(side)];
}

/* A whole side of the window, clockwise, in the layers of the outside. */
static void add_side(const sc_tile_grid *grid, size_t side, int solid, sc_segment_writer *writer) {
    sc_shape_point corners[5];
    box_corners(grid, grid->low, grid->high, corners);
    sc_write_segment(
        writer, corners[side + 1], corners[side],
        &(sc_segment_style){SEGCAST_NONE, grid->outside_layers, solid, SC_DEFAULT_PRISM});
}

/* Closes the window's solids, and cancels the faces of the outside, whose place a room round the
 * whole window takes. Only that room may be a ring, so opposite sides come together, and the others
 * have their solid on another side than the faces before them. */
static void add_seams(const tile_map *map, bool merged, sc_segment_writer *writer) {
    static const size_t sides[4] = {0, 2, 3, 1};
    const sc_tile_grid *grid = &map->grid;
    for (size_t i = 0; writer->seams && i < 4; i++) {
        if (is_border(grid, sides[i]) && map->framed) {
            add_side(grid, sides[i], SEGCAST_SEAM_IN_FRONT, writer);
        } else if (!is_border(grid, sides[i]) && merged) {
            merge_line(map, axis_of_side(sides[i]), line_of_side(grid, sides[i]),
                       SEGCAST_SEAM_IN_FRONT, writer);
        }
    }
    for (size_t side = 4; writer->seams && map->framed && side-- > 0;) {
        add_side(grid, side, SEGCAST_SEAM_BEHIND, writer);
    }
}

/* A material in several layers is known for one solid by an edge that has them all. If neighbours
 * take some from every edge, it gets a pair of seams that cancel. */
static void name_materials(const tile_map *map, sc_segment_writer *writer) {
    enum { CUT = 1, WHOLE = 2 };
    const sc_tile_grid *grid = &map->grid;
    uint8_t edges[UINT8_MAX + 1] = {WHOLE};
    for (size_t row = grid->low[SC_AXIS_Y]; row < grid->high[SC_AXIS_Y]; row++) {
        for (size_t column = grid->low[SC_AXIS_X]; column < grid->high[SC_AXIS_X]; column++) {
            const size_t tile = row * grid->size[SC_AXIS_X] + column, at[2] = {column, row};
            uint8_t *found = &edges[grid->solid.base[tile * grid->solid.step]];
            for (size_t side = 0; !(*found & WHOLE) && side < 4; side++) {
                const int axis = axis_of_side(side);
                const filling own = filling_of(grid, tile),
                              other = filling_at(grid,
                                                 side_at(grid, axis, at[1 - axis] + (side & 2) - 1),
                                                 at[axis]);
                *found |= !shared_layers(map, own, other) ? WHOLE
                          : other.layers != own.layers    ? CUT
                                                          : 0;
            }
        }
    }
    sc_shape_point corners[5];
    box_corners(grid, grid->low, grid->high, corners);
    for (uint32_t material = 1; material <= UINT8_MAX; material++) {
        const uint32_t layers =
            edges[material] == CUT ? sc_get_u32(grid->material_layers, material) : 0;
        for (size_t end = 0; (layers & (layers - 1)) && end < 2; end++) {
            sc_write_segment(writer, corners[end], corners[1 - end],
                             &(sc_segment_style){SEGCAST_NONE, layers, SEGCAST_SEAM_IN_FRONT,
                                                 prism_of(map, material)});
        }
    }
}

/* ---- Makers ---------------------------------------------------------------------------------- */

static void make_merged(const void *shape, sc_segment_writer *writer) {
    const tile_map map = *(const tile_map *)shape; /* A copy, which the stores cannot alias. */
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        for (size_t line = map.grid.low[1 - axis]; line <= map.grid.high[1 - axis]; line++) {
            merge_line(&map, axis, line, SEGCAST_SOLID_BEHIND, writer);
        }
    }
    add_seams(&map, true, writer);
    if (writer->seams && map.grid.material_layers.base) {
        name_materials(&map, writer);
    }
}

static void add_tile(const tile_map *map, size_t column, size_t row, sc_segment_writer *writer) {
    const sc_tile_grid *grid = &map->grid;
    const size_t tile = row * grid->size[SC_AXIS_X] + column;
    const filling own = filling_of(grid, tile);
    if (own.material == 0) {
        return;
    }
    const sc_segment_style style = {sc_get_u32_or(grid->id, tile, SEGCAST_NONE), own.layers,
                                    SEGCAST_SOLID_BEHIND, prism_of(map, own.material)};
    sc_shape_point corners[5];
    box_corners(grid, (size_t[]){column, row}, (size_t[]){column + 1, row + 1}, corners);
    for (size_t edge = 0; edge < 4; edge++) {
        sc_write_segment(writer, corners[edge], corners[edge + 1], &style);
    }
}

static void make_unmerged(const void *shape, sc_segment_writer *writer) {
    const tile_map *map = shape;
    const sc_tile_grid *grid = &map->grid;
    for (size_t row = grid->low[SC_AXIS_Y]; row < grid->high[SC_AXIS_Y]; row++) {
        for (size_t column = grid->low[SC_AXIS_X]; column < grid->high[SC_AXIS_X]; column++) {
            add_tile(map, column, row, writer);
        }
    }
    for (size_t side = 0; grid->outside_layers != 0 && side < 4; side++) {
        if (is_border(grid, side)) {
            add_side(grid, side, SEGCAST_SOLID_BEHIND, writer);
        }
    }
    add_seams(map, false, writer);
}

/* ---- The call -------------------------------------------------------------------------------- */

/* Checks the materials that the window uses, and finds the layers in which it is all one with the
 * outside. */
static segcast_status survey(const tile_map *map, uint32_t *filled) {
    const sc_tile_grid *grid = &map->grid;
    *filled = grid->outside_layers;
    for (size_t row = grid->low[SC_AXIS_Y]; row < grid->high[SC_AXIS_Y]; row++) {
        for (size_t column = grid->low[SC_AXIS_X];
             column < grid->high[SC_AXIS_X] && (map->has_prisms || *filled != 0); column++) {
            const filling own = filling_of(grid, row * grid->size[SC_AXIS_X] + column);
            SC_TRY(sc_check_prism(prism_of(map, own.material)));
            *filled &= same_prism(map, own.material, 0) ? own.layers : 0;
        }
    }
    return SEGCAST_OK;
}

segcast_status segcast_segments_from_tiles(const segcast_tiles *tiles,
                                           const segcast_segment_buffer *buffer, size_t *count) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_segments_from_tiles(tiles, buffer, count));
    if (!tiles || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    tile_map map = {.bottom = sc_column_make(tiles->material_bottom, 0, sizeof(float)),
                    .top = sc_column_make(tiles->material_top, 0, sizeof(float)),
                    .density = sc_column_make(tiles->material_density, 0, sizeof(float)),
                    .has_prisms =
                        tiles->material_bottom || tiles->material_top || tiles->material_density};
    sc_tile_grid *grid = &map.grid;
    SC_TRY(sc_read_tiles(tiles, true, grid));
    grid->outside_layers = grid->size[SC_AXIS_X] > 0 ? grid->outside_layers : 0;
    uint32_t filled;
    SC_TRY(survey(&map, &filled));
    const bool whole =
        is_border(grid, 0) && is_border(grid, 1) && is_border(grid, 2) && is_border(grid, 3);
    map.framed = grid->outside_layers != 0 && (!whole || (filled != 0 && !tiles->unmerged));
    return sc_make_segments(tiles->unmerged ? make_unmerged : make_merged, &map, buffer, count);
}
