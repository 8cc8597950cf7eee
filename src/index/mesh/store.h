/* Every write to a mesh goes through these, so that a failed edit can be undone. */
#ifndef SEGCAST_INDEX_MESH_STORE_H
#define SEGCAST_INDEX_MESH_STORE_H

#include "index/mesh/arrays.h"

/* ---- store.c: memory and the undo log -------------------------------------------------------- */

static inline const sc_saved_triangle *sc_saved_at(const sc_mesher *mesher, size_t index) {
    return (const sc_saved_triangle *)mesher->arrays[SC_SAVED].items + index;
}

/* Room to save this many triangles. */
static inline bool sc_reserve_log(sc_mesher *mesher, size_t count) {
    return !mesher->logging || sc_array_reserve(mesher, SC_SAVED, count, sizeof(sc_saved_triangle));
}

/* Logs a triangle, in reserved room. Returns whether that was the first time. */
static inline bool sc_save_triangle(sc_mesher *mesher, uint32_t number) {
    sc_triangle *triangle = &mesher->mesh.triangles[number];
    if (!mesher->logging || triangle->flags & SC_TRIANGLE_SAVED) {
        return false;
    }
    sc_array *log = &mesher->arrays[SC_SAVED];
    sc_saved_triangle *saved = (sc_saved_triangle *)log->items + log->count++;
    saved->triangle = *triangle;
    saved->number = number;
    triangle->flags |= SC_TRIANGLE_SAVED;
    return true;
}

/* Comes before any change to a triangle's shape, links or walls. */
static inline void sc_touch_triangle(sc_mesher *mesher, uint32_t number) {
    if (sc_save_triangle(mesher, number)) {
        uint32_t *flags = &mesher->mesh.triangles[number].flags;
        *flags = (*flags & SC_TRIANGLE_FREE) | SC_TRIANGLE_SAVED | SC_TRIANGLE_UNMARKED;
    }
}

bool sc_resize_triangles(sc_mesher *mesher, uint64_t capacity);

/* There must be room for it, and in the log. */
static inline uint32_t sc_take_triangle(sc_mesher *mesher) {
    uint32_t number = mesher->tally.free_triangle;
    if (number == SEGCAST_NONE) {
        number = mesher->mesh.triangle_count++;
        mesher->mesh.triangles[number] = (sc_triangle){.flags = SC_TRIANGLE_FREE};
    } else {
        mesher->tally.free_triangle = mesher->mesh.triangles[number].walls[0];
    }
    sc_touch_triangle(mesher, number);
    mesher->mesh.triangles[number].flags &= ~SC_TRIANGLE_FREE;
    mesher->tally.live_triangles++;
    return number;
}

static inline void sc_free_triangle(sc_mesher *mesher, uint32_t number) {
    sc_touch_triangle(mesher, number);
    mesher->mesh.triangles[number].flags |= SC_TRIANGLE_FREE;
    mesher->mesh.triangles[number].walls[0] = mesher->tally.free_triangle;
    mesher->tally.free_triangle = number;
    mesher->tally.live_triangles--;
}

/* A node is never changed while a list holds it, so the log need not copy any. */
bool sc_take_node(sc_mesher *mesher, uint32_t segment, uint32_t rest, uint32_t *node);
void sc_free_node(sc_mesher *mesher, uint32_t node);
/* Puts one more segment in front of an edge's walls. */
bool sc_prepend_wall(sc_mesher *mesher, uint32_t segment, uint32_t *walls);
bool sc_copy_walls(sc_mesher *mesher, uint32_t walls, uint32_t *copy);
bool sc_drop_walls(sc_mesher *mesher, uint32_t walls);
/* Between edits, gives back room that is far more than is used. */
void sc_compact_mesh(sc_mesher *mesher);

/* ---- pins.c ---------------------------------------------------------------------------------- */

/* NULL if there is none. Until the edit ends, its count may be 0. */
sc_pin *sc_find_pin(const sc_mesher *mesher, sc_point point);
/* Adds 1 or -1 to the pins of both ends. */
bool sc_pin_ends(sc_mesher *mesher, sc_line line, int change);
void sc_anchor_pins(const sc_mesher *mesher, uint32_t triangle);
/* Keeps or undoes the edit's changes, and removes the pins that nothing holds. */
void sc_settle_pins(sc_mesher *mesher, bool keep);

/* ---- Writing triangles ----------------------------------------------------------------------- */

/* An edge as seen from inside the triangle that has it, or is to. */
typedef struct sc_half_edge {
    sc_point from;
    uint32_t link, walls;
} sc_half_edge;

static inline sc_half_edge sc_read_half_edge(const sc_mesher *mesher, uint32_t edge) {
    const sc_mesh_corner *from = sc_corner_at(mesher, sc_next_entry(edge));
    return (sc_half_edge){{from->x, from->y}, from->left, sc_walls_along(mesher, edge)};
}

static inline uint32_t sc_link_to(uint32_t entry, uint32_t walls) {
    return walls == SEGCAST_NONE ? entry : entry | SC_LINK_WALL;
}

/* Its corners are the starts of the three half edges, which become edges 2, 0 and 1. */
SC_INLINE void sc_write_triangle(sc_mesher *mesher, uint32_t number, sc_half_edge first,
                                 sc_half_edge second, sc_half_edge third) {
    sc_touch_triangle(mesher, number);
    sc_triangle *triangle = &mesher->mesh.triangles[number];
    triangle->corner[0] = (sc_mesh_corner){first.from.x, first.from.y, third.link, first.link};
    triangle->corner[1] = (sc_mesh_corner){second.from.x, second.from.y, first.link, second.link};
    triangle->corner[2] = (sc_mesh_corner){third.from.x, third.from.y, second.link, third.link};
    triangle->walls[0] = second.walls;
    triangle->walls[1] = third.walls;
    triangle->walls[2] = first.walls;
    if (SC_RARELY(mesher->anchored)) {
        sc_anchor_pins(mesher, number);
    }
}

/* Tells the triangle that `link` leads into that `edge` is on its other side now. */
SC_INLINE void sc_link_back(sc_mesher *mesher, uint32_t link, uint32_t edge) {
    if (link != SC_LINK_OUTSIDE) {
        sc_touch_triangle(mesher, (link & SC_LINK_ENTRY) / 4);
        sc_set_link(mesher, link & SC_LINK_ENTRY, edge | (link & SC_LINK_WALL));
    }
}

/* Makes two edges each other's other side. Needs room to save two triangles. */
static inline void sc_join_edges(sc_mesher *mesher, uint32_t one, uint32_t other, uint32_t walls) {
    sc_link_back(mesher, sc_link_to(one, walls), other);
    sc_link_back(mesher, sc_link_to(other, walls), one);
    mesher->mesh.triangles[one / 4].walls[one & 3] = walls;
    mesher->mesh.triangles[other / 4].walls[other & 3] = walls;
}

#endif
