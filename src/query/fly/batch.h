/* A batch of the bullets that meet something in this frame, flown together leg by leg. */
#ifndef SEGCAST_QUERY_FLY_BATCH_H
#define SEGCAST_QUERY_FLY_BATCH_H

#include "query/fly/response.h"

enum {
    SC_MIN_BATCH = 128, /* what the stack has room for */
    SC_MAX_BATCH = 256,
    SC_IMPACTS_EACH = 4
};

_Static_assert(SC_MIN_BATCH *SC_IMPACTS_EACH >= 2 * SEGCAST_MAX_LEGS,
               "one bullet's impacts and pierces must always fit");

/* What the cast of a bullet's first leg found. Segment SEGCAST_NONE means that it is not known. */
typedef struct sc_first_contact {
    float t;
    uint32_t segment;
} sc_first_contact;

typedef struct sc_impact {
    float t; /* of the frame */
    uint32_t segment, id;
    sc_surface surface;
    float safe_x, safe_y, dx, dy;
    uint16_t bullet;       /* its place in the batch */
    uint16_t prior_pierce; /* if this is one: the same bullet's one before, or SC_NO_IMPACT */
} sc_impact;

typedef struct sc_batch {
    const sc_world *world;
    sc_wave *wave;
    sc_surfaces *surfaces;
    size_t max_legs;
    bool keeps_impacts; /* if not, it keeps only the pierces */
    bool wants_safe_points;
    size_t count, capacity;
    sc_bullet *bullets;
    sc_meeting *meetings; /* by bullet, for one leg */
    size_t impact_count;
    sc_impact *impacts; /* leg by leg; there is room for SC_IMPACTS_EACH times the capacity */
} sc_batch;

#define SC_BATCH_BYTES(capacity)                                                                   \
    (SC_WAVE_BYTES(SC_WAVE) + SC_ROOM(sizeof(sc_surfaces)) +                                       \
     SC_ROOM((capacity) * sizeof(sc_bullet)) + SC_ROOM((capacity) * sizeof(sc_meeting)) +          \
     SC_ROOM((capacity) * sizeof(sc_impact) * SC_IMPACTS_EACH))

/* Gives a batch its memory, from an arena of at least SC_BATCH_BYTES(SC_MIN_BATCH). */
void sc_batch_take(sc_batch *batch, sc_arena memory);

/* Flies each bullet to the end of its frame. Returns false, with the bullets spoilt, if the impacts
 * that it keeps do not fit. */
bool sc_fly_batch(sc_batch *batch, const sc_first_contact *firsts);

#endif
