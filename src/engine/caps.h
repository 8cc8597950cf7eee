/* Contacts with the roofs and floors of solids.
 *
 * Whether a ray meets a cap depends only on the cap's height: the point at which the ray has that
 * height is looked up among the solids. So the work is to find the heights worth trying. A solid
 * that holds that point either holds the ray's start, or has a face or a seam that the ray crosses
 * inward in plan. Every back end tries exactly those, so they agree even where an outline is open.
 */
#ifndef SEGCAST_ENGINE_CAPS_H
#define SEGCAST_ENGINE_CAPS_H

#include "engine/wave.h"

/* Offers a ray the caps at the heights of a face's top and bottom, if it crosses that face inward
 * before it gets there. */
void sc_try_caps_behind(const sc_world *world, sc_wave *wave, size_t slot, const sc_segment *face);

/* Offers each ray of a wave with heights the caps of the solids that hold its start. */
void sc_try_caps_from_start(const sc_world *world, sc_wave *wave);

#endif
