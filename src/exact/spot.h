/* A point of a ray, and the space just beside it. */
#ifndef SEGCAST_EXACT_SPOT_H
#define SEGCAST_EXACT_SPOT_H

#include "exact/thin.h"

/* Sides of a direction, with the signs of sc_side. */
enum { SC_LEFT = -1, SC_AHEAD = 0, SC_RIGHT = 1 };

/* A whole turn. Angles are whole numbers, so that they cancel exactly round a closed outline. */
#define SC_TURN ((int64_t)1 << 24)

/* A point, moved by e along `heading` and by e^2 to one side of that, for an e as small as need be
 * (simulation of simplicity). So it lies on no segment, and level with no vertex. */
typedef struct sc_spot {
    sc_line path;
    const sc_ratio *t; /* where the point is on the path; NULL for its start */
    sc_line heading;
    int side; /* SC_LEFT or SC_RIGHT */
    /* Each lies on the same side of every float as the spot does, and equals none. */
    double x, y;
    /* The same for the point itself, but each equals a float if the point's does. */
    double point_x, point_y;
} sc_spot;

/* A heading of no length stands for +x. */
void sc_place_spot(sc_spot *spot, sc_line path, const sc_ratio *t, sc_line heading, int side);

static inline sc_spot sc_spot_on_path(sc_line path, const sc_ratio *t, sc_line heading, int side) {
    sc_spot spot;
    sc_place_spot(&spot, path, t, heading, side);
    return spot;
}

static inline double sc_just_beside(float value, int sign) {
    return value + sign * (fabs((double)value) * 0x1p-40 + 0x1p-200);
}

/* The spot just after a point along +x, and above it. */
static inline sc_spot sc_spot_at(float x, float y) {
    return (sc_spot){{x, y, x, y},
                     NULL,
                     {0, 0, 1, 0},
                     SC_LEFT,
                     sc_just_beside(x, 1),
                     sc_just_beside(y, 1),
                     x,
                     y};
}

/* These three read only the path and t. The first is exactly what sc_side would give. */
int sc_point_side(const sc_spot *spot, sc_line line);
bool sc_point_is_on(const sc_spot *spot, sc_line line);
sc_box sc_point_box(const sc_spot *spot);

/* The side that the spot is on. It is 0 only for a line of no length. */
int sc_spot_side(const sc_spot *spot, sc_line line);

/* A segment's term in the winding number: 1 if it passes upward on the spot's right, -1 if it
 * passes downward there, and else 0. Sets *touched if the point is on it. */
SC_INLINE int sc_spot_crossing(const sc_spot *spot, sc_line line, bool *touched) {
    const int step = (spot->y > line.ay) - (spot->y > line.by);
    /* The point is outside the line's box if either is positive. One branch is easy to predict. */
    const double across = (spot->point_x - line.ax) * (spot->point_x - line.bx);
    const double up = (spot->point_y - line.ay) * (spot->point_y - line.by);
    if (sc_maxd(across, up) > 0) {
        return step & -(spot->x < line.ax);
    }
    int side = spot->t ? sc_point_side(spot, line) : sc_side(line, spot->path.ax, spot->path.ay);
    if (side == 0) {
        *touched = true;
        side = sc_spot_side(spot, line);
    }
    return side != step ? step : 0;
}

/* Roughly the angle from +x to a point, from 0 to SC_TURN. It is the diamond angle, which is exact
 * for half turns and needs no trigonometry. */
static inline int64_t sc_spot_bearing(const sc_spot *spot, float x, float y) {
    const double across = x - spot->x, up = y - spot->y;
    const double share = across / (fabs(across) + fabs(up));
    return (int64_t)((up > 0 ? 1 - share : 3 + share) * ((double)SC_TURN / 4));
}

/* The angle that a segment spans, counter-clockwise: its term in the generalised winding number. */
static inline int64_t sc_spot_angle(const sc_spot *spot, sc_line line, bool *touched) {
    return sc_spot_bearing(spot, line.bx, line.by) - sc_spot_bearing(spot, line.ax, line.ay) +
           SC_TURN * sc_spot_crossing(spot, line, touched);
}

#endif
