/* The mesh: a constrained triangulation of the plane, whose edges include the thin static walls
 * that cross no other. Every vertex is or was an end of a segment, or is a corner of a square of
 * side 2^43 round the origin, so each decision about it is one exact side test. A wall is cut into
 * several edges at the vertices that lie on it, and one of no length is a vertex alone.
 *
 * Other static segments are loose, and have the flag SC_LOOSE: the round ones, those that cross a
 * wall of the mesh between vertices, and any that would cost too much. The triangles that they may
 * touch are cluttered. docs/internals/mesh.md has the rest. */
#ifndef SEGCAST_INDEX_MESH_MESH_H
#define SEGCAST_INDEX_MESH_MESH_H

#include "base/memory.h"
#include "index/set.h"

typedef struct sc_point {
    float x, y;
} sc_point;

/* A link leads into a triangle: 4 times its number, plus the edge that it enters by. Edge k is
 * opposite corner k. Both sides of an edge agree on its walls. */
#define SC_LINK_WALL 0x80000000U      /* segments lie along the edge */
#define SC_LINK_CLUTTERED 0x40000000U /* the triangle that it leads into is */
#define SC_LINK_ENTRY 0x0FFFFFFFU     /* the two bits above these are 0, and left to the walk */
#define SC_LINK_OUTSIDE (SC_LINK_WALL | 3U) /* an edge of the square, which leads nowhere */

/* An entry is a link with no flags. It names edge k, which runs from corner k + 1 to corner k + 2,
 * or corner k. */
static inline uint32_t sc_next_entry(uint32_t entry) {
    return (entry & ~3U) | ((9U >> 2 * (entry & 3)) & 3);
}

static inline uint32_t sc_previous_entry(uint32_t entry) {
    return (entry & ~3U) | ((18U >> 2 * (entry & 3)) & 3);
}

/* All that a wedge reads on entering by edge k: the far vertex, and the ways on. */
typedef struct sc_mesh_corner {
    float x, y;
    uint32_t right, left; /* the links across edges (k + 1) % 3 and (k + 2) % 3 */
} sc_mesh_corner;

/* An edge's walls: SEGCAST_NONE, one segment's number, or this bit and an index in `wall_lists`. */
#define SC_WALL_LIST 0x80000000U

typedef struct sc_wall_list {
    uint32_t segment;
    uint32_t rest; /* more walls, in the same form */
} sc_wall_list;

/* In a triangle's flags: 1 + the first node in `wall_lists` of the loose segments that may touch
 * it, or 0. A node's `rest` has the same form. A mark may outlive its segment, and a cluttered
 * triangle with no marks may touch any. */
#define SC_TRIANGLE_MARKS 0x07FFFFFFU

/* One cache line, which can be read as four rows of 16 bytes. */
typedef struct sc_triangle {
    sc_mesh_corner corner[3]; /* counter-clockwise, and never in line */
    uint32_t walls[3];        /* by edge */
    uint32_t flags;           /* SC_LINK_CLUTTERED and marks; the other bits are the builder's */
} sc_triangle;

typedef struct sc_mesh {
    sc_triangle *triangles;
    sc_wall_list *wall_lists;
    uint32_t triangle_count; /* every triangle's number is below this; edits leave gaps */
    /* A longer path may have a round contact, by the formula's error, outside all cluttered
     * triangles. Infinite if no loose segment is round. */
    float longest_path;
    bool has_loose; /* if not, no triangle need be taken as cluttered */
} sc_mesh;

/* Takes the next segment's number from an edge's walls. */
static inline bool sc_next_wall(const sc_mesh *mesh, uint32_t *walls, uint32_t *segment) {
    if (*walls == SEGCAST_NONE) {
        return false;
    }
    sc_wall_list list = *walls & SC_WALL_LIST ? mesh->wall_lists[*walls & ~SC_WALL_LIST]
                                              : (sc_wall_list){*walls, SEGCAST_NONE};
    *segment = list.segment;
    *walls = list.rest;
    return true;
}

typedef struct sc_location {
    uint32_t triangle; /* one that holds the point, edges included */
    bool on_wall;      /* the point is a vertex, or on an edge that has walls */
    bool on_edge;      /* of any kind, so that another triangle holds it too */
} sc_location;

/* Finds any valid point, exactly. The answer depends on nothing but the mesh and the point. */
sc_location sc_mesh_locate(const sc_mesh *mesh, float x, float y);
/* A triangle at or near each point. The reads of many overlap, so they wait less for memory. */
void sc_mesh_hints(const sc_mesh *mesh, const float *x, const float *y, size_t count,
                   uint32_t *triangles);

#endif
