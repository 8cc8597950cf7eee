/* A point of a ray, and the space just beside it. Every answer is exact. */
#ifndef SEGCAST_EXACT_SPOT_H
#define SEGCAST_EXACT_SPOT_H

#include "exact/thin.h"

/* Sides of a direction, with the signs of sc_side. */
enum { SC_LEFT = -1, SC_AHEAD = 0, SC_RIGHT = 1 };

/* A point, moved by e along `heading` and by e^2 to one side of that, for an e as small as need be
 * (simulation of simplicity). So it lies on no segment, and level with no vertex. */
typedef struct sc_spot {
    sc_line path;
    const sc_ratio *t; /* where the point is on the path; NULL for its start */
    sc_line heading;   /* of some length */
    int side;          /* SC_LEFT or SC_RIGHT */
} sc_spot;

/* The side of a line that the point itself is on, as sc_side gives it. */
int sc_point_side(const sc_spot *spot, sc_line line);
/* Whether the point itself is on a segment. */
bool sc_point_is_on(const sc_spot *spot, sc_line line);
/* A box that holds the point. */
sc_box sc_point_box(const sc_spot *spot);

/* The side that the spot is on. It is 0 only for a line of no length. */
int sc_spot_side(const sc_spot *spot, sc_line line);

/* A segment's term in the winding number: 1 if it passes upward on the spot's right, -1 if it
 * passes downward there, and else 0. */
int sc_spot_crossing(const sc_spot *spot, sc_line line);

#endif
