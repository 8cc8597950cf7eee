/* Whether a wall is part of a room. It decides which wall gives way when two crush a bullet. */
#ifndef SEGCAST_QUERY_FLY_ENCLOSURE_H
#define SEGCAST_QUERY_FLY_ENCLOSURE_H

#include "engine/world.h"

/* If `wall`, with all that joins it and shares its motion, closes round the start of a leg: the
 * area of the box round them. Otherwise 0. More than a few hundred segments give infinity. */
double sc_enclosure_size(const sc_world *world, const sc_ray *leg, const sc_segment *wall);

#endif
