/* Lawson's flips. An edge is flipped only if it is certainly not Delaunay. Then its two triangles
 * form a strictly convex quadrilateral, and the flip lowers the mesh's lifting onto a paraboloid,
 * so flipping ends. */
#include "index/mesh/mesher.h"

enum { FREE_FLIPS = 64 }; /* allowed in each call when the edit's effort is spent */

/* Whether `origin` is certainly inside the circle through a, b and c, which turn counter-clockwise.
 * Each term of the determinant carries at most 11 roundings, so 2^-49 of their sizes bounds the
 * error. Fourth powers of floats neither overflow nor underflow in double. */
SC_INLINE bool inside_circle(sc_point a, sc_point b, sc_point c, sc_point origin) {
    double ax = (double)a.x - origin.x, ay = (double)a.y - origin.y;
    double bx = (double)b.x - origin.x, by = (double)b.y - origin.y;
    double cx = (double)c.x - origin.x, cy = (double)c.y - origin.y;
    double a2 = ax * ax + ay * ay, b2 = bx * bx + by * by, c2 = cx * cx + cy * cy;
    double determinant =
        a2 * (bx * cy - by * cx) + b2 * (cx * ay - cy * ax) + c2 * (ax * by - ay * bx);
    return determinant > 0 && determinant > 0x1p-49 * (a2 * (fabs(bx * cy) + fabs(by * cx)) +
                                                       b2 * (fabs(cx * ay) + fabs(cy * ax)) +
                                                       c2 * (fabs(ax * by) + fabs(ay * bx)));
}

SC_INLINE bool should_flip(const sc_mesher *mesher, uint32_t edge, uint32_t link) {
    if (link & SC_LINK_WALL) {
        return false;
    }
    /* Measured from a corner of the square, the other three points would look like one. */
    uint32_t other = link & SC_LINK_ENTRY;
    if (SC_RARELY(sc_is_square_corner(sc_vertex_at(mesher, edge)))) {
        other = edge;
        edge = link & SC_LINK_ENTRY;
    }
    return inside_circle(sc_vertex_at(mesher, sc_next_entry(edge)), sc_vertex_at(mesher, other),
                         sc_vertex_at(mesher, sc_previous_entry(edge)), sc_vertex_at(mesher, edge));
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
 * makes suspect. */
bool sc_flip_suspects(sc_mesher *mesher, bool round_apex) {
    sc_array *suspects = &mesher->arrays[SC_SUSPECT_EDGES];
    int64_t flips = 0, most = mesher->effort > FREE_FLIPS ? mesher->effort : FREE_FLIPS;
    while (suspects->count > 0) {
        uint32_t edge = sc_word_at(mesher, SC_SUSPECT_EDGES, --suspects->count);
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
        suspects->count += round_apex ? 2 : 4;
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
                !(sc_push_word(mesher, SC_SUSPECT_EDGES, edge) &&
                  sc_flip_suspects(mesher, false))) {
                return false;
            }
        }
    }
    return true;
}
