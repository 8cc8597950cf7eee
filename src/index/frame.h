/* A frame maps the world to cells, where every rounding error has one fixed bound.
 *
 * The unit of error is e = 2^-24 * 6144 cells = 0.00037 cells: one rounding of the largest value
 * that occurs, since a grid is at most 4096 cells wide and a walk starts within 2048 of it. A step
 * is 1/256 cell, or 10.7 e. The bounds below count roundings; docs/internals/architecture.md has
 * the argument that they serve. */
#ifndef SEGCAST_INDEX_FRAME_H
#define SEGCAST_INDEX_FRAME_H

#include "base/geometry.h"

enum {
    SC_MAX_SIDE = 4096, /* cells across a grid */
    SC_REGION = 96,     /* cells across a leaf at most, so that the filter fits 16 bits */
    SC_MAX_REACH = 8,   /* cells in a radius that the filter can take */
    SC_STEPS = 256,     /* the filter's steps in a cell */
    /* The filter widens each test by this many steps. A ray's piece is off by 7 e and 1 step of
     * rounding, a segment's by 8 e and 1 step, and the round formula by 3 e: 3.7 steps. */
    SC_SLOP = 4
};

/* Where the low corner of the segments' box lies. */
#define SC_INSET 0.25F
/* Rays are clipped to this far inside the raster, which is well outside the segments. */
#define SC_BORDER 0.0625F
/* A walk looks its leaf up this far ahead. Finding the exit and the point there is off by 7 e at
 * most, so the next leaf is always beyond the edge, and the walk never turns back. */
#define SC_NUDGE 0x1p-7F
/* A segment is in every leaf that it comes this near to. It covers the nudge (22 e), the step's
 * error (7 e), the ray's (4 e), the segment's (12 e) and the round formula's (3 e), in 85 e. */
#define SC_MARGIN 0x1p-5F

/* A walk starts within SC_NEAR of (SC_MIDDLE, SC_MIDDLE). A ray from further off is first advanced
 * in double, which is good to 1 e up to SC_FAR. One that starts beyond that, or has a radius above
 * SC_WIDE, is tested against all of the grid's segments. */
#define SC_MIDDLE 2048.0F
#define SC_NEAR 4096.0F
#define SC_FAR 0x1p34F
#define SC_WIDE 1024.0F
/* These two keep a walk's quotients finite and normal. */
#define SC_MIN_CELL 0x1p-64
#define SC_MIN_DELTA 0x1p-60F

typedef struct sc_frame {
    sc_box box;           /* round the segments, radii included */
    float scale;          /* cells per unit */
    float high_x, high_y; /* where rays are clipped; the low sides are at SC_BORDER */
} sc_frame;

static inline sc_frame sc_frame_make(sc_box box, double cell) {
    float scale = (float)(1 / sc_maxd(cell, SC_MIN_CELL));
    const float beyond = 2 * SC_INSET - SC_BORDER;
    return (sc_frame){box, scale, (box.high_x - box.low_x) * scale + beyond,
                      (box.high_y - box.low_y) * scale + beyond};
}

static inline bool sc_frame_holds(const sc_frame *frame, sc_box box) {
    return frame->box.low_x <= box.low_x && frame->box.low_y <= box.low_y &&
           box.high_x <= frame->box.high_x && box.high_y <= frame->box.high_y;
}

static inline sc_line sc_frame_line(const sc_frame *frame, sc_line line) {
    return (sc_line){(line.ax - frame->box.low_x) * frame->scale + SC_INSET,
                     (line.ay - frame->box.low_y) * frame->scale + SC_INSET,
                     (line.bx - frame->box.low_x) * frame->scale + SC_INSET,
                     (line.by - frame->box.low_y) * frame->scale + SC_INSET};
}

/* The cells across a raster whose rays are clipped at `high`. */
static inline uint32_t sc_frame_side(float high) {
    return (uint32_t)(high + SC_BORDER) + 1;
}

#endif
