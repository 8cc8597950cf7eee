/* One call of segcast_fly, and what its jobs do. */
#ifndef SEGCAST_QUERY_FLY_FLIER_H
#define SEGCAST_QUERY_FLY_FLIER_H

#include "engine/list.h"
#include "query/fly/batch.h"

enum { SC_MAX_NOTED = 1 << 16 };

/* What the first legs' cast found, kept so that the passes after it need not cast them again. */
typedef struct sc_notes {
    size_t count;   /* it covers the first so many bullets */
    uint32_t *busy; /* a bit for each */
    /* By wave: where its busy bullets' first contacts start, or SEGCAST_NONE if they did not fit.
     */
    uint32_t *starts;
    sc_first_contact *contacts;
    size_t capacity;
} sc_notes;

typedef struct sc_flight {
    sc_world world;
    sc_workspace workspace;
    segcast_bullets bullets;
    sc_bullet_columns columns;
    segcast_flight after;
    const segcast_impacts *impacts;
    sc_output total;
    size_t max_legs;
    sc_notes notes;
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
    uint32_t index[SC_BATCH + SC_WAVE];
    sc_first_contact firsts[SC_BATCH + SC_WAVE];
    sc_batch batch;
} sc_flier;

#define SC_FLIER_BYTES (SC_ROOM(sizeof(sc_flier)) + SC_WAVE_BYTES(SC_WAVE))

/* Lays out notes on up to `count` bullets in all of an arena. */
void sc_notes_take(sc_notes *notes, sc_arena memory, size_t count);
/* Takes notes on some bullets, and returns the most contacts that they can report. */
size_t sc_note_busy(const sc_flight *flight, sc_wave *wave, size_t first, size_t end);
/* Flies some bullets as job number `job`. Returns the index of the first bad one, or SIZE_MAX. */
size_t sc_fly_range(sc_flight *flight, size_t job, size_t first, size_t end, sc_arena memory);

#endif
