/* Keeps rounded vertices in order of angle. Rounding never takes a point out of its closed
 * quadrant, so only vertices of one quadrant can disagree, and a side test compares any two. */
#include "query/view/polygon/ring.h"

void sc_ring_open(sc_ring *ring, sc_point eye) {
    ring->writer.eye = eye;
    ring->writer.first = ring->writer.next;
    ring->writer.count = 0;
    ring->vertices[0] = (sc_vertex){eye.x, eye.y, SEGCAST_NONE, 0, SC_VERTEX_EXACT};
    ring->ordered = ring->count = 1;
}

static bool is_right(const sc_vertex *vertex) {
    return vertex->quadrant == 0 || vertex->quadrant == 3;
}

SC_INLINE void keep_in_quadrant(sc_point eye, sc_vertex *vertex) {
    vertex->x = is_right(vertex) ? sc_maxf(vertex->x, eye.x) : sc_minf(vertex->x, eye.x);
    vertex->y = vertex->quadrant < 2 ? sc_maxf(vertex->y, eye.y) : sc_minf(vertex->y, eye.y);
}

static bool has_direction(const sc_vertex *vertex) {
    return vertex->kind < SC_VERTEX_EYE;
}

SC_INLINE void note_if_eye(sc_point eye, sc_vertex *vertex) {
    if (SC_RARELY((vertex->x == eye.x) & (vertex->y == eye.y))) {
        vertex->kind = SC_VERTEX_EYE;
    }
}

static double distance(const sc_vertex *vertex, float x, float y) {
    return sc_larger_axis((double)vertex->x - x, (double)vertex->y - y);
}

/* Moves a vertex along one axis, by one float if that is enough, until it is level with `bound` or
 * past it: counter-clockwise if `way` is 1. The edge of the quadrant always is. */
static void nudge(sc_point eye, sc_vertex *vertex, const sc_vertex *bound, int way) {
    const double least = sc_maxd(distance(vertex, eye.x, eye.y) * 0x1p-8, 0x1p-102);
    const double unit = 0x1.01p-24 * way;
    double dx = sc_maxd(fabsf(vertex->x), least) * (vertex->quadrant < 2 ? -unit : unit);
    double dy = sc_maxd(fabsf(vertex->y), least) * (is_right(vertex) ? unit : -unit);
    for (bool along_x = vertex->kind != SC_VERTEX_ALONG_Y;; along_x = !along_x) {
        sc_vertex moved = *vertex;
        if (along_x) {
            moved.x = sc_narrow(moved.x + dx);
            dx *= 2;
        } else {
            moved.y = sc_narrow(moved.y + dy);
            dy *= 2;
        }
        keep_in_quadrant(eye, &moved);
        if (sc_turn(eye, bound, &moved) * way >= 0) {
            note_if_eye(eye, &moved);
            *vertex = moved;
            return;
        }
    }
}

SC_INLINE sc_vertex *directed_before(sc_vertex *vertex) {
    do {
        vertex--;
    } while (SC_RARELY(!has_direction(vertex)));
    return vertex;
}

SC_INLINE bool in_order(sc_point eye, const sc_vertex *first, const sc_vertex *second) {
    return first->quadrant != second->quadrant || sc_turn(eye, first, second) >= 0;
}

static sc_vertex *live_neighbour(sc_vertex *vertex, ptrdiff_t way) {
    do {
        vertex += way;
    } while (vertex->kind == SC_VERTEX_DROPPED);
    return vertex;
}

static bool is_close(sc_point eye, const sc_vertex *vertex, const sc_vertex *other) {
    const double size = sc_maxd(distance(vertex, 0, 0), distance(vertex, eye.x, eye.y));
    return distance(vertex, other->x, other->y) <= size * 0x1p-22;
}

/* For a vertex whose neighbours leave no float between their directions. If it stands well in front
 * of both, light would pass through its place, so it goes to the eye instead. */
static void drop(sc_point eye, sc_vertex *vertex) {
    sc_vertex *before = live_neighbour(vertex, -1);
    const sc_vertex *after = live_neighbour(vertex, 1);
    const double depth = distance(vertex, eye.x, eye.y);
    if (2 * depth < sc_mind(distance(before, eye.x, eye.y), distance(after, eye.x, eye.y))) {
        *vertex = (sc_vertex){eye.x, eye.y, SEGCAST_NONE, vertex->quadrant, SC_VERTEX_EYE};
        before->segment = SEGCAST_NONE;
        return;
    }
    if (is_close(eye, vertex, before)) {
        before->segment = vertex->segment;
    } else if (!is_close(eye, vertex, after) && before->segment != vertex->segment) {
        before->segment = SEGCAST_NONE;
    }
    vertex->kind = SC_VERTEX_DROPPED;
}

/* Of two vertices that are out of order, a rounded one gives way to an exact one. Otherwise the
 * nearer does, since it has less far to go. */
static bool gives_way(sc_point eye, const sc_vertex *earlier, const sc_vertex *later) {
    return earlier->kind != SC_VERTEX_EXACT &&
           (later->kind == SC_VERTEX_EXACT ||
            distance(earlier, eye.x, eye.y) < distance(later, eye.x, eye.y));
}

/* Where vertices are as dense as the floats, each nudge would push the next one further. So one
 * that is close to the last, or only a step along the same round segment, is dropped instead. */
static bool drop_if_dense(sc_ring *ring, sc_vertex *vertex) {
    sc_vertex *before = live_neighbour(vertex, -1);
    const bool same_name = before->segment == vertex->segment;
    if (vertex->kind == SC_VERTEX_EXACT || !has_direction(before) ||
        (before == ring->vertices && !same_name) ||
        !(is_close(ring->writer.eye, vertex, before) ||
          (same_name && vertex->segment != SEGCAST_NONE))) {
        return false;
    }
    before->segment = vertex->segment;
    vertex->kind = SC_VERTEX_DROPPED;
    return true;
}

static void put_in_order(sc_point eye, sc_vertex *vertex) {
    for (sc_vertex *earlier = directed_before(vertex);;) {
        if (!gives_way(eye, earlier, vertex)) {
            nudge(eye, vertex, earlier, 1);
            return;
        }
        sc_vertex *earliest = directed_before(earlier), moved = *earlier;
        nudge(eye, &moved, vertex, -1);
        if (has_direction(&moved) && in_order(eye, earliest, &moved)) {
            *earlier = moved;
            return;
        }
        if (has_direction(&moved)) {
            drop(eye, earlier);
        } else {
            *earlier = moved;
        }
        earlier = earliest;
        if (in_order(eye, earlier, vertex)) {
            return;
        }
    }
}

/* Returns whether it needed no change. */
static bool order_vertex(sc_ring *ring, sc_vertex *vertex) {
    const sc_point eye = ring->writer.eye;
    const sc_point given = {vertex->x, vertex->y};
    keep_in_quadrant(eye, vertex);
    note_if_eye(eye, vertex);
    if (in_order(eye, directed_before(vertex), vertex)) {
        return vertex->x == given.x && vertex->y == given.y;
    }
    if (!drop_if_dense(ring, vertex)) {
        put_in_order(eye, vertex);
    }
    return false;
}

static void list_suspects(sc_ring *ring, size_t end) {
    size_t count = 0;
    if (ring->kernels->list_suspects) {
        count = ring->kernels->list_suspects(ring->vertices, end, ring->writer.eye, ring->suspects);
    } else {
        for (; count + 2 < end; count++) {
            ring->suspects[count] = (uint32_t)count + 2;
        }
    }
    ring->suspects[count] = UINT32_MAX;
}

/* Orders the new vertices up to `end`, and writes those up to `written`. Each was judged against
 * the one before it, so a change makes the next one suspect too. */
static void pass_on(sc_ring *ring, size_t end, size_t written) {
    list_suspects(ring, end);
    const uint32_t *suspect = ring->suspects;
    bool changed = false;
    for (size_t i = ring->ordered; i < end;) {
        const bool unchanged = order_vertex(ring, &ring->vertices[i]);
        while (*suspect <= i) {
            suspect++;
        }
        i = unchanged ? *suspect : i + 1;
        changed |= !unchanged;
    }
    if (changed) {
        list_suspects(ring, written);
    }
    sc_writer_add(&ring->writer, ring->vertices, written, ring->suspects);
}

void sc_ring_make_room(sc_ring *ring) {
    const size_t written = SC_RING_ROOM - SC_LOOK_BACK;
    pass_on(ring, SC_RING_ROOM, written);
    sc_vertex *const staying = ring->vertices + written;
    ring->vertices[0] = *directed_before(staying);
    ring->vertices[0].kind = SC_VERTEX_EXACT;
    memmove(ring->vertices + 1, staying, (ring->count - written) * sizeof *staying);
    ring->count -= written - 1;
    ring->ordered = SC_LOOK_BACK + 1;
}

void sc_ring_close(sc_ring *ring) {
    pass_on(ring, ring->count, ring->count);
    sc_writer_close(&ring->writer);
}
