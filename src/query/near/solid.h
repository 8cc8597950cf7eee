/* Whether a point is in solid. docs/proximity.md gives the rule.
 *
 * Free space has the lowest winding number, but that is 0 only if all outlines are closed and the
 * outermost face outward. So a point is in solid if some place is found with a lower number than
 * its own: along the axes, or else along a transversal, which is a line that is known to cross an
 * outline.
 *
 * Tiles of several materials are closed in each layer, but not in all together; a polygon whose
 * sides differ in their layers is closed only in all together. So the layers are asked both apart
 * and together, and if the answers differ, the outlines' vertices show which kind these are. */
#ifndef SEGCAST_QUERY_NEAR_SOLID_H
#define SEGCAST_QUERY_NEAR_SOLID_H

#include "query/near/winding.h"

typedef struct sc_transversal {
    uint32_t mask;
    bool apart;     /* as the winder was */
    uint32_t split; /* not 0: the layers must be taken apart, and the rest means nothing */
    bool exists;
    bool enclosed; /* one of its ends is in solid */
    sc_half_line path;
} sc_transversal;

enum { SC_KNOWN_TRANSVERSALS = 64 };

/* What one job works in, and remembers from probe to probe. */
typedef struct sc_solid {
    sc_winder winder;
    uint32_t layers, still_layers; /* at least those of all segments, and of the static ones */
    size_t found;                  /* transversals so far; the oldest are replaced */
    sc_transversal transversals[SC_KNOWN_TRANSVERSALS];
} sc_solid;

void sc_solid_open(sc_solid *solid, const sc_world *world, size_t probes);
/* For a probe of radius 0. */
bool sc_search_solid(sc_solid *solid, sc_probe probe);

#endif
