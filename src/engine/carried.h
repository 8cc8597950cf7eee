/* Solids that move while a ray is cast. engine/solid.h takes them where the frame starts; this
 * takes each where it is at the ray's t. It is a winding number in double, over all that move. The
 * least reach of a mover's contacts exceeds its error, so no ray gets in between the two. */
#ifndef SEGCAST_ENGINE_CARRIED_H
#define SEGCAST_ENGINE_CARRIED_H

#include "engine/solid.h"

/* Whether any face may move while the ray is cast. */
bool sc_solids_move(const sc_world *world, const sc_ray *ray);

/* Whether a moving solid holds the ray's centre at t, among those whose spans hold `low_z` to
 * `high_z` as in an sc_site. With `cap` SC_ABOVE or SC_BELOW, their top or bottom must be `low_z`.
 * If so, *face receives the nearest of its faces along x. */
bool sc_carried_holder(const sc_world *world, const sc_ray *ray, double t, float low_z,
                       float high_z, int cap, sc_segment *face);

#endif
