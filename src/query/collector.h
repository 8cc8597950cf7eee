/* Gathers rays' contacts in order, in fixed memory. Each ray keeps its first so many; a ray with
 * more is cast again from the last that it kept. */
#ifndef SEGCAST_QUERY_COLLECTOR_H
#define SEGCAST_QUERY_COLLECTOR_H

#include "engine/wave.h"

enum {
    SC_COLLECTED = 2048,   /* contacts that fit; half of them are room for sorting */
    SC_COLLECTED_RAYS = 64 /* rays that share them at most */
};

typedef struct sc_contact {
    float t;
    uint32_t segment;
} sc_contact;

typedef struct sc_collector {
    const sc_world *world;
    sc_wave *wave;
    size_t keep;      /* for each ray */
    sc_contact after; /* only later contacts are wanted, unless its segment is SEGCAST_NONE */
    uint32_t count[SC_COLLECTED_RAYS];
    bool cut[SC_COLLECTED_RAYS]; /* the ray may have more contacts than it kept */
    sc_contact contacts[SC_COLLECTED];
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

/* The ids in a list, hashed. */
typedef struct sc_id_table {
    const sc_world *world;
    const sc_wave *wave;
    sc_contact after;
    size_t size; /* a power of two, at least twice the list's length */
    uint32_t id[SC_COLLECTED];
    bool met[SC_COLLECTED];
} sc_id_table;

/* Drops from a ray's list each contact whose collidable the ray has met before, and returns how
 * many are left. If the list goes on from `after`, the wave holds this ray alone, and is cast
 * again. */
size_t sc_drop_repeats(const sc_world *world, sc_wave *wave, sc_contact *list, size_t count,
                       sc_contact after, sc_id_table *ids);

#endif
