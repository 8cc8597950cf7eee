/* Directions from an eye, the edges that bound its view, and the exact predicates on both. */
#ifndef SEGCAST_QUERY_VIEW_OUTLINE_EDGE_H
#define SEGCAST_QUERY_VIEW_OUTLINE_EDGE_H

#include "engine/polygon.h"
#include "exact/expansion.h"

/* A point as seen from the eye, or a direction. */
typedef struct sc_offset {
    double x, y;
} sc_offset;

static inline sc_offset sc_offset_of(sc_point from, float x, float y) {
    return (sc_offset){(double)x - from.x, (double)y - from.y};
}

static inline sc_offset sc_direction(sc_line line) {
    return (sc_offset){(double)line.bx - line.ax, (double)line.by - line.ay};
}

static inline double sc_cross(sc_offset p, sc_offset q) {
    return p.x * q.y - p.y * q.x;
}

static inline double sc_offset_dot(sc_offset p, sc_offset q) {
    return p.x * q.x + p.y * q.y;
}

/* The sizes of a cross product's two terms. Its error is below 2^-51 of this. */
static inline double sc_cross_size(sc_offset p, sc_offset q) {
    return fabs(p.x * q.y) + fabs(p.y * q.x);
}

/* The cross product of two directions, with its exact sign and a relative error below 2^-40. */
static inline double sc_cross_value(sc_line p, sc_line q) {
    double cross = sc_cross(sc_direction(p), sc_direction(q));
    if (SC_RARELY(fabs(cross) < sc_cross_size(sc_direction(p), sc_direction(q)) * 0x1p-11)) {
        sc_exact exact;
        sc_exact_cross(&p, &q, &exact);
        return sc_exact_estimate(&exact);
    }
    return cross;
}

/* The pseudo-angle of a heading. */
static inline float sc_angle_of(sc_offset p) {
    return (float)(2 - copysign(1 + p.x / (fabs(p.x) + fabs(p.y)), p.y + 0.0));
}

/* Pseudo-angles that differ by more than this are in their true order. */
#define SC_ANGLE_ERROR 0x1p-20F

#define SC_FIRST_HEADING ((sc_heading){{0, 0, 1, 0}, 0})
#define SC_LAST_HEADING ((sc_heading){{0, 0, 1, 0}, 4})

static inline sc_heading sc_heading_of(sc_line line) {
    return (sc_heading){line, sc_angle_of(sc_direction(line))};
}

/* Negative if `first` comes first, counter-clockwise from the x axis. */
static inline int sc_heading_order(const sc_heading *first, const sc_heading *second) {
    float gap = first->angle - second->angle;
    if (fabsf(gap) > SC_ANGLE_ERROR) {
        return gap < 0 ? -1 : 1;
    }
    return sc_cross_sign(second->line, first->line);
}

static inline bool sc_has_depth(const sc_edge *edge) {
    return edge->kind <= SC_EDGE_CHORD;
}

static inline bool sc_same_edge(const sc_edge *first, const sc_edge *second) {
    const sc_line *p = &first->line, *q = &second->line;
    return first->number == second->number && first->kind == second->kind && p->ax == q->ax &&
           p->ay == q->ay && p->bx == q->bx && p->by == q->by;
}

/* Where the eye is, in the edge's coordinates. */
static inline sc_point sc_edge_eye(sc_point eye, const sc_edge *edge) {
    return edge->kind == SC_EDGE_WALL || edge->kind == SC_EDGE_SOLID ? eye : (sc_point){0, 0};
}

/* The direction in which an edge starts. For one that has a depth, it leads from the eye to a. */
static inline sc_line sc_edge_start(sc_point eye, const sc_edge *edge) {
    sc_point from = sc_edge_eye(eye, edge);
    return edge->kind == SC_EDGE_BEHIND ? edge->line
                                        : (sc_line){from.x, from.y, edge->line.ax, edge->line.ay};
}

static inline sc_line sc_edge_end(sc_point eye, const sc_edge *edge) {
    sc_point from = sc_edge_eye(eye, edge);
    return edge->kind == SC_EDGE_BEHIND ? sc_reversed(edge->line)
                                        : (sc_line){from.x, from.y, edge->line.bx, edge->line.by};
}

/* The rest are for edges that have a depth. The line of one that starts at a and runs along s holds
 * the points p with p x s = c, where c = a x s > 0. So direction d meets it at d c / (d x s). */

/* That line in doubles, for filters. */
typedef struct sc_plane {
    sc_offset along;
    double c, c_size;
} sc_plane;

static inline sc_plane sc_plane_of(sc_point eye, const sc_edge *edge) {
    sc_offset start = sc_offset_of(sc_edge_eye(eye, edge), edge->line.ax, edge->line.ay);
    sc_offset along = sc_direction(edge->line);
    return (sc_plane){along, sc_cross(start, along), sc_cross_size(start, along)};
}

int sc_depth_order_exactly(sc_point eye, const sc_edge *first, const sc_edge *second, sc_line way);

/* Negative if `first` is nearer in a direction that meets both. Each factor is off by 2^-51 of its
 * size, so 2^-49 of the products of sizes bounds the error. */
SC_INLINE int sc_depth_order(sc_point eye, const sc_edge *first, const sc_edge *second,
                             sc_line way) {
    sc_plane p = sc_plane_of(eye, first), q = sc_plane_of(eye, second);
    sc_offset d = sc_direction(way);
    double order = p.c * sc_cross(d, q.along) - q.c * sc_cross(d, p.along);
    double size = p.c_size * sc_cross_size(d, q.along) + q.c_size * sc_cross_size(d, p.along);
    if (fabs(order) > size * 0x1p-49) {
        return order < 0 ? -1 : 1;
    }
    return sc_depth_order_exactly(eye, first, second, way);
}

/* In these, the edges cross, and `before` is the nearer until they do. */

/* Negative if `edge` passes in front of the crossing. */
int sc_order_at_crossing(sc_point eye, const sc_edge *edge, const sc_edge *before,
                         const sc_edge *after);
/* The crossing, to within 2^-38 of its distance. */
sc_offset sc_edge_crossing(sc_point eye, const sc_edge *before, const sc_edge *after);

#endif
