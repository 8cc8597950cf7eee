/* The nearest place at which a probe's circle is clear. */
#ifndef SEGCAST_QUERY_NEAR_ESCAPE_H
#define SEGCAST_QUERY_NEAR_ESCAPE_H

#include "engine/near.h"

enum { SC_ESCAPE_BYTES = 72 * 1024 };

/* Whether a probe that is not in solid reaches some that only a seam bounds. */
bool sc_reaches_seam(const sc_world *world, const sc_probe *probe);

/* Moves a probe that is not clear; to NaN if there is no such place. `nearest` is the segment that
 * is nearest to it, or SEGCAST_NONE. */
void sc_escape(const sc_world *world, sc_probe *probe, bool in_solid, uint32_t nearest,
               sc_arena memory);

#endif
