/* Seeded worlds that are hard on arithmetic. */
#ifndef SEGCAST_TESTS_GENERATE_H
#define SEGCAST_TESTS_GENERATE_H

#include "support/geometry.h"
#include "support/random.h"

typedef enum world_kind {
    WORLD_RANDOM,
    WORLD_LATTICE, /* small integers: exact ties, collinear overlaps, points and duplicates */
    WORLD_NEAR,    /* a few float steps away from such cases */
    WORLD_TINY,    /* one of the first three, scaled down as far as the subnormals */
    WORLD_HUGE,    /* ... scaled up to the limit of the range */
    WORLD_FAR,     /* ... moved far from the origin */
    WORLD_WILD,    /* every coordinate has an exponent of its own */
    WORLD_KIND_COUNT
} world_kind;

/* Bits for what a world has beyond thin two-sided walls. */
enum {
    WITH_FILTERS = 1, /* shared ids, layers, masks and ignored ids */
    WITH_ONE_SIDED = 2,
    WITH_ROUND_WALLS = 4,
    WITH_ROUND_RAYS = 8,
    WITH_HEIGHTS = 16, /* spans, and rays with z */
    WITH_THIN_FEATURES = WITH_FILTERS | WITH_ONE_SIDED,
    WITH_RADII = WITH_ROUND_WALLS | WITH_ROUND_RAYS,
    WITH_EVERYTHING = WITH_THIN_FEATURES | WITH_RADII /* in plan */
};

world generate_world(world_kind kind, size_t walls, size_t rays, unsigned features);
world_kind random_kind(void);
/* No features a third of the time, and otherwise any of them. */
unsigned random_features(void);
/* Now and then a skip option, a cap on lists, or one contact per collidable. */
segcast_query_options random_options(void);

/* Radii are near `unit` in size. */
void add_features(world *to, unsigned features, float unit);
/* Multiplies coordinates and radii by `scale`, adds the shift, and clamps to the range. */
void transform_world(world *subject, double scale, double shift_x, double shift_y);

/* A wall or a ray from this point, in a random direction. */
wall *add_wall_from(world *to, double x, double y, double length);
ray *add_ray_from(world *to, double x, double y, double length);
/* A ray from this point at an end of a random wall, which goes `reach` times as far. */
ray *add_ray_at_corner(world *to, double x, double y, double reach);

/* Convex solids of four faces each, on a lattice from -half to half, where they touch and overlap:
 * boxes and diamonds, wound either way. Each has one id, and with WITH_FILTERS and WITH_HEIGHTS
 * layers and a span. The rays start and end on the lattice or halfway, and mostly follow its axes
 * and diagonals. */
world generate_solids(size_t solids, size_t rays, int half, unsigned features);
/* Whether the solid whose first face this is holds a point, its boundary included. */
bool solid_holds(const wall *faces, double x, double y, double z);

/* A closed counter-clockwise room, all of which can be seen from its centre. */
void add_star_room(world *to, double x, double y, double radius, size_t corners);

#endif
