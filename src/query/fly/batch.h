/* A batch of the bullets that meet something in this frame, flown together leg by leg. */
#ifndef SEGCAST_QUERY_FLY_BATCH_H
#define SEGCAST_QUERY_FLY_BATCH_H

#include "query/fly/carry.h"
#include "query/fly/response.h"

enum { SC_BATCH = 256, SC_BATCH_IMPACTS = 896 };

_Static_assert(SC_BATCH_IMPACTS >= 2 * SEGCAST_MAX_LEGS,
               "one bullet's impacts and pierces must always fit");

typedef struct sc_impact {
    float t; /* of the frame */
    uint32_t index, contact, segment, id;
    sc_surface surface;
    sc_elevation elevation;
    float safe_x, safe_y, safe_z, dx, dy, dz;
    int8_t entering;
    uint16_t bullet;       /* its place in the batch */
    uint16_t prior_pierce; /* if this is one: the same bullet's one before, or SC_NO_IMPACT */
} sc_impact;

typedef struct sc_batch {
    const sc_world *world;
    sc_wave *wave;
    size_t max_legs;
    bool keeps_impacts; /* if not, it keeps only the pierces */
    bool wants_safe_points, wants_entering;
    size_t count, impact_count;
    sc_bullet bullets[SC_BATCH];
    sc_meeting meetings[SC_BATCH];       /* by bullet, for one leg */
    sc_impact impacts[SC_BATCH_IMPACTS]; /* leg by leg */
    sc_surfaces surfaces;
    sc_fence fences[SC_MOST_FENCES];
} sc_batch;

/* Flies each bullet to the end of its frame. Returns false, with the bullets spoilt, if the impacts
 * that it keeps do not fit. */
bool sc_fly_batch(sc_batch *batch, const sc_busy *firsts);

#endif
