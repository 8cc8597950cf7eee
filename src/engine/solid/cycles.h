/* Telling the rooms among loose faces from the solids that stand in them. Their sum cannot: a crate
 * in two rooms has the same as a floor in one. So where rooms overlap, faces are followed from one
 * to the next. That needs no memory, and is slow. */
#ifndef SEGCAST_ENGINE_SOLID_CYCLES_H
#define SEGCAST_ENGINE_SOLID_CYCLES_H

#include "engine/solid/cover.h"

/* Whether two rooms may overlap, among loose faces and those that they are summed with. */
bool sc_rooms_overlap(const sc_world *world, const sc_solid_outline *loose);

/* Takes the turns of their rooms out of their angles at a spot, in some layers. Returns the layers
 * in which there were any. A room that cannot be followed all round is left in. */
uint32_t sc_take_rooms(sc_inquiry *inquiry, const sc_solid_outline *loose, uint32_t layers,
                       sc_sums *angles);

#endif
