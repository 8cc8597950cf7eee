/* One call of segcast_fly, and what its jobs do. */
#ifndef SEGCAST_QUERY_FLY_FLIER_H
#define SEGCAST_QUERY_FLY_FLIER_H

#include "engine/list.h"
#include "query/fly/batch.h"
#include "query/fly/results.h"

typedef enum sc_flight_pass {
    SC_ONLY_PASS,
    SC_COUNTING, /* it writes only to its journal */
    SC_REPLAYING /* it writes what that has, and flies the rest again */
} sc_flight_pass;

typedef struct sc_flight {
    sc_world world;
    sc_workspace workspace;
    segcast_bullets bullets;
    sc_bullet_columns columns;
    segcast_flight after;
    const segcast_impacts *impacts;
    sc_fields bullet_fields, impact_fields;
    size_t max_legs;
    sc_flight_pass pass;
    /* By job: the contacts that it has found. Before replaying, where they go. */
    size_t counts[SC_MAX_JOBS];
} sc_flight;

/* A task, whose work is a flight. */
size_t sc_fly_range(void *work, size_t job, size_t first, size_t end, sc_arena memory);

#endif
