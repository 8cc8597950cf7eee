/* Fog of war. Wedges light most cells a row at a time, and leave the rest to exact tests. Each file
 * calls only those below it:
 *
 *   fog.c      the public call, and its jobs
 *   wedges.c   walks a batch of observers, and makes each one's light
 *   frame.c    the cells that an observer may reach, and the kernels' frame for them
 *   light.c    draws a light on those cells, a patch at a time
 *   shadows.c  finds the occluders: the cone, and segments that are not in the mesh
 *   cells.c    tests single points by sight lines, which define what lights a free cell
 *   walls.c    finds the seen walls in an observer's outline, which define what lights a solid one
 *   places.c   where the ends of those lie, exactly */
#ifndef SEGCAST_QUERY_VIEW_FOG_FOG_H
#define SEGCAST_QUERY_VIEW_FOG_FOG_H

#include "engine/fog.h"
#include "query/view/fog/bits.h"
#include "query/view/outline/viewer.h"
#include "scene/makers/grid.h"

/* How many views needed an outline, and how many were drawn as shadows. */
typedef struct sc_fog_tally {
    size_t outlines, shadows;
} sc_fog_tally;

typedef struct sc_fog {
    sc_world world;
    const segcast_agents *observers;
    const segcast_tiles *tiles;
    sc_tile_grid grid;
    sc_fog_bits bits;
    bool always_walks;   /* for tests: whatever the estimate says */
    bool never_shadows;  /* for tests: wedges are drawn as light */
    sc_fog_tally *tally; /* for tests on one thread */
    bool all_good;
    bool has_heights;    /* some segment may have one */
    float low_z, high_z; /* round the window's cells, if they have heights */

    double scale[2];  /* cells to a unit */
    float grid_size;  /* the window's largest coordinate */
    bool is_ordinary; /* the kernels' floats neither overflow nor underflow */
    bool is_regular;  /* no line or centre is rounded, in the window or near it */
} sc_fog;

/* The two halves of segcast_fog. */
segcast_status sc_fog_open(sc_fog *fog, const segcast_scene *scene, const segcast_agents *observers,
                           const segcast_tiles *cells, uint64_t *bits,
                           const segcast_query_options *options);
segcast_status sc_fog_run(sc_fog *fog);

/* Some of the grid's cells, by axis; `high` is just outside. */
typedef struct sc_cell_block {
    size_t low[2], high[2];
} sc_cell_block;

/* A good observer, and the cells of the window that it may reach. */
typedef struct sc_fog_view {
    sc_observer observer;
    sc_cell_block cells;
    sc_fog_frame frame; /* only if it walks */
    /* What its wedges leave to the exact tests: all its centres, and the solid cells of a block. */
    bool needs_lines, needs_outline;
    /* Its wedges only tell which cells to test. They know nothing of the walls that the eye
     * touches, or of lines that pass over what they cross in plan, or meet roofs. */
    bool only_culls;
    sc_cell_block unsure;
} sc_fog_view;

/* Leaves the solid cells of a block to the view's outline. */
static inline void sc_fog_doubt(sc_fog_view *view, sc_cell_block cells) {
    for (int axis = SC_AXIS_X; view->needs_outline && axis <= SC_AXIS_Y; axis++) {
        cells.low[axis] = sc_minz(cells.low[axis], view->unsure.low[axis]);
        cells.high[axis] = sc_maxz(cells.high[axis], view->unsure.high[axis]);
    }
    view->unsure = cells;
    view->needs_outline = true;
}

static inline void sc_fog_give_up(sc_fog_view *view) {
    view->needs_lines = true;
    sc_fog_doubt(view, view->cells);
}

enum { SC_FOG_WAVE = 64, SC_FOG_GRAIN = 16, SC_FOG_SORTED = 2048, SC_FOG_RECENT = 4096 };

typedef struct sc_fog_job {
    const sc_fog *fog;
    sc_wave *wave;             /* sight lines that wait to be decided */
    uint32_t bit[SC_FOG_WAVE]; /* that each would set */
    size_t count, load;        /* of the batch that walks together */
    sc_fog_view views[SC_FOG_BATCH];
    uint16_t order[SC_FOG_SORTED]; /* of some observers */
} sc_fog_job;

/* What lighting an observer's wedges works on. */
typedef struct sc_fog_canvas {
    sc_fog_light light;
    sc_fog_patch patch;
    sc_fog_occluders occluders;
    uint32_t
        recent[SC_FOG_RECENT]; /* segments that have come to shade a patch, by their low bits */
    const sc_fog_kernels *kernels;
    bool cluttered;   /* loose segments may shade the light */
    bool is_unshaded; /* the light is all that the observer has, and there is no occluder */
} sc_fog_canvas;

static inline size_t sc_fog_bit(const sc_tile_grid *grid, size_t column, size_t row) {
    return (row - grid->low[SC_AXIS_Y]) * (grid->high[SC_AXIS_X] - grid->low[SC_AXIS_X]) +
           (column - grid->low[SC_AXIS_X]);
}

static inline size_t sc_fog_tile(const sc_tile_grid *grid, size_t column, size_t row) {
    return row * grid->size[SC_AXIS_X] + column;
}

static inline size_t sc_count_cells(sc_cell_block cells) {
    return (cells.high[SC_AXIS_X] - cells.low[SC_AXIS_X]) *
           (cells.high[SC_AXIS_Y] - cells.low[SC_AXIS_Y]);
}

/* Cuts a block across its longer side. Returns one half, and leaves the other. */
static inline sc_cell_block sc_split_cells(sc_cell_block *cells) {
    const size_t width = cells->high[SC_AXIS_X] - cells->low[SC_AXIS_X],
                 height = cells->high[SC_AXIS_Y] - cells->low[SC_AXIS_Y];
    const int axis = width > height ? SC_AXIS_X : SC_AXIS_Y;
    sc_cell_block half = *cells;
    half.high[axis] = cells->low[axis] += sc_maxz(width, height) / 2;
    return half;
}

static inline sc_cell_block sc_window_cells(const sc_tile_grid *grid) {
    return (sc_cell_block){{grid->low[SC_AXIS_X], grid->low[SC_AXIS_Y]},
                           {grid->high[SC_AXIS_X], grid->high[SC_AXIS_Y]}};
}

static inline sc_box sc_cells_box(const sc_tile_grid *grid, sc_cell_block cells) {
    return (sc_box){sc_tile_line(grid, SC_AXIS_X, cells.low[SC_AXIS_X]),
                    sc_tile_line(grid, SC_AXIS_Y, cells.low[SC_AXIS_Y]),
                    sc_tile_line(grid, SC_AXIS_X, cells.high[SC_AXIS_X]),
                    sc_tile_line(grid, SC_AXIS_Y, cells.high[SC_AXIS_Y])};
}

static inline bool sc_is_dark_solid(const sc_fog *fog, size_t column, size_t row) {
    return sc_get_flag(fog->grid.solid, sc_fog_tile(&fog->grid, column, row)) &&
           !sc_is_lit(fog->bits, sc_fog_bit(&fog->grid, column, row));
}

enum { SC_READ_CELLS = 64 }; /* a block of more is not worth reading before it is culled */

static inline bool sc_may_hold_dark_solid(const sc_fog *fog, sc_cell_block cells) {
    bool found = sc_count_cells(cells) > SC_READ_CELLS;
    for (size_t row = cells.low[SC_AXIS_Y]; !found && row < cells.high[SC_AXIS_Y]; row++) {
        for (size_t column = cells.low[SC_AXIS_X]; column < cells.high[SC_AXIS_X]; column++) {
            found |= sc_is_dark_solid(fog, column, row);
        }
    }
    return found;
}

/* Whether a segment that is in sight can light cells by its ends, or edge on. */
static inline bool sc_shows_thin_wall(const sc_observer *observer, const sc_segment *segment) {
    return segment->radius == 0 && !sc_is_point(segment->line) &&
           (!(segment->flags & SC_ONE_SIDED) ||
            sc_side(segment->line, observer->x, observer->y) >= 0);
}

/* Cuts a block down to at least its cells that are within `reach` of a box along each axis. Returns
 * false if there are none. The slack covers the rounding of the grid's lines. */
static inline bool sc_find_cells(const sc_fog *fog, sc_box box, double reach,
                                 sc_cell_block *cells) {
    const sc_tile_grid *grid = &fog->grid;
    const double from[2] = {box.low_x, box.low_y}, to[2] = {box.high_x, box.high_y};
    reach = reach * (1 + 0x1p-40) + fog->grid_size * 0x1p-22 + sc_box_magnitude(box) * 0x1p-48 +
            0x1p-120;
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        const double origin = grid->origin[axis], slack = reach + fabs(origin) * 0x1p-48;
        const double low =
            sc_maxd((from[axis] - origin - slack) * fog->scale[axis], (double)cells->low[axis]);
        const double high =
            sc_mind((to[axis] - origin + slack) * fog->scale[axis] + 1, (double)cells->high[axis]);
        if (low >= high) {
            return false;
        }
        cells->low[axis] = (size_t)(int32_t)low;
        cells->high[axis] = (size_t)(int32_t)high;
    }
    return cells->low[SC_AXIS_X] < cells->high[SC_AXIS_X] &&
           cells->low[SC_AXIS_Y] < cells->high[SC_AXIS_Y];
}

/* Sets the fog's facts about its grid, which has cells. */
void sc_fog_survey_grid(sc_fog *fog);
/* Sets a view's frame. Returns false if the kernels cannot answer it. */
bool sc_fog_set_frame(const sc_fog *fog, sc_fog_view *view);

/* Lights what the wedges of the job's views see, and sets what each still needs. */
void sc_fog_walk(sc_fog_job *job, sc_arena memory);
/* Whether a view's cells make one patch. */
bool sc_fog_is_one_patch(const sc_fog_view *view);
/* Lights those of some of a view's cells that the canvas's light reaches. */
void sc_fog_draw(sc_fog_job *job, sc_fog_view *view, sc_cell_block cells, sc_fog_canvas *canvas);
/* Shades the canvas's patch and stretches. Returns false if some shadow cannot be drawn. */
bool sc_fog_shade(const sc_fog *fog, const sc_fog_view *view, sc_fog_canvas *canvas);

/* Whether a solid tile is lit by its centre too. */
bool sc_fog_sees_into(const sc_fog *fog, const sc_observer *observer, size_t column, size_t row);
/* These light the cells that sight lines light; perhaps not until sc_fog_cast. */
void sc_fog_test_centre(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row);
/* Without `needs_lines` it tests only the solid cells at other heights than the observer's. */
void sc_fog_test_cells(sc_fog_job *job, const sc_fog_view *view);
void sc_fog_cast(sc_fog_job *job);

/* Lights the view's unsure solid cells in which an observer sees a wall. */
void sc_fog_light_walls(const sc_fog *fog, const sc_fog_view *view, sc_arena memory);

/* What sc_fog_walk and sc_fog_light_walls find left of a job's memory, at least. */
enum {
    SC_FOG_STEP_BYTES = SC_JOB_BYTES - SC_ROOM(sizeof(sc_fog_job)) - SC_WAVE_BYTES(SC_FOG_WAVE)
};

#endif
