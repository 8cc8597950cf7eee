/* Which segments are parts of outlines, and how the layers of those meet. */
#ifndef SEGCAST_QUERY_NEAR_OUTLINE_H
#define SEGCAST_QUERY_NEAR_OUTLINE_H

#include "engine/near.h"

/* Vertices at which an outline changes its layers, as bits. */
enum {
    SC_SHARED_EDGE =
        1,       /* each layer pairs up, though the segments do not: tiles of two materials meet */
    SC_JOINT = 2 /* one segment leads on to one in other layers, as a wall does to a pane */
};

/* Of one segment, among those that a mask picks. */
typedef struct sc_role {
    uint32_t number, mask;
    /* Not 0: the mask's layers may differ about this segment. To be asked apart, they are divided
     * into these and the rest. */
    uint32_t split;
    bool stray; /* more segments start than end at its start, and more end than start at its end */
    bool traced;
    uint8_t change; /* once traced */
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
sc_role sc_role_of(sc_outlines *outlines, uint32_t number, uint32_t mask);
/* Follows a segment's outline onward for a bounded way. Returns the first change on it, or 0. */
unsigned sc_next_change(sc_outlines *outlines, uint32_t number, uint32_t mask);

#endif
