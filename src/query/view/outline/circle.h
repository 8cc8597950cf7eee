/* The regular polygon whose vertices stand for every circle. They keep their directions when the
 * eye moves, so outlines do not shimmer. */
#ifndef SEGCAST_QUERY_VIEW_OUTLINE_CIRCLE_H
#define SEGCAST_QUERY_VIEW_OUTLINE_CIRCLE_H

#include "query/view/outline/edge.h"

#define SC_DEFAULT_TOLERANCE 0.01F
#define SC_MIN_TOLERANCE 1e-5F
enum { SC_MAX_SIDES = 768 }; /* enough for that */

typedef struct sc_spoke {
    float x, y, angle; /* a unit vector and its pseudo-angle */
} sc_spoke;

typedef struct sc_circle {
    size_t sides;                      /* a multiple of 4 */
    float slack;                       /* a spoke this near to an arc's end is left out */
    sc_spoke spokes[SC_MAX_SIDES + 1]; /* from the x axis round to the x axis */
} sc_circle;

void sc_circle_make(sc_circle *circle, float tolerance);

#endif
