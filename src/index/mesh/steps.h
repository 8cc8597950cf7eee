/* The steps that an edit is made of, by file. edit.c puts them in order. */
#ifndef SEGCAST_INDEX_MESH_STEPS_H
#define SEGCAST_INDEX_MESH_STEPS_H

#include "index/mesh/store.h"

/* ---- locate.c and hints.c -------------------------------------------------------------------- */

typedef struct sc_mesh_spot {
    uint32_t triangle;
    uint32_t on_edges; /* bit k: the point is on edge k; two bits at a vertex */
} sc_mesh_spot;

static inline bool sc_spot_is_vertex(sc_mesh_spot spot) {
    return spot.on_edges & (spot.on_edges - 1);
}

static inline uint32_t sc_spot_corner(sc_mesh_spot spot) {
    return 4 * spot.triangle + sc_lowest_bit(~spot.on_edges);
}

/* Locates a point in the middle of an edit, and moves the cursor there. */
sc_mesh_spot sc_seek(sc_mesher *mesher, sc_point point);
/* After an edit, puts its triangles in the raster, or makes a new one. False if there is none. */
bool sc_update_hints(sc_mesher *mesher);
bool sc_hints_cover(const sc_hints *hints, sc_point point);

/* ---- order.c --------------------------------------------------------------------------------- */

bool sc_push_ends(sc_mesher *mesher, size_t which, sc_line line, uint32_t segment);
/* Sorts an array of ends along the Z-order curve, with equal points together. */
bool sc_sort_ends(sc_mesher *mesher, size_t which);
/* Puts the distinct points of sorted ends in SC_SORT_ROOM, in a biased randomised insertion order
 * (Amenta and others, 2003): each round is a random sample, eight times the last, and still sorted.
 * Chance bounds the flips, and sorting keeps walks short and gives near triangles near numbers. */
bool sc_order_in_rounds(sc_mesher *mesher, size_t which, size_t *distinct);

static inline bool sc_end_repeats(const sc_end *ends, size_t index) {
    return index > 0 && sc_same_point(ends[index].at, ends[index - 1].at);
}

/* ---- delaunay.c, cavity.c and vertices.c ----------------------------------------------------- */

/* Lawson's flips, from the suspect edges. */
bool sc_flip_suspects(sc_mesher *mesher);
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
