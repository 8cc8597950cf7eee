/* Pairs that wait for a cast, and visible pairs on their way to a sink. */
#ifndef SEGCAST_QUERY_SIGHT_CASTS_H
#define SEGCAST_QUERY_SIGHT_CASTS_H

#include "query/sight/sight.h"

enum { SC_SIGHT_WAVE = 256 };

/* A body takes up to five casts: to its centre, and then to each side point and from the centre to
 * that. A cast's stage is twice its point, and one more if it starts at the centre. */
typedef struct sc_cast_queue {
    size_t count;
    uint32_t scope;
    sc_line path[SC_SIGHT_WAVE];
    sc_pair pair[SC_SIGHT_WAVE];
    uint8_t stage[SC_SIGHT_WAVE];
} sc_cast_queue;

typedef struct sc_casts {
    const sc_sight *sight;
    sc_pair_sink sink;
    void *context;
    /* If not NULL, a pair's `observer` is an index in these, which give both its agents. */
    const segcast_pairs *given;
    sc_arena memory;      /* for a wave, during each cast */
    sc_observer observer; /* the last whose pair was cast again */
    /* Against everything; and against only moving and extra segments, when no other is met. */
    sc_cast_queue whole, partial;
    size_t seen_count;
    sc_pair seen[SC_SIGHT_WAVE];
} sc_casts;

#define SC_CASTS_BYTES (SC_ROOM(sizeof(sc_casts)) + SC_WAVE_BYTES(SC_SIGHT_WAVE))

/* What is left of `memory` is free for other uses between calls. */
sc_casts *sc_casts_take(sc_arena *memory, const sc_sight *sight, sc_pair_sink sink, void *context);
/* Casts a queue until it has room again. */
void sc_casts_make_room(sc_casts *casts, sc_cast_queue *queue);
void sc_casts_deliver(sc_casts *casts);
/* Settles every pair, and hands the visible ones to the sink. */
void sc_casts_finish(sc_casts *casts);

static inline void sc_casts_report(sc_casts *casts, sc_pair pair) {
    casts->seen[casts->seen_count++] = pair;
    if (casts->seen_count == SC_SIGHT_WAVE) {
        sc_casts_deliver(casts);
    }
}

static inline void sc_casts_push(sc_casts *casts, sc_cast_queue *queue, sc_pair pair, sc_line path,
                                 unsigned stage) {
    const size_t at = queue->count++;
    queue->path[at] = path;
    queue->pair[at] = pair;
    queue->stage[at] = (uint8_t)stage;
    if (queue->count == SC_SIGHT_WAVE) {
        sc_casts_make_room(casts, queue);
    }
}

/* Casts to the first of a target's points that is in the cone, if any is. */
void sc_casts_push_target(sc_casts *casts, const sc_observer *observer, sc_target target,
                          sc_pair pair);

#endif
