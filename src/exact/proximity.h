/* One probe against one segment. This defines the answers of the proximity queries.
 * kernel/near/narrow_phase.h repeats the usual case operation for operation, so a change here is a
 * change there. */
#ifndef SEGCAST_EXACT_PROXIMITY_H
#define SEGCAST_EXACT_PROXIMITY_H

#include "exact/contact.h"

typedef struct sc_probe {
    float x, y, radius;
    uint32_t mask, ignore, ignore2;
} sc_probe;

typedef struct sc_neighbor {
    uint32_t segment, id;
    float distance, depth, x, y, nx, ny;
} sc_neighbor;

/* A cross product that is smaller than this share of its two terms is worked out exactly. Any other
 * is good to 2^-27 in double. */
#define SC_CANCELLED 0x1p-24

static inline bool sc_probe_counts(const sc_probe *probe, const sc_segment *segment) {
    return sc_counts(probe->mask, probe->ignore, probe->ignore2, segment->layers, segment->id,
                     segment->flags);
}

/* Whether a segment is within the probe's radius, as it is for a ray of no length. */
bool sc_probe_reaches(const sc_probe *probe, const sc_segment *segment);
/* For a segment that is. */
sc_neighbor sc_neighbor_of(const sc_probe *probe, const sc_segment *segment);

/* The answer with nothing in reach. */
static inline sc_neighbor sc_no_neighbor(const sc_probe *probe) {
    return (sc_neighbor){SEGCAST_NONE, SEGCAST_NONE, probe->radius, 0, probe->x, probe->y, 0, 0};
}

static inline sc_neighbor sc_invalid_neighbor(void) {
    return (sc_neighbor){.segment = SEGCAST_INVALID, .id = SEGCAST_NONE};
}

#endif
