/* Fog of war. Wedges light most cells a row at a time, and leave the rest to exact tests.
 *
 *   fog.c      the public call, and its jobs
 *   wedges.c   walks a batch of observers, and collects their stopped wedges
 *   light.c    fills the cells that those light, a patch at a time
 *   ties.c     settles points that lie exactly on a side of a wedge
 *   shadows.c  the shadows of segments that are not in the mesh
 *   cells.c    tests single cells, and answers an observer that cannot walk
 *   solid.c, faces.c, stretch.c   the exact test of a solid cell */
#ifndef SEGCAST_QUERY_VIEW_FOG_FOG_H
#define SEGCAST_QUERY_VIEW_FOG_FOG_H

#include "engine/scan.h"
#include "query/view/fog/bits.h"
#include "query/view/fog/solid.h"
#include "scene/makers/grid.h"

typedef struct sc_fog {
    sc_world world;
    const segcast_agents *observers;
    sc_tile_grid grid;
    sc_fog_bits bits;
    bool always_walks; /* for tests: whatever the estimate says */
    bool all_good;
    /* The largest coordinate of the window, and of the static segments. */
    float grid_size, scene_size;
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
} sc_fog_view;

enum { SC_FOG_WAVE = 256, SC_FOG_BATCH = 16 };

typedef struct sc_fog_job {
    sc_fog_light light;
    sc_fog_patch patch;
    const sc_fog *fog;
    sc_wave *wave;             /* rays to centres, which wait for a cast */
    uint32_t bit[SC_FOG_WAVE]; /* that each would set */
    sc_arena solid_memory;     /* the wave's working memory, between its casts */
    sc_fog_shadows shadows;
    size_t count; /* of the batch that walks together */
    sc_fog_view views[SC_FOG_BATCH];
    sc_fog_stops stops[SC_FOG_BATCH];
} sc_fog_job;

static inline size_t sc_fog_bit(const sc_tile_grid *grid, size_t column, size_t row) {
    return (row - grid->low[SC_AXIS_Y]) * (grid->high[SC_AXIS_X] - grid->low[SC_AXIS_X]) +
           (column - grid->low[SC_AXIS_X]);
}

/* The grid's number for one of the cells of a view's frame. */
static inline size_t sc_view_cell(const sc_fog_view *view, int axis, uint32_t cell) {
    return view->cells.low[axis] + cell - 1;
}

static inline size_t sc_fog_tile(const sc_tile_grid *grid, size_t column, size_t row) {
    return row * grid->size[SC_AXIS_X] + column;
}

/* Whether a solid tile's material has none of the layers that block an observer's sight. */
static inline bool sc_sees_through(const sc_tile_grid *grid, const sc_observer *observer,
                                   size_t tile) {
    return grid->material_layers.base && !(sc_tile_layers(grid, tile) & observer->mask);
}

static inline sc_box sc_cells_box(const sc_tile_grid *grid, sc_cell_block cells) {
    return (sc_box){sc_tile_line(grid, SC_AXIS_X, cells.low[SC_AXIS_X]),
                    sc_tile_line(grid, SC_AXIS_Y, cells.low[SC_AXIS_Y]),
                    sc_tile_line(grid, SC_AXIS_X, cells.high[SC_AXIS_X]),
                    sc_tile_line(grid, SC_AXIS_Y, cells.high[SC_AXIS_Y])};
}

/* Lights a cell if the observer sees its centre; perhaps not until sc_fog_cast. */
void sc_fog_test_centre(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row);
void sc_fog_cast(sc_fog_job *job);
/* Lights a cell if the observer sees a wall in it. */
void sc_fog_test_walls(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row);
/* Answers an observer cell by cell. */
void sc_fog_test_cells(sc_fog_job *job, const sc_observer *observer, sc_cell_block cells);

/* Sets a view's frame. Returns false if wedges cannot answer it, or would not pay. */
bool sc_fog_prepare_walk(const sc_fog *fog, sc_fog_view *view);
/* Answers the job's batch, and empties it. It takes room for a walk. */
void sc_fog_walk(sc_fog_job *job, sc_arena memory);
/* Lights all that some of a view's stopped wedges see. */
void sc_fog_light_stops(sc_fog_job *job, const sc_fog_view *view, const sc_fog_stops *stops);
/* Decides a centre that the job's light leaves unsure. */
void sc_fog_settle_centre(sc_fog_job *job, const sc_fog_view *view, size_t column, size_t row);
/* Decides the solid cells at which the sides of the job's light end on a line of the grid. */
void sc_fog_settle_ends(sc_fog_job *job, const sc_fog_view *view, const sc_fog_stops *stops);
/* Finds the shadows that may fall on the job's light. */
void sc_fog_find_shadows(sc_fog_job *job, const sc_fog_view *view, bool cluttered);

#endif
