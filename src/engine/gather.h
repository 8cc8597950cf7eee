/* Range queries: visiting what a world has in a box. */
#ifndef SEGCAST_ENGINE_GATHER_H
#define SEGCAST_ENGINE_GATHER_H

#include "engine/world.h"

struct sc_region {
    sc_box box;     /* closed; it may be infinite */
    uint32_t kinds; /* SC_IN_ bits */
    uint32_t mask;  /* layers */
};

/* A visitor returns whether to go on, and a walk whether its visitor always did. */
typedef bool (*sc_grid_visitor)(void *user, const sc_set *set, const sc_grid *grid);

/* Visits every segment that touches the region, radius included, and perhaps others near it.
 * Each is switched on, and of the region's kinds and layers. They come in no order, and any may
 * come more than once. */
static inline bool sc_gather(const sc_world *world, const sc_region *region,
                             sc_segment_visitor visit, void *user) {
    return sc_gather_family[world->backend]->gather(world, region, visit, user);
}

/* Visits the flat ones of those. */
bool sc_gather_flat(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
                    void *user);

/* Visits the grids that may hold the others. */
bool sc_gather_grids(const sc_world *world, const sc_region *region, sc_grid_visitor visit,
                     void *user);

/* Whether a segment is switched on, is in the mask's layers, and has a box that meets `box`. */
static inline bool sc_may_touch(const sc_segment *segment, sc_box box, uint32_t mask) {
    return sc_boxes_meet(sc_box_around(sc_line_box(segment->line), segment->radius), box) &
           ((segment->flags & SC_OFF) == 0) & ((segment->layers & mask) != 0);
}

/* The cells whose leaves hold every segment of a grid that touches a box. */
static inline sc_cells sc_grid_cells(const sc_grid *grid, sc_box box) {
    sc_line corners =
        sc_frame_line(&grid->frame, (sc_line){box.low_x, box.low_y, box.high_x, box.high_y});
    return sc_box_cells((sc_box){corners.ax, corners.ay, corners.bx, corners.by},
                        (sc_cells){0, 0, grid->width - 1, grid->height - 1});
}

#endif
