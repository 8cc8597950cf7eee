#include "query/view/polygon/trace.h"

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
            emit(tracer, sc_rounded_tip(tracer->eye, place).vertex, SEGCAST_NONE);
        }
    }
}

/* Emits the point of the circle behind a tip, unless the tip is on it. */
static void emit_on_circle(sc_tracer *tracer, const sc_tip *tip) {
    const double depth2 = sc_offset_dot(tip->place, tip->place);
    if (tip->vertex.kind == SC_VERTEX_EYE || depth2 < tracer->range2 * (1 - 0x1p-36)) {
        const double factor = tracer->range / sqrt(depth2);
        sc_tip behind =
            sc_rounded_tip(tracer->eye, (sc_offset){tip->place.x * factor, tip->place.y * factor});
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
    const double depth2 = sc_offset_dot(tip->place, tip->place);
    if (SC_RARELY(depth2 == tracer->range2)) {
        return sc_offset_dot(tip->place, sc_direction(edge->line)) * way < 0;
    }
    return depth2 < tracer->range2;
}

/* The edge's line has its nearest point at c (sy, -sx) / s.s, and meets the circle
 * sqrt(r^2 s.s - c^2) / s.s times s to either side of that. */
static bool meet_circle(const sc_tracer *tracer, float end_angle, sc_tip *entry, sc_tip *exit) {
    const sc_edge *edge = &tracer->edge;
    const sc_offset s = sc_direction(edge->line);
    const double c = sc_cross_value(sc_edge_start(tracer->eye, edge), edge->line);
    const double length2 = sc_offset_dot(s, s), room = tracer->range2 * length2 - c * c;
    const double half = sqrt(sc_maxd(room, 0));
    *entry = sc_tip_between(
        tracer->eye,
        (sc_offset){(c * s.y - half * s.x) / length2, (-c * s.x - half * s.y) / length2},
        tracer->start_angle, end_angle);
    *exit = sc_tip_between(
        tracer->eye,
        (sc_offset){(c * s.y + half * s.x) / length2, (-c * s.x + half * s.y) / length2},
        tracer->start_angle, end_angle);
    sc_keep_on(edge, &entry->vertex);
    sc_keep_on(edge, &exit->vertex);
    return room > 0;
}

/* Emits the points at which the edge in hand meets the circle. It enters only if it starts by
 * coming nearer, and leaves only if it ends by going away, whatever rounding says of its tips. */
static SC_NOINLINE void trace_clipped(sc_tracer *tracer, const sc_tip *end, float end_angle,
                                      bool starts_inside, bool ends_inside) {
    const sc_edge *edge = &tracer->edge;
    const sc_offset s = sc_direction(edge->line);
    if (!sc_has_depth(edge) || (!starts_inside && sc_offset_dot(tracer->start.place, s) >= 0) ||
        (!ends_inside && sc_offset_dot(end->place, s) <= 0)) {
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
    tracer->start = sc_points_along(edge, own, axis) ? sc_own_tip(tracer->eye, edge, own)
                                                     : sc_tip_toward(tracer->eye, edge, axis);
    tracer->first_inside = is_inside(tracer, edge, &tracer->start, 1);
    tracer->on_arc = !tracer->first_inside;
    tracer->begun = true;
}

static void take_piece(sc_tracer *tracer, const sc_piece *piece) {
    tracer->edge = piece->edge;
    tracer->start_angle = piece->from.angle;
}

static void trace_corner(sc_tracer *tracer, const sc_piece *piece) {
    if (sc_same_edge(&piece->edge, &tracer->edge)) {
        return;
    }
    sc_tip end, start;
    sc_join(tracer->eye, &tracer->edge, piece, &end, &start);
    follow_edge(tracer, &end, piece->from.angle);
    turn_corner(tracer, &end, &piece->edge, &start, is_inside(tracer, &piece->edge, &start, 1));
    take_piece(tracer, piece);
    tracer->start = start;
}

/* Emits the kernel's corners from `first` on, until one that it has left. Returns that one. */
static size_t copy_corners(sc_tracer *tracer, const sc_corners *corners, size_t first,
                           size_t count) {
    sc_ring *ring = tracer->ring;
    sc_vertex *next = ring->vertices + ring->count;
    size_t i = first;
    for (; i < count && corners->count[i] > 0; i++) {
        next[0] = corners->end[i];
        next[1] = corners->start[i];
        next += corners->count[i];
    }
    tracer->quadrant = next[-1].quadrant;
    ring->count = (size_t)(next - ring->vertices);
    if (ring->count > SC_RING_ROOM) {
        sc_ring_make_room(ring);
    }
    return i;
}

/* For pieces that are not the first of their part. */
static void trace_corners(sc_tracer *tracer, const sc_piece *pieces, size_t count) {
    const sc_polygon_kernels *kernels = tracer->ring->kernels;
    sc_corners corners;
    if (kernels->find_corners) {
        kernels->find_corners(pieces - 1, count, tracer->eye, tracer->range2, &corners);
    }
    for (size_t i = 0; i < count;) {
        if (kernels->find_corners && corners.count[i] > 0 && !tracer->on_arc &&
            corners.end[i].quadrant >= tracer->quadrant) {
            i = copy_corners(tracer, &corners, i, count);
            take_piece(tracer, &pieces[i - 1]);
        } else {
            trace_corner(tracer, &pieces[i++]);
        }
    }
}

void sc_trace_part(sc_tracer *tracer, const sc_outline *outline) {
    if (tracer->begun) {
        trace_corner(tracer, outline->pieces);
    } else {
        begin(tracer, &outline->pieces->edge);
    }
    for (size_t first = 1; first < outline->count; first += SC_CORNERS) {
        trace_corners(tracer, outline->pieces + first, sc_minz(outline->count - first, SC_CORNERS));
    }
}

void sc_trace_close(sc_tracer *tracer) {
    const sc_piece first = {SC_LAST_HEADING, false, tracer->first};
    const bool goes_on = sc_same_edge(&tracer->edge, &first.edge);
    sc_tip end, start;
    if (goes_on) {
        start = end = sc_tip_toward(tracer->eye, &first.edge, first.from.line);
    } else {
        sc_join(tracer->eye, &tracer->edge, &first, &end, &start);
    }
    follow_edge(tracer, &end, 4);
    if (!goes_on || tracer->on_arc == tracer->first_inside) {
        turn_corner(tracer, &end, &first.edge, &start, tracer->first_inside);
    }
    if (tracer->on_arc) {
        pass_spokes(tracer, INFINITY);
    }
    sc_ring_close(tracer->ring);
}
