/* Lawson's flips. An edge is flipped only if it is certainly not Delaunay. Then its two triangles
 * form a strictly convex quadrilateral, and the flip lowers the mesh's lifting onto a paraboloid,
 * so flipping ends. */
#include "index/mesh/steps.h"

enum { FREE_FLIPS = 64 }; /* allowed in each call when the edit's effort is spent */

/* The in-circle determinant of a counter-clockwise quadrilateral, measured from its corner
 * `origin`: positive if the diagonal should end there. Each term carries at most 11 roundings, so
 * 2^-49 of their sizes bounds the error. Fourth powers of floats neither overflow nor underflow in
 * double. */
typedef struct in_circle {
    double determinant, error;
    double loose_error; /* larger, and quicker to find */
} in_circle;

SC_INLINE in_circle test_circle(sc_point origin, sc_point a, sc_point b, sc_point c) {
    double ax = (double)a.x - origin.x, ay = (double)a.y - origin.y;
    double bx = (double)b.x - origin.x, by = (double)b.y - origin.y;
    double cx = (double)c.x - origin.x, cy = (double)c.y - origin.y;
    double a2 = ax * ax + ay * ay, b2 = bx * bx + by * by, c2 = cx * cx + cy * cy;
    return (in_circle){
        a2 * (bx * cy - by * cx) + b2 * (cx * ay - cy * ax) + c2 * (ax * by - ay * bx),
        0x1p-49 * (a2 * (fabs(bx * cy) + fabs(by * cx)) + b2 * (fabs(cx * ay) + fabs(cy * ax)) +
                   c2 * (fabs(ax * by) + fabs(ay * bx))),
        0x1p-49 * (a2 + b2 + c2) * (a2 + b2 + c2)};
}

/* From afar, two near points look like one, so this measures from one of the nearest two. */
static SC_NOINLINE bool should_flip_closely(const sc_point quad[4]) {
    size_t origin = 0;
    float least = INFINITY;
    SC_UNROLL
    for (size_t pair = 0; pair < 6; pair++) {
        sc_point one = quad[pair % 4], other = quad[(pair + 1 + pair / 4) % 4];
        float distance = fabsf(one.x - other.x) + fabsf(one.y - other.y);
        origin = distance < least ? pair % 4 : origin;
        least = sc_minf(distance, least);
    }
    in_circle test = test_circle(quad[origin], quad[(origin + 1) % 4], quad[(origin + 2) % 4],
                                 quad[(origin + 3) % 4]);
    return (origin % 2 ? -test.determinant : test.determinant) > test.error;
}

SC_INLINE bool should_flip(const sc_mesher *mesher, uint32_t edge, uint32_t link) {
    if (link & SC_LINK_WALL) {
        return false;
    }
    sc_point near = sc_vertex_at(mesher, edge), far = sc_vertex_at(mesher, link & SC_LINK_ENTRY);
    sc_point right = sc_vertex_at(mesher, sc_next_entry(edge));
    sc_point left = sc_vertex_at(mesher, sc_previous_entry(edge));
    in_circle test = test_circle(near, right, far, left);
    if (SC_RARELY(fabs(test.determinant) <= test.loose_error)) {
        return should_flip_closely((const sc_point[4]){near, right, far, left});
    }
    return test.determinant > 0;
}

/* The corner opposite `edge` becomes corner 0 of both triangles. */
SC_INLINE void flip(sc_mesher *mesher, uint32_t edge, uint32_t other) {
    uint32_t near = edge & ~3U, far = other & ~3U;
    sc_half_edge near_right = sc_read_half_edge(mesher, sc_previous_entry(edge));
    sc_half_edge far_right = sc_read_half_edge(mesher, sc_next_entry(other));
    sc_half_edge far_left = sc_read_half_edge(mesher, sc_previous_entry(other));
    sc_half_edge near_left = sc_read_half_edge(mesher, sc_next_entry(edge));
    sc_write_triangle(mesher, near / 4, near_right, far_right,
                      (sc_half_edge){far_left.from, far + 2, SEGCAST_NONE});
    sc_write_triangle(mesher, far / 4, (sc_half_edge){near_right.from, near + 1, SEGCAST_NONE},
                      far_left, near_left);
    if (edge != near) {
        sc_link_back(mesher, near_right.link, near + 2);
    }
    sc_link_back(mesher, far_right.link, near);
    sc_link_back(mesher, far_left.link, far);
    sc_link_back(mesher, near_left.link, far + 1);
}

/* A flip can move a suspect edge to another entry, but then it is one of the four that the flip
 * makes suspect. Two would do round a new vertex, but only if no circle test was ever left open. */
bool sc_flip_suspects(sc_mesher *mesher) {
    sc_array *suspects = &mesher->arrays[SC_SUSPECT_EDGES];
    int64_t flips = 0, most = mesher->effort > FREE_FLIPS ? mesher->effort : FREE_FLIPS;
    while (suspects->count > 0) {
        uint32_t edge = sc_array_word(mesher, SC_SUSPECT_EDGES, --suspects->count);
        uint32_t link = sc_link_across(mesher, edge), other = link & SC_LINK_ENTRY;
        if (!should_flip(mesher, edge, link)) {
            continue;
        }
        if (SC_RARELY(++flips > most)) {
            mesher->tally.rough = true;
            suspects->count = 0;
            break;
        }
        if (!sc_reserve_log(mesher, 6) ||
            !sc_array_reserve(mesher, SC_SUSPECT_EDGES, 4, sizeof edge)) {
            return false;
        }
        flip(mesher, edge, other);
        uint32_t *top = (uint32_t *)suspects->items + suspects->count;
        top[0] = edge & ~3U;
        top[1] = other & ~3U;
        top[2] = top[0] + 2;
        top[3] = top[1] + 1;
        suspects->count += 4;
    }
    mesher->effort -= flips;
    return true;
}

bool sc_flip_saved(sc_mesher *mesher) {
    for (size_t i = 0, count = mesher->arrays[SC_SAVED].count; i < count; i++) {
        uint32_t number = sc_saved_at(mesher, i)->number;
        if (sc_is_free(mesher, number)) {
            continue;
        }
        /* An edge that has changed has saved triangles on both sides, so one can test it. */
        for (uint32_t edge = 4 * number; edge < 4 * number + 3; edge++) {
            uint32_t link = sc_link_across(mesher, edge);
            if ((link & SC_LINK_ENTRY) > edge && should_flip(mesher, edge, link) &&
                !(sc_push_word(mesher, SC_SUSPECT_EDGES, edge) && sc_flip_suspects(mesher))) {
                return false;
            }
        }
    }
    return true;
}
