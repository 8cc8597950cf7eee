/* A polygon's vertices on their way out. Rounding can put them out of order, or leave one that adds
 * nothing: ring.c mends the first, and writer.c the second. Both look back over a fixed number of
 * vertices, so the result depends on their sequence alone. */
#ifndef SEGCAST_QUERY_VIEW_POLYGON_RING_H
#define SEGCAST_QUERY_VIEW_POLYGON_RING_H

#include "base/column.h"
#include "query/view/outline/edge.h"

enum { SC_RING_ROOM = 256, SC_LOOK_BACK = 32, SC_HEAD = 4 };

typedef struct sc_writer {
    sc_point eye;
    sc_output x, y, segment;
    size_t next, end;        /* in the columns. Vertices from `end` on are only counted. */
    size_t first;            /* the polygon's */
    sc_vertex head[SC_HEAD]; /* its first vertices, once they are written */
    size_t count;
    sc_vertex kept[SC_RING_ROOM + SC_LOOK_BACK + 2 * SC_HEAD + 8]; /* and the eye, a few times */
} sc_writer;

/* Adds the vertices from index 1 up to `end`. `suspects` lists those that may need more than a
 * copy, in rising order, and then an index of at least `end`. */
void sc_writer_add(sc_writer *writer, const sc_vertex *vertices, size_t end,
                   const uint32_t *suspects);
void sc_writer_close(sc_writer *writer);

typedef struct sc_ring {
    const sc_polygon_kernels *kernels;
    sc_writer writer;
    size_t ordered, count;
    /* The first stands for those that have gone to the writer. */
    sc_vertex vertices[SC_RING_ROOM + 2 * SC_CORNERS + SC_PAD];
    uint32_t suspects[SC_RING_ROOM + SC_PAD];
} sc_ring;

/* Starts a polygon at the writer's `next`. */
void sc_ring_open(sc_ring *ring, sc_point eye);
/* Passes on most of the first SC_RING_ROOM vertices. */
void sc_ring_make_room(sc_ring *ring);
void sc_ring_close(sc_ring *ring);

static inline void sc_ring_add(sc_ring *ring, sc_vertex vertex) {
    if (SC_RARELY(ring->count == SC_RING_ROOM)) {
        sc_ring_make_room(ring);
    }
    ring->vertices[ring->count++] = vertex;
}

/* 1 if `to` is counter-clockwise from `from`, as seen from the eye. */
static inline int sc_turn(sc_point eye, const sc_vertex *from, const sc_vertex *to) {
    return sc_cross_sign((sc_line){eye.x, eye.y, from->x, from->y},
                         (sc_line){eye.x, eye.y, to->x, to->y});
}

#endif
