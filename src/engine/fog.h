/* What the fog kernels work on. They fill spans of bits, a row in each lane, between lines that are
 * known only to within a margin. So each answer is sure, or else left to an exact test.
 *
 * On a tile map many centres and corners lie exactly on such lines. Where the eye and a line are on
 * the lattice of half cells, a point of it that is within the margin is on the line, and a closed
 * wedge holds it. So those ties are sure too. */
#ifndef SEGCAST_ENGINE_FOG_H
#define SEGCAST_ENGINE_FOG_H

#include "engine/wedge.h"

enum {
    SC_FOG_STOPS = 96, /* of one observer that are filled together; a multiple of any vector */
    SC_FOG_STRETCHES = 128,
    SC_FOG_SHADOWS = 32, /* that are taken out together */
    SC_PATCH_SIDE = 31,  /* cells, at most */
    SC_PATCH_ROWS = 32   /* lanes that hold them */
};

/* Each answer comes twice: what surely holds, and all that may. */
enum { SC_SURE, SC_MAYBE };

#define SC_FOG_FAR 0x1p120F

/* Along one axis, the cells that an observer may reach are numbered from 1 to `count`. */
typedef struct sc_fog_axis {
    double origin, pitch, zero; /* of the grid; `zero` is its number for cell 0 */
    float eye, eye_cell;        /* in the world, and in those cells */
    float scale, count;
} sc_fog_axis;

typedef struct sc_fog_frame {
    sc_fog_axis axis[2];
    float margin;       /* in cells: twice the largest error of a position */
    float range[2];     /* in the world: less its margin, and plus */
    float centre_range; /* every centre within this is in range */
    /* The eye is on the lattice, and no wall that its wedges' sides touch holds a centre or runs
     * along them. */
    bool on_lattice;
    bool has_solids;
} sc_fog_frame;

/* Stopped wedges of one observer. A wall's lone point can stand as one of no width. */
typedef struct sc_fog_stops {
    size_t count;
    uint32_t links;              /* all their bits */
    sc_line sides[SC_FOG_STOPS]; /* a point on the right one, and a point on the left */
    sc_line edge[SC_FOG_STOPS];  /* from right to left */
    uint32_t wall[SC_FOG_STOPS];
} sc_fog_stops;

/* Plane k of wedge i has the index k * SC_FOG_STOPS + i. Eight for each shadow follow them all. */
enum { SC_SHADOW_PLANES = 3 * SC_FOG_STOPS, SC_FOG_PLANES = SC_SHADOW_PLANES + 8 * SC_FOG_SHADOWS };

/* In cells from the eye, the points that have low + slope y <= x <= high + slope y. One of `low`
 * and `high` is SC_FOG_FAR away. */
typedef struct sc_half_planes {
    SC_ALIGNED float slope[SC_FOG_PLANES];
    float low[2][SC_FOG_PLANES], high[2][SC_FOG_PLANES];
} sc_half_planes;

/* Stretches of walls that are parallel to an axis. Each lights the cells from that of its `low` to
 * that of its `high`, by axis, and lies halfway between the two across its length. */
typedef struct sc_stretches {
    SC_ALIGNED float low[2][SC_FOG_STRETCHES + SC_PAD];
    float high[2][SC_FOG_STRETCHES + SC_PAD];
    uint32_t upright[SC_FOG_STRETCHES + SC_PAD]; /* all ones if it runs along y */
    size_t count;
} sc_stretches;

/* Those wedges as triangles of light. Boxes are in the frame's cells. */
typedef struct sc_fog_light {
    sc_half_planes planes;
    float low[2][SC_FOG_STOPS], high[2][SC_FOG_STOPS]; /* each one's box, by axis */
    sc_stretches walls[2];                             /* sure and maybe */
    sc_box all;
    size_t count;
    bool walls_differ; /* the two lists may light other cells */
    bool slants;       /* some wall is not in the lists */
} sc_fog_light;

/* What a convex shape hides lies between two sides, and to the left of its outer front. All that is
 * also left of its inner front is hidden. Directions and points are in cells from the eye, by axis.
 */
typedef struct sc_fog_shadows {
    SC_ALIGNED float sides[2][2][SC_FOG_SHADOWS]; /* right and left */
    float fronts[2][2][SC_FOG_SHADOWS];           /* a point of the outer, and of the inner */
    float along[2][SC_FOG_SHADOWS];               /* both fronts */
    float rows[2][SC_FOG_SHADOWS];                /* in the frame's cells: round the shape */
    uint32_t has_inner[SC_FOG_SHADOWS];           /* all ones or none */
    size_t count;
} sc_fog_shadows;

/* Bits by row and column: the cells whose centres are seen, and those in which a wall is. */
typedef struct sc_fog_patch {
    SC_ALIGNED uint32_t centres[2][SC_PATCH_ROWS];
    uint32_t walls[2][SC_PATCH_ROWS];
    uint32_t solid[SC_PATCH_ROWS];
    uint32_t lit[SC_PATCH_ROWS], unsure[SC_PATCH_ROWS]; /* once it is painted */
    int32_t first[2], count[2];                         /* in the frame's cells, by axis */
} sc_fog_patch;

struct sc_fog_kernels {
    void (*shine)(const sc_fog_frame *frame, const sc_fog_stops *stops, sc_fog_light *light);
    /* Whether any light may reach a box of the frame's cells. */
    bool (*reaches)(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box);
    /* Sets a patch's centres. */
    void (*fill)(const sc_fog_frame *frame, const sc_fog_light *light, sc_fog_patch *patch);
    /* Takes one shadow or more out of those, and out of the light's stretches. */
    void (*shade)(const sc_fog_frame *frame, const sc_fog_shadows *shadows, sc_fog_light *light,
                  sc_fog_patch *patch);
    /* Adds the cells of the light's stretches to a patch's walls, and sums it up. Returns the bits
     * of the rows with any lit cell, and above them of those with any unsure. */
    uint64_t (*paint)(const sc_fog_light *light, sc_fog_patch *patch);
    /* For each row, the bits of the first 32 bytes that are not 0. */
    void (*read_rows)(const unsigned char *bytes, size_t pitch, size_t rows, uint32_t *bits);
};

#endif
