/* Which way a closed chain of segments turns, by the shoelace formula. */
#ifndef SEGCAST_EXACT_AREA_H
#define SEGCAST_EXACT_AREA_H

#include "exact/expansion.h"

/* Twice the area of the triangle from a point to a segment; positive counter-clockwise. Its sign is
 * exact, and it is good to 2^-40, so that the sum over even a sliver has the right sign. */
static inline double sc_triangle_area(float x, float y, sc_line line) {
    const sc_line spoke = {x, y, line.ax, line.ay};
    double error;
    const double estimate = sc_cross_estimate(spoke, line, &error);
    if (fabs(estimate) * 0x1p-40 >= error) {
        return estimate;
    }
    sc_exact cross;
    sc_exact_cross(&spoke, &line, &cross);
    return sc_exact_estimate(&cross);
}

#endif
