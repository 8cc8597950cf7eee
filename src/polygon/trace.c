#include "polygon/trace.h"

/* ---- Tips ------------------------------------------------------------------------------------ */

SC_INLINE uint16_t quadrant_of(sc_offset place) {
    const int below = place.y <= 0;
    return (uint16_t)(2 * below + (below ^ (place.x < 0)));
}

SC_INLINE sc_tip rounded_tip(const sc_tracer *tracer, sc_offset place) {
    return (sc_tip){place,
                    {sc_narrow(tracer->eye.x + place.x), sc_narrow(tracer->eye.y + place.y),
                     SEGCAST_NONE, quadrant_of(place), SC_VERTEX_ALONG_X}};
}

/* A point of a wall is kept inside its box, so a wall along an axis has its exact coordinate. */
SC_INLINE void keep_on(const sc_edge *edge, sc_vertex *vertex) {
    if (edge->kind == SC_EDGE_WALL) {
        const sc_box box = sc_line_box(edge->line);
        vertex->x = sc_minf(sc_maxf(vertex->x, box.low_x), box.high_x);
        vertex->y = sc_minf(sc_maxf(vertex->y, box.low_y), box.high_y);
        vertex->kind =
            (uint16_t)(SC_VERTEX_ALONG_X + (box.high_y - box.low_y > box.high_x - box.low_x));
    }
}

/* For a place whose signs may be wrong near the x axis, between two angles. */
static sc_tip tip_between(const sc_tracer *tracer, sc_offset place, float from, float to) {
    sc_tip tip = rounded_tip(tracer, place);
    if (tip.vertex.quadrant == 3 && to < 2.5F) {
        tip.vertex.quadrant = 0;
    } else if (tip.vertex.quadrant == 0 && from > 1.5F) {
        tip.vertex.quadrant = 3;
    }
    return tip;
}

static sc_tip tip_at_eye(const sc_tracer *tracer, sc_line way) {
    const sc_offset place = sc_direction(way);
    return (sc_tip){
        place, {tracer->eye.x, tracer->eye.y, SEGCAST_NONE, quadrant_of(place), SC_VERTEX_EYE}};
}

/* `way` is the edge's own start or end. */
SC_INLINE sc_tip own_tip(const sc_tracer *tracer, const sc_edge *edge, sc_line way) {
    const sc_offset place = sc_direction(way);
    if (edge->kind == SC_EDGE_WALL) {
        return (sc_tip){place, {way.bx, way.by, SEGCAST_NONE, quadrant_of(place), SC_VERTEX_EXACT}};
    }
    return edge->kind == SC_EDGE_CHORD ? rounded_tip(tracer, place) : tip_at_eye(tracer, way);
}

SC_INLINE sc_tip tip_toward(const sc_tracer *tracer, const sc_edge *edge, sc_line way) {
    if (!sc_has_depth(edge)) {
        return tip_at_eye(tracer, way);
    }
    const sc_offset d = sc_direction(way);
    const double over = sc_cross_value(sc_edge_start(tracer->eye, edge), edge->line);
    const double under = sc_cross_value(way, edge->line);
    sc_tip tip = rounded_tip(tracer, (sc_offset){d.x * over / under, d.y * over / under});
    keep_on(edge, &tip.vertex);
    return tip;
}

/* The tip of `edge` in the direction of the tip of `owner`, which is that same point if the one
 * ends on the other. */
SC_INLINE sc_tip tip_behind(const sc_tracer *tracer, const sc_edge *edge, sc_line way,
                            const sc_edge *owner, const sc_tip *own) {
    const sc_tip tip = tip_toward(tracer, edge, way);
    const double gap = sc_larger_axis(tip.place.x - own->place.x, tip.place.y - own->place.y);
    if (gap <= sc_larger_axis(own->place.x, own->place.y) * 0x1p-36 && sc_has_depth(edge) &&
        sc_has_depth(owner) && sc_depth_order(tracer->eye, owner, edge, way) == 0) {
        return *own;
    }
    return tip;
}

/* Whether `own`, the start or end of an edge, is the direction `way`. */
SC_INLINE bool points_along(const sc_edge *edge, sc_line own, sc_line way) {
    const sc_offset p = sc_direction(own), q = sc_direction(way);
    if ((fabs(sc_cross(p, q)) > sc_cross_size(p, q) * 0x1p-51) | (edge->kind == SC_EDGE_OPEN)) {
        return false;
    }
    return ((own.bx == way.bx) & (own.by == way.by) & (own.ax == way.ax) & (own.ay == way.ay)) ||
           (sc_cross_sign(own, way) == 0 && sc_dot(p, q) > 0);
}

static SC_NOINLINE void join_inside(const sc_tracer *tracer, const sc_edge *before,
                                    const sc_piece *after, sc_tip *end, sc_tip *start) {
    const sc_edge *edge = &after->edge;
    const sc_line way = after->from.line;
    bool cross = sc_has_depth(before) && sc_has_depth(edge) &&
                 (after->at_crossing || sc_depth_order(tracer->eye, before, edge, way) == 0);
    if (cross && sc_cross_sign(before->line, edge->line) > 0) {
        *end = tip_between(tracer, sc_crossing(tracer->eye, before, edge), after->from.angle,
                           after->from.angle);
        keep_on(before, &end->vertex);
        keep_on(edge, &end->vertex);
        *start = *end;
    } else { /* The mesh has left out what is beyond the range. */
        *end = tip_toward(tracer, before, way);
        *start = tip_toward(tracer, edge, way);
    }
}

/* One edge gives way to the next where it ends, where the next starts, or where they cross. */
SC_INLINE void join(const sc_tracer *tracer, const sc_edge *before, const sc_piece *after,
                    sc_tip *end, sc_tip *start) {
    const sc_edge *edge = &after->edge;
    const sc_line last = sc_edge_end(tracer->eye, before), first = sc_edge_start(tracer->eye, edge);
    const bool ends = !after->at_crossing && points_along(before, last, after->from.line);
    const bool starts = !after->at_crossing && points_along(edge, first, after->from.line);
    if (ends) {
        *end = own_tip(tracer, before, last);
        *start =
            starts ? own_tip(tracer, edge, first) : tip_behind(tracer, edge, last, before, end);
    } else if (starts) {
        *start = own_tip(tracer, edge, first);
        *end = tip_behind(tracer, before, first, edge, start);
    } else {
        join_inside(tracer, before, after, end, start);
    }
}

/* ---- Vertices -------------------------------------------------------------------------------- */

SC_INLINE void emit(sc_tracer *tracer, sc_vertex vertex, uint32_t segment) {
    tracer->quadrant = vertex.quadrant > tracer->quadrant ? vertex.quadrant : tracer->quadrant;
    vertex.quadrant = tracer->quadrant;
    vertex.segment = segment;
    sc_ring_add(tracer->ring, vertex);
}

SC_INLINE uint32_t name_of(const sc_edge *edge) {
    return sc_has_depth(edge) ? edge->number : SEGCAST_NONE;
}

/* Emits the start of an edge. The end of the last one was emitted, and is often the same point. */
SC_INLINE void emit_start(sc_tracer *tracer, sc_vertex vertex, uint32_t segment) {
    sc_ring *ring = tracer->ring;
    sc_vertex *last = &ring->vertices[ring->count - 1];
    if ((last->x == vertex.x) & (last->y == vertex.y) & (last->kind == vertex.kind) &
        (ring->count > 1)) {
        last->segment = segment;
    } else {
        emit(tracer, vertex, segment);
    }
}

/* ---- The range ------------------------------------------------------------------------------- */

static float angle_of_tip(const sc_tip *tip) {
    const double y = fabs(tip->place.y);
    const float above = sc_angle_of((sc_offset){tip->place.x, y});
    return tip->vertex.quadrant < 2 ? above : 4 - above;
}

static void pass_spokes(sc_tracer *tracer, float until) {
    const sc_circle *circle = tracer->circle;
    for (; tracer->spoke <= circle->sides && circle->spokes[tracer->spoke].angle < until;
         tracer->spoke++) {
        if (tracer->on_arc) {
            const sc_spoke spoke = circle->spokes[tracer->spoke];
            const sc_offset place = {spoke.x * tracer->range, spoke.y * tracer->range};
            emit(tracer, rounded_tip(tracer, place).vertex, SEGCAST_NONE);
        }
    }
}

/* Emits the point of the circle behind a tip, unless the tip is on it. */
static void emit_on_circle(sc_tracer *tracer, const sc_tip *tip) {
    const double depth2 = sc_dot(tip->place, tip->place);
    if (tip->vertex.kind == SC_VERTEX_EYE || depth2 < tracer->range2 * (1 - 0x1p-36)) {
        const double factor = tracer->range / sqrt(depth2);
        sc_tip behind =
            rounded_tip(tracer, (sc_offset){tip->place.x * factor, tip->place.y * factor});
        behind.vertex.quadrant = tip->vertex.quadrant;
        emit(tracer, behind.vertex, SEGCAST_NONE);
    }
}

/* The polygon goes out to the circle at the tip that it has just emitted. */
static void start_arc(sc_tracer *tracer, const sc_tip *tip) {
    emit_on_circle(tracer, tip);
    pass_spokes(tracer, angle_of_tip(tip) + tracer->circle->slack);
    tracer->on_arc = true;
}

/* It comes in from the circle to the tip that it will emit next. */
static void end_arc(sc_tracer *tracer, const sc_tip *tip) {
    pass_spokes(tracer, angle_of_tip(tip) - tracer->circle->slack);
    emit_on_circle(tracer, tip);
    tracer->on_arc = false;
}

/* A tip on the circle is inside if its edge goes inside from there: `way` is 1 at a start. */
SC_INLINE bool is_inside(const sc_tracer *tracer, const sc_edge *edge, const sc_tip *tip, int way) {
    if (!sc_has_depth(edge)) {
        return edge->kind != SC_EDGE_OPEN;
    }
    const double depth2 = sc_dot(tip->place, tip->place);
    if (SC_RARELY(depth2 == tracer->range2)) {
        return sc_dot(tip->place, sc_direction(edge->line)) * way < 0;
    }
    return depth2 < tracer->range2;
}

/* The edge's line has its nearest point at c (sy, -sx) / s.s, and meets the circle
 * sqrt(r^2 s.s - c^2) / s.s times s to either side of that. */
static bool meet_circle(const sc_tracer *tracer, float end_angle, sc_tip *entry, sc_tip *exit) {
    const sc_edge *edge = &tracer->edge;
    const sc_offset s = sc_direction(edge->line);
    const double c = sc_cross_value(sc_edge_start(tracer->eye, edge), edge->line);
    const double length2 = sc_dot(s, s), room = tracer->range2 * length2 - c * c;
    const double half = sqrt(sc_maxd(room, 0));
    *entry = tip_between(
        tracer, (sc_offset){(c * s.y - half * s.x) / length2, (-c * s.x - half * s.y) / length2},
        tracer->start_angle, end_angle);
    *exit = tip_between(
        tracer, (sc_offset){(c * s.y + half * s.x) / length2, (-c * s.x + half * s.y) / length2},
        tracer->start_angle, end_angle);
    keep_on(edge, &entry->vertex);
    keep_on(edge, &exit->vertex);
    return room > 0;
}

/* Emits the points at which the edge in hand meets the circle. It enters only if it starts by
 * coming nearer, and leaves only if it ends by going away, whatever rounding says of its tips. */
static SC_NOINLINE void trace_clipped(sc_tracer *tracer, const sc_tip *end, float end_angle,
                                      bool starts_inside, bool ends_inside) {
    const sc_edge *edge = &tracer->edge;
    const sc_offset s = sc_direction(edge->line);
    if (!sc_has_depth(edge) || (!starts_inside && sc_dot(tracer->start.place, s) >= 0) ||
        (!ends_inside && sc_dot(end->place, s) <= 0)) {
        return;
    }
    sc_tip entry, exit;
    if (!meet_circle(tracer, end_angle, &entry, &exit) && !starts_inside && !ends_inside) {
        return;
    }
    if (!starts_inside) {
        pass_spokes(tracer, angle_of_tip(&entry) - tracer->circle->slack);
        tracer->on_arc = false;
        emit(tracer, entry.vertex, edge->number);
    }
    if (!ends_inside) {
        emit(tracer, exit.vertex, SEGCAST_NONE);
        pass_spokes(tracer, angle_of_tip(&exit) + tracer->circle->slack);
        tracer->on_arc = true;
    }
}

/* ---- Edges ----------------------------------------------------------------------------------- */

/* Goes on from the end of the edge in hand to the start of another. */
SC_INLINE void turn_corner(sc_tracer *tracer, const sc_tip *end, const sc_edge *next,
                           const sc_tip *start, bool starts_inside) {
    if (!tracer->on_arc) {
        emit(tracer, end->vertex, SEGCAST_NONE);
        if (!starts_inside) {
            start_arc(tracer, end);
        }
    } else if (starts_inside) {
        end_arc(tracer, start);
    }
    if (starts_inside) {
        emit_start(tracer, start->vertex, name_of(next));
    }
}

SC_INLINE void follow_edge(sc_tracer *tracer, const sc_tip *end, float end_angle) {
    const bool starts_inside = !tracer->on_arc;
    const bool ends_inside = is_inside(tracer, &tracer->edge, end, -1);
    if (!(starts_inside & ends_inside)) {
        trace_clipped(tracer, end, end_angle, starts_inside, ends_inside);
    }
}

void sc_trace_open(sc_tracer *tracer, sc_ring *ring, const sc_circle *circle, sc_point eye,
                   float range) {
    *tracer = (sc_tracer){.ring = ring,
                          .circle = circle,
                          .eye = eye,
                          .range = range,
                          .range2 = (double)range * range,
                          .spoke = 1};
    sc_ring_open(ring, eye);
}

static void begin(sc_tracer *tracer, const sc_edge *edge) {
    tracer->edge = tracer->first = *edge;
    const sc_line own = sc_edge_start(tracer->eye, edge), axis = SC_FIRST_HEADING.line;
    tracer->start =
        points_along(edge, own, axis) ? own_tip(tracer, edge, own) : tip_toward(tracer, edge, axis);
    tracer->first_inside = is_inside(tracer, edge, &tracer->start, 1);
    tracer->on_arc = !tracer->first_inside;
    tracer->begun = true;
}

void sc_trace_part(sc_tracer *tracer, const sc_outline *outline) {
    const sc_piece *piece = outline->pieces, *const last = piece + outline->count;
    if (!tracer->begun) {
        begin(tracer, &piece++->edge);
    }
    for (; piece < last; piece++) {
        if (SC_RARELY(sc_same_edge(&piece->edge, &tracer->edge))) {
            continue;
        }
        sc_tip end, start;
        join(tracer, &tracer->edge, piece, &end, &start);
        follow_edge(tracer, &end, piece->from.angle);
        turn_corner(tracer, &end, &piece->edge, &start, is_inside(tracer, &piece->edge, &start, 1));
        tracer->edge = piece->edge;
        tracer->start = start;
        tracer->start_angle = piece->from.angle;
    }
}

void sc_trace_close(sc_tracer *tracer) {
    const sc_piece first = {SC_LAST_HEADING, false, tracer->first};
    const bool goes_on = sc_same_edge(&tracer->edge, &first.edge);
    sc_tip end, start;
    if (goes_on) {
        start = end = tip_toward(tracer, &first.edge, first.from.line);
    } else {
        join(tracer, &tracer->edge, &first, &end, &start);
    }
    follow_edge(tracer, &end, 4);
    if (!goes_on || tracer->on_arc == tracer->first_inside) {
        turn_corner(tracer, &end, &first.edge, &start, tracer->first_inside);
    }
    pass_spokes(tracer, INFINITY);
    sc_ring_close(tracer->ring);
}
