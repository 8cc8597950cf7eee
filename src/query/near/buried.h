/* What lies in solid: probes, and faces. */
#ifndef SEGCAST_QUERY_NEAR_BURIED_H
#define SEGCAST_QUERY_NEAR_BURIED_H

#include "engine/near.h"

/* Writes sc_in_solid of each slot's point. */
void sc_find_in_solid(const sc_world *world, const sc_probe_wave *wave, uint8_t *in_solid);

/* Whether a face's line has solid on both sides all along, by a probe's filters. */
bool sc_is_buried(const sc_world *world, const sc_probe *probe, sc_line line);

#endif
