/* Where one edge of an outline gives way to the next. The points come from those two edges and
 * nothing else, so it does not matter how the outline was found or cut.
 * kernel/view/polygon/corners.h repeats the usual cases operation for operation, so a change here
 * is a change there. */
#ifndef SEGCAST_QUERY_VIEW_POLYGON_TIPS_H
#define SEGCAST_QUERY_VIEW_POLYGON_TIPS_H

#include "query/view/outline/edge.h"

/* An end of the visible part of an edge. If the edge has no depth, `place` is only a direction. */
typedef struct sc_tip {
    sc_offset place;
    sc_vertex vertex;
} sc_tip;

SC_INLINE uint16_t sc_quadrant_of(sc_offset place) {
    const int below = place.y <= 0;
    return (uint16_t)(2 * below + (below ^ (place.x < 0)));
}

SC_INLINE sc_tip sc_rounded_tip(sc_point eye, sc_offset place) {
    return (sc_tip){place,
                    {sc_narrow(eye.x + place.x), sc_narrow(eye.y + place.y), SEGCAST_NONE,
                     sc_quadrant_of(place), SC_VERTEX_ALONG_X}};
}

/* A point of a wall is kept inside its box, so a wall along an axis has its exact coordinate. */
SC_INLINE void sc_keep_on(const sc_edge *edge, sc_vertex *vertex) {
    const sc_offset along = sc_direction(edge->line);
    vertex->kind = fabs(along.x) < fabs(along.y) ? SC_VERTEX_ALONG_Y : SC_VERTEX_ALONG_X;
    if (edge->kind == SC_EDGE_WALL) {
        const sc_box box = sc_line_box(edge->line);
        vertex->x = sc_minf(sc_maxf(vertex->x, box.low_x), box.high_x);
        vertex->y = sc_minf(sc_maxf(vertex->y, box.low_y), box.high_y);
    }
}

/* If rounding has put the end of a shadow into the shadow, this moves it one float along its edge:
 * forward if the lit part of the edge `follows`. That seldom leaves ring.c anything to mend. */
SC_INLINE void sc_step_into_light(sc_point eye, const sc_edge *edge, sc_line way, bool follows,
                                  sc_vertex *vertex) {
    const double turn = sc_cross(sc_direction(way), sc_offset_of(eye, vertex->x, vertex->y));
    const bool along_y = vertex->kind == SC_VERTEX_ALONG_Y;
    const bool rises = along_y ? edge->line.ay < edge->line.by : edge->line.ax < edge->line.bx;
    float *value = along_y ? &vertex->y : &vertex->x;
    if ((follows ? turn < 0 : turn > 0) && fabsf(*value) > 0x1p-100F) {
        const bool inward = (rises != follows) != (*value < 0);
        *value = sc_bits_float(inward ? sc_float_bits(*value) - 1 : sc_float_bits(*value) + 1);
    }
}

/* For a place whose signs may be wrong near the x axis, between two angles. */
static inline sc_tip sc_tip_between(sc_point eye, sc_offset place, float from, float to) {
    sc_tip tip = sc_rounded_tip(eye, place);
    if (tip.vertex.quadrant == 3 && to < 2.5F) {
        tip.vertex.quadrant = 0;
    } else if (tip.vertex.quadrant == 0 && from > 1.5F) {
        tip.vertex.quadrant = 3;
    }
    return tip;
}

static inline sc_tip sc_tip_at_eye(sc_point eye, sc_line way) {
    const sc_offset place = sc_direction(way);
    return (sc_tip){place, {eye.x, eye.y, SEGCAST_NONE, sc_quadrant_of(place), SC_VERTEX_EYE}};
}

/* `way` is the edge's own start or end. */
SC_INLINE sc_tip sc_own_tip(sc_point eye, const sc_edge *edge, sc_line way) {
    const sc_offset place = sc_direction(way);
    if (edge->kind == SC_EDGE_WALL) {
        return (sc_tip){place,
                        {way.bx, way.by, SEGCAST_NONE, sc_quadrant_of(place), SC_VERTEX_EXACT}};
    }
    return edge->kind == SC_EDGE_CHORD ? sc_rounded_tip(eye, place) : sc_tip_at_eye(eye, way);
}

SC_INLINE sc_tip sc_tip_toward(sc_point eye, const sc_edge *edge, sc_line way) {
    if (!sc_has_depth(edge)) {
        return sc_tip_at_eye(eye, way);
    }
    const sc_offset d = sc_direction(way);
    const double over = sc_cross_value(sc_edge_start(eye, edge), edge->line);
    const double under = sc_cross_value(way, edge->line);
    sc_tip tip = sc_rounded_tip(eye, (sc_offset){d.x * over / under, d.y * over / under});
    sc_keep_on(edge, &tip.vertex);
    return tip;
}

/* The tip of `edge` in the direction of the tip of `owner`, which is that same point if the one
 * ends on the other. */
SC_INLINE sc_tip sc_tip_behind(sc_point eye, const sc_edge *edge, sc_line way, bool follows,
                               const sc_edge *owner, const sc_tip *own) {
    sc_tip tip = sc_tip_toward(eye, edge, way);
    if (!sc_has_depth(edge)) {
        return tip;
    }
    const double gap = sc_larger_axis(tip.place.x - own->place.x, tip.place.y - own->place.y);
    if (gap <= sc_larger_axis(own->place.x, own->place.y) * 0x1p-36 && sc_has_depth(owner) &&
        sc_depth_order(eye, owner, edge, way) == 0) {
        return *own;
    }
    sc_step_into_light(eye, edge, way, follows, &tip.vertex);
    return tip;
}

/* Whether `own`, the start or end of an edge, is the direction `way`. */
SC_INLINE bool sc_points_along(const sc_edge *edge, sc_line own, sc_line way) {
    const sc_offset p = sc_direction(own), q = sc_direction(way);
    if ((fabs(sc_cross(p, q)) > sc_cross_size(p, q) * 0x1p-51) | (edge->kind == SC_EDGE_OPEN)) {
        return false;
    }
    return ((own.bx == way.bx) & (own.by == way.by) & (own.ax == way.ax) & (own.ay == way.ay)) ||
           (sc_cross_sign(own, way) == 0 && sc_offset_dot(p, q) > 0);
}

static inline void sc_join_inside(sc_point eye, const sc_edge *before, const sc_piece *after,
                                  sc_tip *end, sc_tip *start) {
    const sc_edge *edge = &after->edge;
    const sc_line way = after->from.line;
    bool cross = sc_has_depth(before) && sc_has_depth(edge) &&
                 (after->at_crossing || sc_depth_order(eye, before, edge, way) == 0);
    if (cross && sc_cross_sign(before->line, edge->line) > 0) {
        *end = sc_tip_between(eye, sc_edge_crossing(eye, before, edge), after->from.angle,
                              after->from.angle);
        sc_keep_on(before, &end->vertex);
        sc_keep_on(edge, &end->vertex);
        *start = *end;
    } else { /* The mesh has left out what is beyond the range. */
        *end = sc_tip_toward(eye, before, way);
        *start = sc_tip_toward(eye, edge, way);
    }
}

/* One edge gives way to the next where it ends, where the next starts, or where they cross. */
SC_INLINE void sc_join(sc_point eye, const sc_edge *before, const sc_piece *after, sc_tip *end,
                       sc_tip *start) {
    const sc_edge *edge = &after->edge;
    const sc_line last = sc_edge_end(eye, before), first = sc_edge_start(eye, edge);
    const bool ends = !after->at_crossing && sc_points_along(before, last, after->from.line);
    const bool starts = !after->at_crossing && sc_points_along(edge, first, after->from.line);
    if (ends) {
        *end = sc_own_tip(eye, before, last);
        *start = starts ? sc_own_tip(eye, edge, first)
                        : sc_tip_behind(eye, edge, last, true, before, end);
    } else if (starts) {
        *start = sc_own_tip(eye, edge, first);
        *end = sc_tip_behind(eye, before, first, false, edge, start);
    } else {
        sc_join_inside(eye, before, after, end, start);
    }
}

#endif
