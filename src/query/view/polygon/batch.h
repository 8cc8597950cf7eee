/* The polygons of a few observers at a time, from one walk of the mesh. Each starts as an outline
 * (outline/viewer.h), and then goes through these:
 *
 *   trace.c      turns the edges into vertices by tips.h, and clips them to the range
 *   ring.c       keeps the rounded vertices in order, and writer.c writes them */
#ifndef SEGCAST_QUERY_VIEW_POLYGON_BATCH_H
#define SEGCAST_QUERY_VIEW_POLYGON_BATCH_H

#include "query/view/outline/circle.h"
#include "query/view/outline/viewer.h"
#include "query/view/polygon/ring.h"

/* What bounds one observer's polygon. */
typedef struct sc_view_limits {
    float range; /* infinite if a box does */
    bool clips;  /* the caller's box may cut off some of the level */
} sc_view_limits;

typedef struct sc_view_batch {
    const sc_world *world;
    bool has_box, has_segments;
    sc_box box;      /* the caller's */
    sc_box indexed;  /* at least round all segments that have an index */
    sc_box segments; /* round all that are on and in a layer, once that is needed */
    size_t size;     /* the observers that the next walk should take */
    sc_observer observers[SC_STOP_OBSERVERS];
    sc_view_limits limits[SC_STOP_OBSERVERS];
    sc_circle circle;
    sc_ring ring;
    sc_stops stops;
} sc_view_batch;

static inline sc_box sc_polygons_box(const segcast_polygons *polygons) {
    return (sc_box){polygons->box.low_x, polygons->box.low_y, polygons->box.high_x,
                    polygons->box.high_y};
}

/* Vertices will be written from `first` up to `end`, and counted in the ring's writer. */
void sc_view_batch_open(sc_view_batch *batch, const sc_world *world,
                        const segcast_polygons *polygons, size_t first, size_t end);
/* Gives a slot to a good observer. */
void sc_view_batch_set(sc_view_batch *batch, size_t slot, sc_observer observer);
/* Prepares as many of the first `count` slots as there is room for, and returns how many. */
size_t sc_view_batch_walk(sc_view_batch *batch, size_t count, sc_arena memory);
/* Writes the polygon of a slot that is prepared. */
void sc_view_batch_write(sc_view_batch *batch, size_t slot, sc_arena memory);

#endif
