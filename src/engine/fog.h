/* What the fog kernels work on. They draw convex shapes as spans of bits, a row of cells in each
 * lane, between lines that are known only to within a margin. So each answer is sure, or else left
 * to an exact test. docs/internals/fog.md has the design and the bounds.
 *
 * Positions are from the eye. Along a row they are in cells, and across it in the world's units. */
#ifndef SEGCAST_ENGINE_FOG_H
#define SEGCAST_ENGINE_FOG_H

#include "engine/gather.h"
#include "engine/wedge.h"

enum {
    SC_FOG_BATCH = 32,      /* observers that walk together, each with a bit in a word */
    SC_FOG_STOPS = 2560,    /* of theirs that can wait to be drawn */
    SC_FOG_SHAPES = 96,     /* wedges or shadows of walls that are drawn together */
    SC_FOG_OCCLUDERS = 64,  /* likewise */
    SC_FOG_STRETCHES = 160, /* that an observer's walls can be cut into */
    SC_SHAPE_ROOM = SC_FOG_SHAPES + SC_PAD,
    SC_STRETCH_ROOM = SC_FOG_STRETCHES + SC_PAD,
    SC_PATCH_COLUMNS = 31,
    SC_PATCH_ROWS = 32,
    SC_ROW_GROUP = 16 /* so many rows of a patch, or a whole vector, are on one side of the eye */
};

/* Each answer comes twice: what surely holds, and all that may. */
enum { SC_SURE, SC_MAYBE };

#define SC_FOG_FAR 0x1p120F

/* Along one axis, the `count` cells that an observer may reach are numbered from 0. */
typedef struct sc_fog_axis {
    double origin, first; /* of the grid; `first` is its number for cell 0 */
    float corner;         /* where cell 0 starts, rounded */
    float eye, eye_cell;  /* in the world, and in those cells */
    float pitch, scale;
    int32_t count;
} sc_fog_axis;

typedef struct sc_fog_frame {
    sc_fog_axis axis[2];
    float margin;       /* in cells: twice the largest error of a position */
    float gap;          /* the margin in the world, along the longer side of a cell */
    float hair;         /* a row that is nearer to the eye than this is drawn this far off */
    float range[2];     /* in the world: less its margin, and plus */
    float centre_range; /* every centre within this is in range */
    int32_t eye_row;    /* the first whose centres are not below the eye */
    bool has_level_row; /* one is within a hair of the eye */
    bool is_regular;    /* no line or centre of the grid is rounded */
    /* The eye is on the lattice of half cells, and its bit of `at_centre` is not set. */
    bool on_lattice;
    bool has_solids;
} sc_fog_frame;

/* A box of the frame's cells, grown by the margin: from the eye, in the world. */
static inline sc_box sc_fog_box(const sc_fog_frame *frame, sc_box box) {
    const sc_fog_axis *x = &frame->axis[0], *y = &frame->axis[1];
    box = sc_box_grown(box, frame->margin);
    return (sc_box){(box.low_x - x->eye_cell) * x->pitch, (box.low_y - y->eye_cell) * y->pitch,
                    (box.high_x - x->eye_cell) * x->pitch, (box.high_y - y->eye_cell) * y->pitch};
}

/* The stopped wedges of a walk, in no order. */
typedef struct sc_fog_stops {
    float origin[2], scale[2], tolerance[2]; /* of the grid, to tell what is near a centre */
    /* Bits by slot: some wedge is cluttered; a side of one touches a vertex that is near a centre,
     * or runs along a wall. */
    uint32_t cluttered, at_centre;
    size_t count;
    /* By slot: how many stopped at a wall, and the places of the first SC_FOG_SHAPES of those. */
    uint32_t wall_count[SC_FOG_BATCH], walls[SC_FOG_BATCH][SC_SHAPE_ROOM];
    sc_line sides[SC_FOG_STOPS + SC_PAD]; /* a point on the right one, and a point on the left */
    uint32_t link[SC_FOG_STOPS + SC_PAD]; /* with SC_LINK_WALL if a wall stopped it, and else 0 */
    uint32_t slot[SC_FOG_STOPS + SC_PAD];
} sc_fog_stops;

/* Convex shapes. At the height y, each holds the x that are within two pairs of bounds, low and
 * high: its sides times |y|, and its front plus `slope` times y. It may also hold a disc. */
typedef struct sc_fog_shapes {
    SC_ALIGNED float sides[2][2][SC_SHAPE_ROOM]; /* above the eye and below it */
    float slope[SC_SHAPE_ROOM], front[2][SC_SHAPE_ROOM];
    float bound[2][SC_SHAPE_ROOM]; /* a front that the disc is behind too */
    float centre[2][SC_SHAPE_ROOM], radius2[SC_SHAPE_ROOM];
} sc_fog_shapes;

/* Seen parts of walls that are parallel to an axis. Each lights the cells from that of its `low` to
 * that of its `high`, by rule. One that surely lights none has its sure ends SC_FOG_FAR apart. */
typedef struct sc_stretches {
    SC_ALIGNED float low[2][SC_STRETCH_ROOM];
    float high[2][SC_STRETCH_ROOM];
    float across[SC_STRETCH_ROOM];
    uint32_t flags[SC_STRETCH_ROOM];
    size_t count;
} sc_stretches;

enum { SC_UPRIGHT = 1, SC_ON_GRID_LINE = 2 };

/* What the mesh's walls let an observer see. */
typedef struct sc_fog_light {
    sc_fog_shapes shapes[2]; /* by rule */
    sc_stretches stretches;
    size_t count;
    /* The shapes are the shadows of all the walls. If not, they are some of the wedges. */
    bool are_shadows;
    /* Every wall is on a line of the grid. Then the shapes of SC_MAYBE serve for both rules. */
    bool is_aligned;
    bool has_exact_ties; /* and a centre that is within the margin of a side is on it */
    bool slants;         /* some wall has no stretch */
} sc_fog_light;

enum { SC_IS_DISC = 1, SC_IS_CONE = 2, SC_SURELY_HIDES = 4 };

/* What else casts shadows, in the world's units: a line that runs counter-clockwise round the eye,
 * from a to b; a disc round a, which is also b; or all between two directions, for the cone. */
typedef struct sc_fog_occluders {
    sc_fog_shapes shadows[2][2]; /* along rows and along columns; by rule */
    float a[2][SC_SHAPE_ROOM], b[2][SC_SHAPE_ROOM];
    float along[2][SC_SHAPE_ROOM]; /* b less a, before they were rounded */
    float radius[SC_SHAPE_ROOM];
    uint32_t flags[SC_SHAPE_ROOM];
    size_t count;
} sc_fog_occluders;

/* Asks for at least the segments of a region that are within reach of an eye. */
typedef struct sc_fog_search {
    sc_region region;
    sc_point eye;
    float reach;
    /* Gets places in a set, which may repeat. It may overwrite them, and a vector after them.
     * Returns whether to go on.
     */
    bool (*take)(void *user, const sc_set *set, uint32_t *members, size_t count);
    void *user;
} sc_fog_search;

/* Bits by row and column. */
typedef struct sc_fog_patch {
    SC_ALIGNED float y[SC_PATCH_ROWS];
    uint32_t solid[SC_PATCH_ROWS];
    uint32_t centres[2][SC_PATCH_ROWS];                 /* that are seen, by rule */
    uint32_t walls[SC_PATCH_ROWS];                      /* the cells in which a wall may be seen */
    uint32_t lit[SC_PATCH_ROWS], unsure[SC_PATCH_ROWS]; /* once it is painted */
    int32_t first[2], count[2]; /* in the frame's cells, by axis; rows may start before those */
} sc_fog_patch;

struct sc_fog_kernels {
    /* Appends wedges, for which there is room. */
    void (*keep)(sc_fog_stops *stops, const sc_wedges *wedges, const uint32_t *segments);
    /* Lists the places of a slot's stops from *from on, until the list is nearly full. */
    size_t (*list)(const sc_fog_stops *stops, uint32_t slot, size_t *from, uint32_t *places);
    /* Makes a light, whose `count` and `are_shadows` are set, from the stops at some places. */
    void (*shine)(const sc_fog_frame *frame, const sc_mesh *mesh, const sc_fog_stops *stops,
                  uint32_t *places, sc_fog_light *light);
    /* Whether any light may reach a box that is given from the eye, in the world. */
    bool (*reaches)(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box);
    /* Sets a patch's rows and centres, and clears its walls. */
    void (*fill)(const sc_fog_frame *frame, const sc_fog_light *light, sc_fog_patch *patch);
    sc_grid_visitor search; /* whose `user` is an sc_fog_search */
    /* Appends those of some members that are circles and count for an observer, where only layers
     * and ids decide that. Leaves the others that count in `members`, and returns how many. */
    size_t (*add_circles)(const sc_fog_frame *frame, const sc_observer *eye, const sc_set *set,
                          uint32_t *members, size_t count, sc_fog_occluders *list);
    /* Takes the shadows of one occluder or more out of the centres, and out of the light's
     * stretches. */
    void (*shade)(const sc_fog_frame *frame, sc_fog_occluders *occluders, sc_fog_light *light,
                  sc_fog_patch *patch);
    /* Adds stretches to a patch, and sums it up. Returns the bits of the rows with any lit cell,
     * and above them of those with any unsure. */
    uint64_t (*paint)(const sc_fog_frame *frame, const sc_stretches *list, sc_fog_patch *patch);
    /* For each row, the bits among `columns` of the first 32 bytes that are not 0. */
    void (*read_rows)(const unsigned char *bytes, size_t pitch, size_t rows, uint32_t columns,
                      uint32_t *bits);
};

#endif
