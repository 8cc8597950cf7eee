/* Where free space cannot be, so that the search for the way out can pass it over. */
#ifndef SEGCAST_QUERY_NEAR_FIRM_H
#define SEGCAST_QUERY_NEAR_FIRM_H

#include "engine/near.h"

/* The flag of the side of a face that is sure to be solid, or 0. Behind one that bounds hollow
 * space there may be another room, and behind an open outline nothing. */
uint32_t sc_firm_side(const sc_world *world, const sc_segment *segment);

/* Whether a segment lies back to back with another, so that it bounds nothing: a seam where two
 * windows of tiles join, or a thin face between two solids. */
bool sc_is_idle(const sc_world *world, const sc_probe *probe, const sc_segment *segment);

#endif
