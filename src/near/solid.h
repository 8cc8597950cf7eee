/* Whether a point is in solid. docs/proximity.md gives the rule.
 *
 * Free space has the lowest winding number, but that is 0 only if all outlines are closed and the
 * outermost face outward. So a point is in solid if some place is found with a lower number than
 * its own: along the axes, or else along a transversal, which is a line that is known to cross an
 * outline. */
#ifndef SEGCAST_NEAR_SOLID_H
#define SEGCAST_NEAR_SOLID_H

#include "near/winding.h"

typedef struct sc_transversal {
    uint32_t mask;
    bool exists;
    bool enclosed; /* one of its ends is in solid */
    sc_half_line path;
} sc_transversal;

enum { SC_KNOWN_TRANSVERSALS = 16 };

/* What one job works in, and remembers from probe to probe. */
typedef struct sc_solid {
    sc_winder winder;
    size_t found; /* transversals so far; the oldest are replaced */
    sc_transversal transversals[SC_KNOWN_TRANSVERSALS];
} sc_solid;

void sc_solid_open(sc_solid *solid, const sc_world *world, size_t probes);
/* For a probe of radius 0. */
bool sc_in_solid(sc_solid *solid, sc_probe probe);

#endif
