/* The builder's side of a mesh, and the steps that an edit is made of. docs/mesh.md explains them.
 *
 * An entry is 4 times a triangle's number plus k. It names corner k, or edge k, which runs from
 * corner k + 1 to corner k + 2. A function that returns false has run out of memory. */
#ifndef SEGCAST_INDEX_MESH_MESHER_H
#define SEGCAST_INDEX_MESH_MESHER_H

#include "exact/expansion.h"
#include "index/mesh/mesh.h"

#define SC_MESH_EXTENT 0x1p42F /* half the square's side */

/* The builder's bits of a triangle's flags. The first three are clear between edits. */
#define SC_TRIANGLE_SAVED 0x80000000U    /* it is in the undo log */
#define SC_TRIANGLE_UNMARKED 0x20000000U /* the edit took its marks, and must make them again */
#define SC_TRIANGLE_VISITED 0x10000000U
#define SC_TRIANGLE_FREE 0x08000000U  /* walls[0] is the next free one */
#define SC_TRIANGLE_MARKS 0x07FFFFFFU /* 1 + the first node of its list of loose segments, or 0 */

enum {
    SC_MOST_WALLS = 8,     /* on one edge; the next segment along it is loose */
    SC_SPARE_MARKS = 1024, /* allowed beyond two for each triangle */
    SC_MARGIN_SIZES = 192
};

typedef struct sc_point {
    float x, y;
} sc_point;

/* One end of a segment. */
typedef struct sc_end {
    sc_point at;
    uint32_t segment, key;
} sc_end;

/* A vertex that is kept for points and loose segments, which no edge names. */
typedef struct sc_pin {
    sc_point at;
    uint32_t count;  /* SEGCAST_NONE in an empty slot */
    uint32_t corner; /* an entry at the vertex, while the mesh is `anchored` */
} sc_pin;

typedef struct sc_saved_triangle {
    sc_triangle triangle;
    uint32_t number;
} sc_saved_triangle;

/* A raster with a triangle at each cell's centre, from which walks start. */
typedef struct sc_hints {
    uint32_t *cells;
    uint32_t columns, rows;
    sc_box box;
    double scale_x, scale_y; /* cells in one unit */
    uint32_t made_for;       /* this many triangles */
    uint32_t outside;        /* vertices that have been put beyond it since */
} sc_hints;

/* A growing array, which lasts for one edit. */
typedef struct sc_array {
    void *items;
    size_t count, capacity;
} sc_array;

enum {
    SC_SAVED,         /* sc_saved_triangle: the undo log */
    SC_TAKEN_NODES,   /* to be freed if the edit fails */
    SC_DROPPED_NODES, /* to be freed if it succeeds */
    SC_PIN_CHANGES,
    SC_SUSPECT_EDGES, /* entries that may not be Delaunay */
    SC_ENTRIES,       /* the path of a trace, or the queue of a search */
    SC_RING,
    SC_OLD_ENDS, /* sc_end: vertices that may not be needed any more */
    SC_NEW_ENDS,
    SC_SORT_ROOM,
    SC_NEW_LOOSE, /* segments' numbers */
    SC_OLD_LOOSE, /* those whose marks were taken; their SC_LOOSE is clear meanwhile */
    SC_ARRAY_COUNT
};

/* What a failed edit puts back by assignment. */
typedef struct sc_mesh_tally {
    uint32_t live_triangles, free_triangle;
    uint32_t cursor; /* a live triangle, where the last step ended */
    uint32_t loose_count, mark_count;
    bool all_cluttered; /* there were too many marks, and none is kept */
    bool rough;         /* flipping was once cut short */
} sc_mesh_tally;

typedef struct sc_mesher {
    sc_mesh mesh;
    sc_hints hints;
    sc_mesh_tally tally;
    sc_memory memory; /* counts the mesh's own bytes */
    sc_memory *owner;
    sc_set *still, *chunks;
    uint32_t triangle_capacity;
    /* The nodes in `wall_lists` serve the lists of marks too. */
    uint32_t node_count, node_capacity, live_nodes, free_node;
    sc_pin *pins; /* a hash table with linear probing */
    uint32_t pin_count, pin_capacity;
    /* With all cluttered, marking is tried again at this few loose segments or many triangles. */
    uint32_t retry_loose, retry_triangles;
    uint32_t margins[SC_MARGIN_SIZES]; /* how many round segments have each exponent of margin */

    /* The rest belongs to the edit in hand. */
    bool logging;    /* not in the first build, which is thrown away if it fails */
    bool anchored;   /* pins follow their vertices */
    int64_t effort;  /* steps left before quality gives way to time */
    size_t gathered; /* saved triangles whose marks have been read */
    sc_array arrays[SC_ARRAY_COUNT];
} sc_mesher;

/* ---- Points and entries ---------------------------------------------------------------------- */

static inline bool sc_same_point(sc_point a, sc_point b) {
    return (a.x == b.x) & (a.y == b.y);
}

/* Adding zero turns -0 into 0, so that equal points have equal bits. */
static inline sc_point sc_line_start(sc_line line) {
    return (sc_point){line.ax + 0.0F, line.ay + 0.0F};
}

static inline sc_point sc_line_end(sc_line line) {
    return sc_line_start(sc_reversed(line));
}

static inline bool sc_ends_at(sc_line line, sc_point point) {
    return sc_same_point(sc_line_start(line), point) || sc_same_point(sc_line_end(line), point);
}

static inline bool sc_is_square_corner(sc_point point) {
    return fabsf(point.x) == SC_MESH_EXTENT;
}

/* 1 if a, b and c turn counter-clockwise, -1 if clockwise, 0 if they are in line. */
static inline int sc_orientation(sc_point a, sc_point b, sc_point c) {
    return sc_cross_sign((sc_line){c.x, c.y, a.x, a.y}, (sc_line){c.x, c.y, b.x, b.y});
}

static inline uint32_t sc_scramble(uint32_t word) {
    word = (word ^ word >> 16) * 0x9E3779B1U;
    word = (word ^ word >> 15) * 0x85EBCA77U;
    return word ^ word >> 16;
}

static inline uint32_t sc_hash_point(sc_point point) {
    return sc_scramble(sc_scramble(sc_float_bits(point.x)) + sc_float_bits(point.y));
}

static inline uint32_t sc_next_entry(uint32_t entry) {
    return (entry & ~3U) | ((9U >> 2 * (entry & 3)) & 3);
}

static inline uint32_t sc_previous_entry(uint32_t entry) {
    return (entry & ~3U) | ((18U >> 2 * (entry & 3)) & 3);
}

static inline sc_mesh_corner *sc_corner_at(const sc_mesher *mesher, uint32_t entry) {
    return &mesher->mesh.triangles[entry / 4].corner[entry & 3];
}

static inline sc_point sc_vertex_at(const sc_mesher *mesher, uint32_t entry) {
    const sc_mesh_corner *corner = sc_corner_at(mesher, entry);
    return (sc_point){corner->x, corner->y};
}

static inline uint32_t sc_link_across(const sc_mesher *mesher, uint32_t edge) {
    return sc_corner_at(mesher, sc_previous_entry(edge))->right;
}

static inline uint32_t sc_walls_along(const sc_mesher *mesher, uint32_t edge) {
    return mesher->mesh.triangles[edge / 4].walls[edge & 3];
}

static inline void sc_set_link(const sc_mesher *mesher, uint32_t edge, uint32_t link) {
    sc_corner_at(mesher, sc_previous_entry(edge))->right = link;
    sc_corner_at(mesher, sc_next_entry(edge))->left = link;
}

/* The same vertex in the next triangle counter-clockwise. Not for a corner of the square. */
static inline uint32_t sc_rotate(const sc_mesher *mesher, uint32_t corner) {
    return sc_next_entry(sc_corner_at(mesher, corner)->right & SC_LINK_ENTRY);
}

static inline bool sc_is_free(const sc_mesher *mesher, uint32_t triangle) {
    return mesher->mesh.triangles[triangle].flags & SC_TRIANGLE_FREE;
}

/* ---- Segments, by number --------------------------------------------------------------------- */

static inline sc_set *sc_set_holding(const sc_mesher *mesher, uint32_t segment) {
    return segment - mesher->still->first < mesher->still->count ? mesher->still : mesher->chunks;
}

static inline sc_line sc_line_of(const sc_mesher *mesher, uint32_t segment) {
    const sc_set *set = sc_set_holding(mesher, segment);
    return set->lines[segment - set->first];
}

static inline float sc_radius_of(const sc_mesher *mesher, uint32_t segment) {
    const sc_set *set = sc_set_holding(mesher, segment);
    return sc_set_radius(set, segment - set->first);
}

static inline bool sc_is_loose(const sc_mesher *mesher, uint32_t segment) {
    const sc_set *set = sc_set_holding(mesher, segment);
    return segment - set->first < set->count && set->flags[segment - set->first] & SC_LOOSE;
}

static inline void sc_flag_loose(const sc_mesher *mesher, uint32_t segment, bool loose) {
    const sc_set *set = sc_set_holding(mesher, segment);
    uint8_t *flags = &set->flags[segment - set->first];
    *flags = (uint8_t)(loose ? *flags | SC_LOOSE : *flags & ~SC_LOOSE);
}

/* ---- store.c: memory and the undo log -------------------------------------------------------- */

bool sc_array_grow(sc_mesher *mesher, sc_array *array, size_t more, size_t item_size);

static inline bool sc_array_reserve(sc_mesher *mesher, size_t which, size_t more,
                                    size_t item_size) {
    sc_array *array = &mesher->arrays[which];
    return array->capacity - array->count >= more || sc_array_grow(mesher, array, more, item_size);
}

static inline bool sc_push_word(sc_mesher *mesher, size_t which, uint32_t word) {
    if (!sc_array_reserve(mesher, which, 1, sizeof word)) {
        return false;
    }
    sc_array *array = &mesher->arrays[which];
    ((uint32_t *)array->items)[array->count++] = word;
    return true;
}

static inline uint32_t sc_word_at(const sc_mesher *mesher, size_t which, size_t index) {
    return ((const uint32_t *)mesher->arrays[which].items)[index];
}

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

/* ---- locate.c and hints.c -------------------------------------------------------------------- */

typedef struct sc_spot {
    uint32_t triangle;
    uint32_t on_edges; /* bit k: the point is on edge k; two bits at a vertex */
} sc_spot;

static inline bool sc_spot_is_vertex(sc_spot spot) {
    return spot.on_edges & (spot.on_edges - 1);
}

static inline uint32_t sc_spot_corner(sc_spot spot) {
    return 4 * spot.triangle + sc_lowest_bit(~spot.on_edges);
}

/* Locates a point in the middle of an edit, and moves the cursor there. */
sc_spot sc_seek(sc_mesher *mesher, sc_point point);
/* After an edit, puts its triangles in the raster, or makes a new one. False if there is none. */
bool sc_update_hints(sc_mesher *mesher);
bool sc_hints_cover(const sc_hints *hints, sc_point point);

/* ---- order.c --------------------------------------------------------------------------------- */

bool sc_push_ends(sc_mesher *mesher, size_t which, sc_line line, uint32_t segment);
/* Sorts an array of ends along the Z-order curve, with equal points together. */
bool sc_sort_ends(sc_mesher *mesher, size_t which);

static inline bool sc_end_repeats(const sc_end *ends, size_t index) {
    return index > 0 && sc_same_point(ends[index].at, ends[index - 1].at);
}

/* ---- delaunay.c, cavity.c and vertices.c ----------------------------------------------------- */

/* Lawson's flips, from the suspect edges. With `round_apex` they are all opposite a new vertex. */
bool sc_flip_suspects(sc_mesher *mesher, bool round_apex);
/* The same for every edge among the saved triangles. */
bool sc_flip_saved(sc_mesher *mesher);

/* Replaces the triangles that a new wall crosses between two vertices. path[0] is the corner at
 * the first vertex, and the rest are the edges by which it enters the other triangles. */
bool sc_carve_wall(sc_mesher *mesher, const uint32_t *path, size_t count, uint32_t segment);
/* Removes a vertex that has no walls, or only some that pass straight through it. */
bool sc_remove_vertex(sc_mesher *mesher, uint32_t corner);

size_t sc_count_new_vertices(const sc_mesher *mesher);
/* Makes vertices of the sorted new ends. */
bool sc_insert_vertices(sc_mesher *mesher);
/* Removes those of the old ends that nothing needs. */
bool sc_prune_vertices(sc_mesher *mesher);

/* ---- walls.c --------------------------------------------------------------------------------- */

/* Inserts those of the new ends' loose segments that take few steps, and clears their flags. */
bool sc_insert_short_walls(sc_mesher *mesher);
/* Inserts what it can of an array of loose segments, and moves those to its front. */
bool sc_insert_loose_walls(sc_mesher *mesher, size_t which, size_t *inserted);
/* Takes the segments off their edges, from the sorted old ends, and adds the vertices that they
 * passed through to those. */
bool sc_remove_walls(sc_mesher *mesher, const sc_set *old);

/* ---- clutter.c ------------------------------------------------------------------------------- */

/* Touches the triangles that a loose segment has marked. */
bool sc_unmark_segment(sc_mesher *mesher, sc_line line, float radius);
/* Adds the segments that had marks in touched triangles to SC_OLD_LOOSE, but for `old`. */
bool sc_gather_marks(sc_mesher *mesher, const sc_set *old);
bool sc_gather_segment(sc_mesher *mesher, const sc_set *old, uint32_t segment);
/* Marks triangles for an array's segments from `first` on: only touched ones for SC_OLD_LOOSE. */
bool sc_mark_segments(sc_mesher *mesher, size_t which, size_t first);
/* Once an edit has succeeded, turns marks into SC_LINK_CLUTTERED, for the saved triangles or all.
 */
void sc_publish_clutter(sc_mesher *mesher, bool everywhere);
/* Adds 1 or -1 to the count of a round segment's margin. */
void sc_count_margin(sc_mesher *mesher, sc_line line, float radius, int change);
float sc_longest_path(const sc_mesher *mesher);

#endif
