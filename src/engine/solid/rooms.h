/* Whether loose faces make a room. */
#ifndef SEGCAST_ENGINE_SOLID_ROOMS_H
#define SEGCAST_ENGINE_SOLID_ROOMS_H

#include "engine/solid/cover.h"

/* The layers in which loose faces, with those that they are summed with, surround hollow space that
 * is in no shell. */
uint32_t sc_room_layers(const sc_world *world, const sc_site *site, const sc_solid_outline *loose);

#endif
