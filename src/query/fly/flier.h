/* One call of segcast_fly, and what its jobs do. */
#ifndef SEGCAST_QUERY_FLY_FLIER_H
#define SEGCAST_QUERY_FLY_FLIER_H

#include "engine/list.h"
#include "query/fly/batch.h"

typedef struct sc_flight {
    sc_world world;
    sc_workspace workspace;
    segcast_bullets bullets;
    sc_bullet_columns columns;
    segcast_flight after;
    const segcast_impacts *impacts;
    sc_output total;
    size_t max_legs;
    bool is_noted;    /* the shared memory has notes of the busy bullets */
    bool counting;    /* nothing is written */
    size_t uncounted; /* the most that the bullets yet to be counted can report, or SIZE_MAX */
    size_t starts[SC_MAX_JOBS]; /* where each job's contacts go */
    size_t counts[SC_MAX_JOBS]; /* what each job of the last run found */
} sc_flight;

/* A job's state: the busy bullets that wait for a batch. */
typedef struct sc_flier {
    sc_flight *flight;
    size_t next; /* where the next contact goes */
    size_t first_bad;
    size_t waiting;
    const sc_busy *note; /* the next one, or NULL */
    sc_busy queue[SC_BATCH + SC_WAVE];
    uint32_t places[SC_BATCH_IMPACTS]; /* of rows in the caller's columns */
    sc_batch batch;
} sc_flier;

#define SC_FLIER_BYTES (SC_ROOM(sizeof(sc_flier)) + SC_WAVE_BYTES(SC_WAVE))

/* Notes a job's busy bullets, so that the passes after it need not cast their first legs again.
 * Returns the most contacts that they can report, if the flight has an `uncounted`. */
size_t sc_note_busy(const sc_flight *flight, size_t job, size_t first, size_t end, sc_arena memory);
/* Flies some bullets as job number `job`. Returns the index of the first bad one, or SIZE_MAX. */
size_t sc_fly_range(sc_flight *flight, size_t job, size_t first, size_t end, sc_arena memory);

#endif
