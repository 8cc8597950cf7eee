/* The one definition of a clear sight line, for sight, exposure and fog.
 *
 * A line is clear if it has an open side: one on which nothing lies that it touches between its
 * ends, and on which the space beside each end that is on a face is free of all solids. A crossing,
 * a round contact, a roof and an end on a plain two-sided wall close both sides. exact/graze.h has
 * the part that each segment plays. */
#ifndef SEGCAST_ENGINE_SIGHTLINE_H
#define SEGCAST_ENGINE_SIGHTLINE_H

#include "engine/wave.h"

/* Takes the place of the kernels' `cast`, for a wave whose goal is SC_ANY and whose rays have no
 * radius. A line is clear if its `segment` is then SEGCAST_NONE. Any other has a segment that it
 * crosses or touches. */
void sc_decide_sightlines(const sc_world *world, sc_wave *wave);

/* One line. Its options are the world's. */
bool sc_sightline_is_clear(const sc_world *world, const sc_ray *line);

#endif
