/* The curves that run at one distance round a segment, and where they cut each other. All is in
 * double, about the probe as origin. It only proposes places, which are then checked exactly. */
#ifndef SEGCAST_QUERY_NEAR_OFFSET_H
#define SEGCAST_QUERY_NEAR_OFFSET_H

#include "base/geometry.h"

typedef struct sc_vector {
    double x, y;
} sc_vector;

static inline double sc_dot(sc_vector a, sc_vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline sc_vector sc_step(sc_vector from, sc_vector direction, double times) {
    return (sc_vector){from.x + direction.x * times, from.y + direction.y * times};
}

/* A quarter turn clockwise: the front of a direction. */
static inline sc_vector sc_front_of(sc_vector direction) {
    return (sc_vector){direction.y, -direction.x};
}

/* The points within `reach` of a segment's core. */
typedef struct sc_zone {
    sc_vector start, along; /* `along` has unit length */
    double length, reach;
} sc_zone;

/* How far along the core its nearest point is. */
static inline double sc_zone_foot(const sc_zone *zone, sc_vector point) {
    return sc_mind(sc_maxd(sc_dot(sc_step(point, zone->start, -1), zone->along), 0), zone->length);
}

/* Whether a point is nearer to the core than the reach and `margin` together. */
static inline bool sc_zone_has(const sc_zone *zone, sc_vector point, double margin) {
    const sc_vector gap =
        sc_step(point, sc_step(zone->start, zone->along, sc_zone_foot(zone, point)), -1);
    return sc_dot(gap, gap) < (zone->reach + margin) * (zone->reach + margin);
}

/* A piece of a zone's rim, with t from `low` to `high`: a line from `origin`, or with a radius the
 * half circle round it on the side of `along`, where t is the tangent of half the angle. */
typedef struct sc_rim {
    sc_vector origin, along;
    double radius, low, high;
} sc_rim;

typedef enum sc_rim_part { SC_FRONT_RIM, SC_BACK_RIM, SC_START_RIM, SC_END_RIM } sc_rim_part;

SC_INLINE sc_rim sc_rim_of(const sc_zone *zone, sc_rim_part part) {
    if (part == SC_START_RIM) {
        return (sc_rim){zone->start, {-zone->along.x, -zone->along.y}, zone->reach, -1, 1};
    }
    if (part == SC_END_RIM) {
        return (sc_rim){sc_step(zone->start, zone->along, zone->length), zone->along, zone->reach,
                        -1, 1};
    }
    const double offset = part == SC_FRONT_RIM ? zone->reach : -zone->reach;
    return (sc_rim){sc_step(zone->start, sc_front_of(zone->along), offset), zone->along, 0, 0,
                    zone->length};
}

SC_INLINE sc_vector sc_rim_at(const sc_rim *rim, double t) {
    if (rim->radius == 0) {
        return sc_step(rim->origin, rim->along, t);
    }
    const double scale = rim->radius / (1 + t * t);
    return sc_step(sc_step(rim->origin, rim->along, (1 - t * t) * scale), sc_front_of(rim->along),
                   2 * t * scale);
}

/* The t that is nearest to the probe. It may be out of range. */
double sc_rim_foot(const sc_rim *rim);

/* The first t after `from`, in the direction of `sign`, at which a piece meets a zone's rim to
 * within `margin`. If there is none in its range, the result is infinite with that sign. */
double sc_next_cut(const sc_rim *rim, double from, int sign, const sc_zone *zone, double margin);

#endif
