/* Triangular expansion (Bungiu and others, 2014): wedges of view go from triangle to triangle of
 * the mesh until they meet walls. docs/internals/wedges.md says why no visible point is missed.
 *
 * A wedge is the directions from `right` counter-clockwise to `left`, as seen from its observer.
 * Those two are vertices of the mesh, or points that bound one of the observer's sectors. Every
 * decision is exact, so a wedge has a positive angle, of at most 180 degrees, and the wedges that
 * stop divide their observer's sectors among them with no gap and no overlap. Their order means
 * nothing.
 *
 * Wedges know only the mesh's walls, and stop at those that span all the heights that the observer
 * looks at. Loose, moving and extra segments, lower walls and roofs can hide more. */
#ifndef SEGCAST_ENGINE_WEDGE_H
#define SEGCAST_ENGINE_WEDGE_H

#include "engine/wave.h"
#include "exact/view.h"

enum {
    SC_WALK_OBSERVERS = 64, /* in one walk at most */
    SC_WALK_PASS = 256,     /* wedges that take a step together */
    SC_WALK_ROOM = 896,     /* wedges that a walk can hold */
    SC_WALK_ENDS = 544,     /* of which so many can be ending */
    SC_FAN = 64             /* triangles that are listed round one point at most */
};

/* In a wedge's link: that end of its edge may be out of range. If either is not, the edge is not.
 */
#define SC_LINK_RIGHT_FAR 0x20000000U
#define SC_LINK_LEFT_FAR 0x10000000U
#define SC_LINK_FAR (SC_LINK_RIGHT_FAR | SC_LINK_LEFT_FAR)

/* Columns of wedges. A whole vector can be read from any of the `count`. */
typedef struct sc_wedges {
    size_t count;
    float *right_x, *right_y, *left_x, *left_y;
    /* The edge that it has come to: see sc_link_triangle. SC_LINK_CLUTTERED says here that the
     * triangle beyond is cluttered, or any that the wedge has been in; or that a wall which it has
     * passed, or a roof, may hide some heights. Once it stops, the link leads back into the
     * triangle that it was in. */
    uint32_t *link;
    uint32_t *observer; /* its slot in the walk */
} sc_wedges;

/* What a step needs of an observer, in one row of 16 bytes. */
typedef struct sc_eye {
    float x, y;
    float reach2; /* a little more than its range, squared */
    uint32_t mask;
} sc_eye;

enum {
    SC_WEDGE_COLUMNS = 6,
    SC_FIRST_ENDING = SC_WALK_ROOM + SC_PAD,
    SC_WALK_PITCH = SC_FIRST_ENDING + SC_WALK_ENDS + SC_PAD
};

typedef union sc_word {
    float real;
    uint32_t bits;
} sc_word;

struct sc_walk {
    const sc_world *world;
    const sc_mesh *mesh;
    /* Any may be NULL. `visit` gets wedges as they enter triangles, but for those that hold the
     * eye. `stop` gets those that end at their edge, each with the wall that stops it and wins
     * ties; or SEGCAST_NONE, if all the edge is out of range or it bounds the mesh. */
    void (*visit)(void *context, const sc_wedges *wedges);
    void (*stop)(void *context, const sc_wedges *wedges, const uint32_t *segments);
    /* The far vertex of the triangle that a link enters lies exactly on a side of that wedge. */
    void (*graze)(void *context, uint32_t observer, uint32_t link);
    void *context;
    size_t steps, max_steps; /* past the most, which is SIZE_MAX at first, the walk gives up */
    /* The bits of the observers that it gave up on, for that or for want of room. Some of their
     * wedges are lost, so they must be answered in some other way. */
    uint64_t abandoned;
    /* Those that start cluttered; those that stand on a wall or a vertex; and those that may be
     * level with a vertex which bounds one of their wedges. */
    uint64_t cluttered, on_wall, level;

    size_t observer_count;
    uint32_t start[SC_WALK_OBSERVERS]; /* each observer's own triangle */
    uint32_t ignore[SC_WALK_OBSERVERS];
    float low_z[SC_WALK_OBSERVERS], high_z[SC_WALK_OBSERVERS];
    /* The heights of two stacks: wedges that are about to enter a triangle, and from
     * SC_FIRST_ENDING on those that have come to a wall or may be out of range. */
    size_t going, ending;
    bool only_masks; /* heights aside, a wall stops every wedge whose mask it is in */
    bool heights;    /* some observer has `z`, and some wall a height */
    bool opaque;     /* every wall stops every observer's wedges */
    bool ranged;     /* some observer has a range */

    SC_ALIGNED sc_eye eyes[SC_WALK_OBSERVERS];
    sc_word stacks[SC_WEDGE_COLUMNS][SC_WALK_PITCH];
    /* A pass's working memory, which `visit` may use as it likes. */
    struct {
        sc_word aside[SC_WEDGE_COLUMNS][SC_WALK_PASS + SC_PAD];
        uint32_t step[4][SC_WALK_PASS + SC_PAD];
    } spare;
};

/* Whether a query can walk wedges at all. */
static inline bool sc_can_walk(const sc_world *world) {
    return !sc_is_reference(world) && world->scene && world->scene->mesh;
}

/* Lists the triangles that hold a point, given one of them, which comes first. Returns their
 * number, or 0 if that is above SC_FAN. */
size_t sc_triangles_at(const sc_mesh *mesh, uint32_t triangle, float x, float y, uint32_t *fan);

/* Empties a walk, which then has no callbacks. Add observers, and call the kernels' `walk`. */
void sc_walk_reset(sc_walk *walk, const sc_world *world);

/* Gives a good observer, at the place that `locate` found, the next slot and wedges that cover at
 * least its cone and range: the exact bounds of those are left to the caller. With `upward` it
 * covers exactly the half plane above it, instead of a cone. From a wall or a vertex its wedges
 * leave on every side, into solid too, and are cluttered; if they do not fit, it returns false and
 * adds nothing. */
bool sc_walk_add_at(sc_walk *walk, const sc_observer *observer, sc_location place, bool upward);

/* The triangle beyond a wedge's edge. SC_LINK_OUTSIDE has none. */
static inline uint32_t sc_link_triangle(uint32_t link) {
    return (link & SC_LINK_ENTRY) / 4;
}

static inline bool sc_link_is_outside(uint32_t link) {
    return (link & 3) == 3;
}

/* A wedge's edge, from its right end to its left. */
static inline sc_line sc_link_edge(const sc_mesh *mesh, uint32_t link) {
    const sc_mesh_corner *corner = mesh->triangles[sc_link_triangle(link)].corner;
    const sc_mesh_corner *left = &corner[sc_next_entry(link & 3)],
                         *right = &corner[sc_previous_entry(link & 3)];
    return (sc_line){right->x, right->y, left->x, left->y};
}

/* The constant keeps it clear of underflow. Nothing that is valid lies 2^42 away. */
static inline float sc_reach2(float range) {
    return range < 0x1p42F ? range * range * (1 + 0x1p-18F) + 0x1p-100F : INFINITY;
}

#endif
