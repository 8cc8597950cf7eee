/* What one segment does to a sight line. docs/internals/grazing.md says why nothing leaks. */
#ifndef SEGCAST_EXACT_GRAZE_H
#define SEGCAST_EXACT_GRAZE_H

#include "base/geometry.h"

/* Bits that add up over a line's segments, in any order and with any repeats. */
enum {
    SC_LEFT_CLOSED = 1, /* between its ends it touches something that lies on its left */
    SC_RIGHT_CLOSED = 2,
    SC_CLOSED = SC_LEFT_CLOSED | SC_RIGHT_CLOSED, /* it is blocked */
    SC_STARTS_ON_FACE = 4,
    SC_ENDS_ON_FACE = 8
};

/* For a ray with no radius and no motion. Its filters, skip options and heights are honoured. */
uint32_t sc_graze(const sc_ray *ray, const sc_segment *segment);

/* The side of a direction on which a wall that is parallel to it counts: that of its solid, and if
 * it is one-sided its back. */
uint32_t sc_sides_along(sc_line direction, const sc_segment *wall);

#endif
