/* Which segments are parts of outlines, as far as their own two ends can tell. */
#ifndef SEGCAST_NEAR_OUTLINE_H
#define SEGCAST_NEAR_OUTLINE_H

#include "engine/near.h"

/* Of one segment, among those that a mask picks. */
typedef struct sc_role {
    uint32_t number, mask;
    /* Not 0: at one of its ends, outlines of different layers share segments. The mask's layers
     * must be taken apart, into these and the rest. */
    uint32_t split;
    bool stray; /* more segments start than end at its start, and more end than start at its end */
} sc_role;

enum { SC_KNOWN_ROLES = 4096 };

/* A direct-mapped cache of roles. */
typedef struct sc_outlines {
    const sc_world *world;
    uint32_t size; /* in use: a power of two */
    sc_role known[SC_KNOWN_ROLES];
} sc_outlines;

/* Starts with no role known, and room that suits so many probes. */
void sc_outlines_open(sc_outlines *outlines, const sc_world *world, size_t probes);
sc_role sc_role_of(sc_outlines *outlines, uint32_t number, sc_line line, uint32_t mask);

#endif
