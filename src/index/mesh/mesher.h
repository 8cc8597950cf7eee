/* The builder's side of a mesh, and the ways to read it. docs/internals/mesh.md explains the
 * design.
 *
 * A function that returns false has run out of memory. */
#ifndef SEGCAST_INDEX_MESH_MESHER_H
#define SEGCAST_INDEX_MESH_MESHER_H

#include "exact/expansion.h"
#include "index/mesh/mesh.h"

#define SC_MESH_EXTENT 0x1p42F /* half the square's side */

/* The builder's bits of a triangle's flags. The first three are clear between edits. */
#define SC_TRIANGLE_SAVED 0x80000000U    /* it is in the undo log */
#define SC_TRIANGLE_UNMARKED 0x20000000U /* the edit took its marks, and must make them again */
#define SC_TRIANGLE_VISITED 0x10000000U
#define SC_TRIANGLE_FREE 0x08000000U /* walls[0] is the next free one */

enum {
    SC_MOST_WALLS = 8,     /* on one edge; the next segment along it is loose */
    SC_SPARE_MARKS = 1024, /* allowed beyond two for each triangle */
    SC_MARGIN_SIZES = 192
};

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

#endif
