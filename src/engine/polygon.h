/* The polygon kernels and their arguments. Each kernel does the common cases of a step in
 * query/view, with the same bits, and leaves the others to it. The reference has none. */
#ifndef SEGCAST_ENGINE_POLYGON_H
#define SEGCAST_ENGINE_POLYGON_H

#include "engine/wedge.h"

typedef struct sc_heading {
    sc_line line; /* only its direction matters */
    float angle;  /* a pseudo-angle: it rises from 0 on the x axis, by 1 in each quadrant */
} sc_heading;

/* The first two have a depth, and run counter-clockwise round the eye. */
typedef enum sc_edge_kind {
    SC_EDGE_WALL,   /* a thin segment, or a side of the box */
    SC_EDGE_CHORD,  /* of a round segment. It is given from the eye, for a shadow's precision. */
    SC_EDGE_OPEN,   /* nothing within range */
    SC_EDGE_BEHIND, /* nothing is seen to the left of the line's direction */
    SC_EDGE_CONE,   /* nothing is seen from direction a counter-clockwise to direction b */
    SC_EDGE_SOLID   /* the same, from the way to point a to the way to point b */
} sc_edge_kind;

typedef struct sc_edge {
    uint32_t number; /* its segment's, or SEGCAST_NONE */
    uint32_t kind;
    sc_line line;
} sc_edge;

/* An edge from some heading until the next piece's. Neighbours may have the same edge. */
typedef struct sc_piece {
    sc_heading from;
    /* It starts where its edge crosses that of the piece before, and `from` is only close. */
    uint32_t at_crossing;
    sc_edge edge;
} sc_piece;

typedef enum sc_vertex_kind {
    SC_VERTEX_EXACT,
    SC_VERTEX_ALONG_X, /* rounded; its edge runs more along x, so it is best moved that way */
    SC_VERTEX_ALONG_Y,
    SC_VERTEX_EYE,
    SC_VERTEX_DROPPED
} sc_vertex_kind;

typedef struct sc_vertex {
    float x, y;
    uint32_t segment;
    uint16_t quadrant; /* round the eye, 0 to 3. It never falls from one vertex to the next. */
    uint16_t kind;
} sc_vertex;

/* A wedge that has stopped. */
typedef struct sc_stop {
    float x, y, angle; /* of the wedge's right side */
    uint32_t segment;
} sc_stop;

/* Kernels read these as rows of 16 bytes. */
_Static_assert(sizeof(sc_piece) == 3 * sizeof(sc_line) && sizeof(sc_vertex) == sizeof(sc_line) &&
                   sizeof(sc_stop) == sizeof(sc_line),
               "they have no padding");

/* A stop's sort key holds its observer's slot in 4 bits, its angle in 16, and its index in 12. With
 * one observer, the angle may have the slot's bits too. */
enum { SC_KEY_ANGLE_SHIFT = 12, SC_KEY_SLOT_SHIFT = 28 };
#define SC_KEY_STEPS 16383.0F /* in a quadrant */

enum { SC_CORNERS = 64 };

/* The vertices between pieces of an outline. */
typedef struct sc_corners {
    sc_vertex end[SC_CORNERS], start[SC_CORNERS]; /* of the edge before, and of the next */
    uint32_t count[SC_CORNERS]; /* 1 if `end` is both; 0 if the kernel has left the corner */
} sc_corners;

struct sc_polygon_kernels {
    /* Writes wedges and their keys from index `first` on, and up to SC_PAD more. A key counts so
     * many `steps` in a quadrant. */
    void (*note_stops)(const sc_walk *walk, const sc_wedges *wedges, const uint32_t *segments,
                       float steps, size_t first, sc_stop *stops, uint32_t *keys);
    /* Reverses each piece's line that runs clockwise round the eye, and spoils up to SC_PAD more.
     */
    void (*orient_edges)(sc_piece *pieces, size_t count, sc_point eye);
    /* The corners after each of up to SC_CORNERS pieces, where they are plainly within range. */
    void (*find_corners)(const sc_piece *pieces, size_t count, sc_point eye, double range2,
                         sc_corners *corners);
    /* Lists, from index 2 on, each vertex that may be outside its quadrant, fail to turn the fan
     * forward, or make the one before it idle. Returns how many. Both arrays need SC_PAD more. */
    size_t (*list_suspects)(const sc_vertex *vertices, size_t count, sc_point eye, uint32_t *list);
};

#endif
