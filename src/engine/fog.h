/* What the fog kernels work on. They fill spans of bits, a row in each lane, between lines that are
 * known only to within a margin. So each answer is sure, or else left to an exact test. */
#ifndef SEGCAST_ENGINE_FOG_H
#define SEGCAST_ENGINE_FOG_H

#include "engine/wedge.h"

enum {
    SC_FOG_STOPS = 96, /* of one observer that are filled together; a multiple of any vector */
    SC_FOG_SHADOWS = 96,
    SC_PATCH_COLUMNS = 31,
    SC_PATCH_ROWS = 32
};

#define SC_FOG_FAR 0x1p120F
#define SC_FOG_STEEPEST 0x1p30F

/* In cells from the eye, the points that have low + slope y <= x <= high + slope y. One of `low`
 * and `high` is SC_FOG_FAR away, and the other is good to within `error`. */
typedef struct sc_half_plane {
    float slope, low, high, error;
} sc_half_plane;

/* Along one axis, the cells that an observer may reach are numbered from 1 to `count`. */
typedef struct sc_fog_axis {
    double origin, pitch, zero; /* of the grid; `zero` is its number for cell 0 */
    float eye, eye_cell;        /* in the world, and in those cells */
    float scale, count;
} sc_fog_axis;

typedef struct sc_fog_frame {
    sc_fog_axis axis[2];
    float margin;                   /* in cells: bounds every error of a position */
    float inner_range, outer_range; /* in the world: the range less and plus its margin */
    bool sees_from_within; /* the eye is in one of its cells, so boxes lose nothing by being cut to
                              them */
    bool has_cone, is_reflex;
    sc_half_plane cone[2]; /* it is what they share, or if it is reflex their union */
} sc_fog_frame;

/* Stopped wedges of one observer. */
typedef struct sc_fog_stops {
    size_t count;
    uint32_t links;              /* all their bits */
    sc_line sides[SC_FOG_STOPS]; /* a point on the right one, and a point on the left */
    sc_line edge[SC_FOG_STOPS];  /* from right to left; any line at all if it has no wall */
    uint32_t wall[SC_FOG_STOPS];
} sc_fog_stops;

enum { SC_SLOPE, SC_LOW, SC_HIGH, SC_ERROR };

/* Each of those wedges as a triangle of light. Boxes are by low x, low y, high x and high y. */
typedef struct sc_fog_light {
    SC_ALIGNED float plane[3][4][SC_FOG_STOPS];
    float box[4][SC_FOG_STOPS]; /* in the frame's cells */
    /* The cells that surely hold a point of its wall within range: their rows, first and last, and
     * their columns, first and last. It is `doubtful` if others that it touches may too. */
    uint32_t wall_cells[4][SC_FOG_STOPS];
    uint32_t doubtful[SC_FOG_STOPS];
    /* By side, right and then left: where it ends, in the frame's cells, and a bit for each wedge
     * whose side seems to go past a nearer vertex and end on a line of the grid. */
    float end[2][2][SC_FOG_STOPS];
    uint32_t ties[2][SC_FOG_STOPS / 32];
    uint32_t tip[2][2][SC_FOG_STOPS]; /* the bits of its point, if that is on its wall */
    float point[2][2][SC_FOG_STOPS];  /* that bounds it, in the world */
    sc_box all;
    size_t count;
} sc_fog_light;

/* What a segment that is not in the mesh may do to the light. */
enum {
    SC_SHADOW_OUTER = 1, /* it hides nothing outside its outer shadows */
    SC_SHADOW_INNER = 2, /* it hides all of this one */
    SC_SHADOW_THIN = 4   /* it lies along the last plane */
};

typedef struct sc_fog_shadow {
    sc_half_plane plane[3];
    sc_box box; /* round the segment, in the frame's cells */
    uint32_t kind;
} sc_fog_shadow;

typedef struct sc_fog_shadows {
    size_t count;
    bool anywhere; /* there are others, which may hide anything */
    sc_fog_shadow shadow[SC_FOG_SHADOWS];
} sc_fog_shadows;

/* Bits by row and column: whether a cell's centre is seen, and whether a wall is seen in it. */
typedef struct sc_fog_patch {
    uint32_t column, row, columns, rows; /* in the frame's cells */
    SC_ALIGNED uint32_t centre_sure[SC_PATCH_ROWS];
    uint32_t centre_maybe[SC_PATCH_ROWS], wall_sure[SC_PATCH_ROWS], wall_maybe[SC_PATCH_ROWS];
} sc_fog_patch;

typedef struct sc_fog_kernels {
    /* Only `with_walls` does it find their cells, and their ties with the grid. */
    void (*shine)(const sc_fog_frame *frame, const sc_fog_stops *stops, bool with_walls,
                  sc_fog_light *light);
    /* Whether any light may reach a box of the frame's cells. */
    bool (*reaches)(const sc_fog_frame *frame, const sc_fog_light *light, sc_box box);
    /* Finds the point that bounds a side which seems to pass exactly through (x, y). */
    bool (*find_side)(const sc_fog_frame *frame, const sc_fog_light *light, float x, float y,
                      float *point);
    /* Whether a point is a wall's, by the light's tips. */
    bool (*is_tip)(const sc_fog_light *light, float x, float y);
    void (*fill)(const sc_fog_frame *frame, const sc_fog_light *light,
                 const sc_fog_shadows *shadows, sc_fog_patch *patch);
    /* The half plane to the left of each line, whose ends are given in the world. */
    void (*find_planes)(const sc_fog_frame *frame, const sc_line *lines, size_t count,
                        sc_half_plane *planes);
} sc_fog_kernels;

#endif
