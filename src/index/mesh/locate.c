/* Point location: a hint, and then the stochastic visibility walk (Devillers and others, 2002). */
#include "index/mesh/steps.h"

/* Bits by edge. */
typedef struct sides {
    uint32_t beyond, on;
} sides;

static SC_NOINLINE sides exact_sides(const sc_triangle *triangle, sc_point point) {
    sides found = {0, 0};
    for (uint32_t k = 0; k < 3; k++) {
        const sc_mesh_corner *from = &triangle->corner[sc_next_entry(k)],
                             *to = &triangle->corner[sc_previous_entry(k)];
        int side = sc_orientation((sc_point){from->x, from->y}, (sc_point){to->x, to->y}, point);
        found.beyond |= (uint32_t)(side < 0) << k;
        found.on |= (uint32_t)(side == 0) << k;
    }
    return found;
}

/* The filter of sc_cross_sign, for all three edges with one branch. */
SC_INLINE sides find_sides(const sc_triangle *triangle, sc_point point) {
    double x[3], y[3];
    SC_UNROLL
    for (uint32_t k = 0; k < 3; k++) {
        x[k] = (double)triangle->corner[k].x - point.x;
        y[k] = (double)triangle->corner[k].y - point.y;
    }
    sides found = {0, 0};
    uint32_t unsure = 0;
    SC_UNROLL
    for (uint32_t k = 0; k < 3; k++) {
        double left = x[(k + 1) % 3] * y[(k + 2) % 3], right = y[(k + 1) % 3] * x[(k + 2) % 3];
        double cross = left - right;
        unsure |= (uint32_t)(fabs(cross) < fabs(left + right) * 0x1p-51);
        found.beyond |= (uint32_t)(cross < 0) << k;
        found.on |= (uint32_t)(fabs(cross) <= 0) << k;
    }
    return SC_RARELY(unsure) ? exact_sides(triangle, point) : found;
}

/* For a walk that chance has kept going for too long. */
static SC_NOINLINE sc_mesh_spot search_all(const sc_mesher *mesher, sc_point point) {
    for (uint32_t i = 0;; i++) {
        if (!sc_is_free(mesher, i)) {
            sides found = exact_sides(&mesher->mesh.triangles[i], point);
            if (!found.beyond) {
                return (sc_mesh_spot){i, found.on};
            }
        }
    }
}

SC_INLINE sc_mesh_spot walk(const sc_mesher *mesher, uint32_t number, sc_point point,
                            uint32_t *steps) {
    /* The corner whose `right` leads across the lowest, or the highest, of a set of edges. */
    static const uint8_t way_out[2][8] = {{0, 2, 0, 2, 1, 2, 0, 2}, {0, 2, 0, 0, 1, 1, 1, 1}};
    uint32_t random = 1;
    for (*steps = 0; *steps <= mesher->mesh.triangle_count; ++*steps) {
        const sc_triangle *triangle = &mesher->mesh.triangles[number];
        sides found = find_sides(triangle, point);
        if (!found.beyond) {
            return (sc_mesh_spot){number, found.on};
        }
        random = random * 1664525U + 1013904223U;
        number = (triangle->corner[way_out[random >> 31][found.beyond]].right & SC_LINK_ENTRY) / 4;
    }
    return search_all(mesher, point);
}

static inline uint32_t clamped(double place, uint32_t count) {
    return (uint32_t)(int32_t)sc_mind(sc_maxd(place, 0), count - 1);
}

static inline uint32_t raster_at(const sc_hints *hints, sc_point point) {
    uint32_t column =
        clamped(((double)point.x - hints->box.low_x) * hints->scale_x, hints->columns);
    uint32_t row = clamped(((double)point.y - hints->box.low_y) * hints->scale_y, hints->rows);
    return hints->cells[(size_t)row * hints->columns + column];
}

static inline uint32_t if_live(const sc_mesher *mesher, uint32_t hint) {
    return SC_RARELY(sc_is_free(mesher, hint)) ? mesher->tally.cursor : hint;
}

static inline uint32_t hint_for(const sc_mesher *mesher, sc_point point) {
    return if_live(mesher, raster_at(&mesher->hints, point));
}

void sc_mesh_hints(const sc_mesh *mesh, const float *x, const float *y, size_t count,
                   uint32_t *triangles) {
    const sc_mesher *mesher = (const sc_mesher *)mesh;
    const sc_hints hints = mesher->hints;
    for (size_t i = 0; i < count; i++) {
        triangles[i] = raster_at(&hints, (sc_point){x[i], y[i]});
    }
    for (size_t i = 0; i < count; i++) {
        triangles[i] = if_live(mesher, triangles[i]);
    }
}

sc_location sc_mesh_locate(const sc_mesh *mesh, float x, float y) {
    const sc_mesher *mesher = (const sc_mesher *)mesh;
    sc_point point = {x, y};
    uint32_t steps;
    sc_mesh_spot spot = walk(mesher, hint_for(mesher, point), point, &steps);
    bool on_wall =
        spot.on_edges &&
        (sc_spot_is_vertex(spot) ||
         mesh->triangles[spot.triangle].walls[sc_lowest_bit(spot.on_edges)] != SEGCAST_NONE);
    return (sc_location){spot.triangle, on_wall, spot.on_edges != 0};
}

static float distance_to_corner(const sc_triangle *triangle, sc_point point) {
    float least = INFINITY;
    for (size_t k = 0; k < 3; k++) {
        least = sc_minf(least, fabsf(triangle->corner[k].x - point.x) +
                                   fabsf(triangle->corner[k].y - point.y));
    }
    return least;
}

/* The edit may have moved a hint's triangle, so it must be the nearer to be used. */
static uint32_t best_start(const sc_mesher *mesher, sc_point point) {
    const sc_hints *hints = &mesher->hints;
    uint32_t cursor = mesher->tally.cursor;
    if (!hints->cells) {
        return cursor;
    }
    uint32_t hint = hint_for(mesher, point);
    const sc_triangle *triangles = mesher->mesh.triangles;
    return distance_to_corner(&triangles[hint], point) <
                   distance_to_corner(&triangles[cursor], point)
               ? hint
               : cursor;
}

sc_mesh_spot sc_seek(sc_mesher *mesher, sc_point point) {
    uint32_t steps;
    sc_mesh_spot spot = walk(mesher, best_start(mesher, point), point, &steps);
    mesher->effort -= steps;
    mesher->tally.cursor = spot.triangle;
    return spot;
}
