/* Pairs that wait for a cast, and visible pairs on their way to a sink. */
#ifndef SEGCAST_QUERY_SIGHT_CASTS_H
#define SEGCAST_QUERY_SIGHT_CASTS_H

#include "query/sight/bodies.h"

enum { SC_SIGHT_WAVE = 256 };

/* Sight lines to targets' centres, which are in their observers' cones. */
typedef struct sc_cast_queue {
    size_t count;
    uint32_t scope;
    sc_line path[SC_SIGHT_WAVE];
    sc_pair pair[SC_SIGHT_WAVE];
} sc_cast_queue;

typedef struct sc_casts {
    const sc_sight *sight;
    sc_pair_sink sink;
    void *context;
    /* If given, a pair's `observer` is an index in this column, above `shift` bits for the sink. */
    sc_column observers;
    unsigned shift;
    sc_output exposure; /* if given, by that index: where bodies go in place of the sink */
    sc_arena memory;    /* for a wave, during each cast */
    /* Against everything; and against only moving and extra segments, when no other is met. */
    sc_cast_queue whole, partial;
    size_t body_count, seen_count;
    sc_pair bodies[SC_BODY_WAVE]; /* whose diameters are to be measured */
    sc_pair seen[SC_SIGHT_WAVE];
} sc_casts;

/* What a cast takes of `memory`. */
#define SC_CAST_BYTES                                                                              \
    (SC_ROOM(SC_BODY_WAVE * sizeof(sc_pair)) + SC_ROOM(SC_BODY_WAVE * sizeof(float)) +             \
     SC_BODIES_BYTES)

/* What is left of `memory` is free for other uses between calls. */
sc_casts *sc_casts_take(sc_arena *memory, const sc_sight *sight, sc_pair_sink sink, void *context);
/* Casts a queue, and so empties it. */
void sc_casts_flush(sc_casts *casts, sc_cast_queue *queue);
void sc_casts_deliver(sc_casts *casts);
/* Settles every pair, and hands the visible ones to the sink. */
void sc_casts_finish(sc_casts *casts);

/* Queues a target that is in range: its centre if that is in the cone, or else its body. */
void sc_casts_push_target(sc_casts *casts, const sc_observer *observer, sc_target target,
                          sc_pair pair);

#endif
