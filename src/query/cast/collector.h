/* Gathers rays' contacts in order, in fixed memory. Each ray keeps its first so many; a ray with
 * more is cast again from the last that it kept. */
#ifndef SEGCAST_QUERY_CAST_COLLECTOR_H
#define SEGCAST_QUERY_CAST_COLLECTOR_H

#include "engine/wave.h"

enum {
    SC_COLLECTED = 2048,   /* contacts that fit; half of them are room for sorting */
    SC_COLLECTED_RAYS = 64 /* rays that share them at most */
};

/* A contact's t above its segment's number. Those with different t are in order as integers. */
typedef uint64_t sc_contact;

static inline sc_contact sc_make_contact(float t, uint32_t segment) {
    return (uint64_t)(sc_float_bits(t) & INT32_MAX) << 32 | segment;
}

static inline float sc_t_of(sc_contact contact) {
    return sc_bits_float((uint32_t)(contact >> 32));
}

static inline uint32_t sc_segment_of(sc_contact contact) {
    return (uint32_t)contact;
}

typedef struct sc_collector {
    const sc_world *world;
    sc_wave *wave;
    size_t keep;      /* for each ray */
    sc_contact after; /* only later contacts are wanted, unless its segment is SEGCAST_NONE */
    uint32_t count[SC_COLLECTED_RAYS];
    bool cut[SC_COLLECTED_RAYS]; /* the ray may have more contacts than it kept */
    sc_contact contacts[SC_COLLECTED], spare[SC_COLLECTED];
} sc_collector;

/* Negative if `first` comes first; 0 only if they are the same. */
int sc_compare_contacts(const sc_world *world, const sc_wave *wave, size_t slot, sc_contact first,
                        sc_contact second);

/* Casts a loaded wave, keeping up to `most` contacts of each ray, or as many as fit. */
void sc_collect(sc_collector *collector, const sc_world *world, sc_wave *wave, size_t most,
                sc_contact after);

static inline sc_contact *sc_collected(sc_collector *collector, size_t slot) {
    return collector->contacts + slot * 2 * collector->keep;
}

#endif
