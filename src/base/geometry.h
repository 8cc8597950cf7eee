/* The small value types that every layer of the library shares. */
#ifndef SEGCAST_BASE_GEOMETRY_H
#define SEGCAST_BASE_GEOMETRY_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>

/* From a to b: a segment's core, a ray's path, or the direction b - a. */
typedef struct sc_line {
    float ax, ay, bx, by;
} sc_line;

typedef struct sc_box {
    float low_x, low_y, high_x, high_y;
} sc_box;

/* Bits of a segment's flags. */
enum {
    SC_ONE_SIDED = 1,
    SC_SWITCHED_OFF = 2,
    SC_LOOSE = 4, /* static or in a chunk, but not among the mesh's edges and vertices */
    SC_SOLID_BEHIND = 8,
    SC_SOLID_IN_FRONT = 16,
    SC_SEAM = 32, /* it only bounds solid */

    /* Only in a contact: it is not with this face, but with a cap of the solid that the face
       bounds. */
    SC_ROOF = 0x100,
    SC_FLOOR = 0x200,

    SC_OFF = SC_SWITCHED_OFF | SC_SEAM, /* with either, nothing meets it */
    SC_FACE = SC_SOLID_BEHIND | SC_SOLID_IN_FRONT
};

/* What a segment has in the third dimension, and for absorption. */
typedef struct sc_prism {
    float bottom, top, density;
} sc_prism;

#define SC_DEFAULT_PRISM ((sc_prism){-INFINITY, INFINITY, 1})

typedef struct sc_segment {
    sc_line line;
    float radius;
    uint32_t number, id, layers, flags;
    float move_x, move_y; /* its travel in the coming frame */
    sc_prism prism;
} sc_segment;

/* The points within `radius` of a line. */
typedef struct sc_capsule {
    sc_line line;
    float radius;
} sc_capsule;

/* The part of a frame that a ray takes to go from its start to its end. */
typedef struct sc_span {
    float from, until;
} sc_span;

/* A ray's heights at its start and its end. */
typedef struct sc_rise {
    float az, bz;
} sc_rise;

typedef struct sc_ray {
    sc_line path;
    float radius;
    uint32_t mask, ignore, ignore2;
    bool skip_start, skip_end, skip_leaving, with_motion;
    bool in_flight; /* it is a bullet's leg */
    bool has_z;     /* if not, every wall is endless */
    sc_span span;   /* read only with motion */
    sc_rise rise;   /* read only if `has_z` */
} sc_ray;

static inline sc_line sc_reversed(sc_line line) {
    return (sc_line){line.bx, line.by, line.ax, line.ay};
}

/* A quarter turn counter-clockwise, so that p . q = p x sc_turned(q). */
static inline sc_line sc_turned(sc_line line) {
    return (sc_line){-line.ay, line.ax, -line.by, line.bx};
}

/* From the start of `line` to a point. */
static inline sc_line sc_toward(sc_line line, float x, float y) {
    return (sc_line){line.ax, line.ay, x, y};
}

static inline double sc_larger_axis(double x, double y) {
    return sc_maxd(fabs(x), fabs(y));
}

static inline bool sc_is_point(sc_line line) {
    return line.ax == line.bx && line.ay == line.by;
}

static inline sc_box sc_line_box(sc_line line) {
    return (sc_box){sc_minf(line.ax, line.bx), sc_minf(line.ay, line.by), sc_maxf(line.ax, line.bx),
                    sc_maxf(line.ay, line.by)};
}

/* For a point of its line: whether that is strictly between its ends. */
static inline bool sc_is_between_ends(sc_line line, float x, float y) {
    const sc_box box = sc_line_box(line);
    return (box.low_x < x && x < box.high_x) || (box.low_y < y && y < box.high_y);
}

static inline sc_box sc_empty_box(void) {
    return (sc_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
}

static inline sc_box sc_box_union(sc_box a, sc_box b) {
    return (sc_box){sc_minf(a.low_x, b.low_x), sc_minf(a.low_y, b.low_y),
                    sc_maxf(a.high_x, b.high_x), sc_maxf(a.high_y, b.high_y)};
}

static inline sc_box sc_box_overlap(sc_box a, sc_box b) {
    return (sc_box){sc_maxf(a.low_x, b.low_x), sc_maxf(a.low_y, b.low_y),
                    sc_minf(a.high_x, b.high_x), sc_minf(a.high_y, b.high_y)};
}

static inline sc_box sc_box_grown(sc_box box, float by) {
    return (sc_box){box.low_x - by, box.low_y - by, box.high_x + by, box.high_y + by};
}

static inline bool sc_boxes_meet(sc_box a, sc_box b) {
    return (a.low_x <= b.high_x) & (b.low_x <= a.high_x) & (a.low_y <= b.high_y) &
           (b.low_y <= a.high_y);
}

/* The largest coordinate of a box, in size. */
static inline float sc_box_magnitude(sc_box box) {
    return sc_maxf(sc_maxf(-box.low_x, box.high_x), sc_maxf(-box.low_y, box.high_y));
}

/* A box grown by at least `radius`, whichever way the sums round. */
static inline sc_box sc_box_around(sc_box box, float radius) {
    if (radius == 0) {
        return box;
    }
    return sc_box_grown(box, radius + (radius + sc_box_magnitude(box)) * 0x1p-22F);
}

/* A capsule that holds a shape at every moment of its travel. A circle sweeps a capsule; anything
 * else is taken halfway, and grown by half the way. The radius allows for the rounding of both,
 * and for the skin that segcast_fly gives a mover: 2^-22 of its largest coordinate plus its move.
 */
static inline sc_capsule sc_swept_bound(sc_capsule shape, float move_x, float move_y) {
    if (move_x == 0 && move_y == 0) {
        return shape;
    }
    const sc_line line = shape.line;
    float radius = shape.radius, x = move_x / 2, y = move_y / 2;
    sc_line swept = {line.ax, line.ay, line.ax + move_x, line.ay + move_y};
    if (!sc_is_point(line)) {
        swept = (sc_line){line.ax + x, line.ay + y, line.bx + x, line.by + y};
        radius += (float)sqrt((double)x * x + (double)y * y);
    }
    float size = sc_box_magnitude(sc_line_box(line)) + sc_maxf(fabsf(move_x), fabsf(move_y));
    return (sc_capsule){swept, radius + ((radius + size) * 0x1.8p-21F + 0x1p-120F)};
}

/* Rounds a result to float. What would be subnormal or -0 becomes +0, decided in double so that
 * flush-to-zero cannot change it. The threshold is where rounding first gives FLT_MIN. */
static inline float sc_narrow(double value) {
    double size = fabs(value);
    if (size >= FLT_MIN) {
        return (float)value;
    }
    if (size < 0x1.fffffep-127) {
        return 0;
    }
    return value < 0 ? -FLT_MIN : FLT_MIN;
}

/* The same for a result that will be cast from again: it stays zero or above 2^-100, where
 * flush-to-zero changes no answer. */
static inline float sc_narrow_input(double value) {
    float narrow = (float)value;
    return fabsf(narrow) <= 0x1p-100F ? 0 : narrow;
}

#endif
