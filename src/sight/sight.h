/* The engine of the sight queries: it finds every visible pair, and hands them to a sink.
 *
 *   crowd.c   sorts agents along a Hilbert curve
 *   sight.c   checks a query, and cuts it into parts that fit the scratch memory
 *   sweep.c   takes a platoon of observers past the targets in its reach, a tile at a time
 *   scenery.c gathers the segments that stand between the two
 *   bits.c, lists.c, nearest.c   the sinks, with their public calls
 *   pairs.c   given pairs, which need none of this but the checks */
#ifndef SEGCAST_SIGHT_SIGHT_H
#define SEGCAST_SIGHT_SIGHT_H

#include "base/jobs.h"
#include "engine/wave.h"
#include "exact/view.h"

typedef struct sc_pair {
    uint32_t observer, target;
} sc_pair;

/* Gets each visible pair once, in no particular order, and never from two threads at once. */
typedef void (*sc_sink)(void *context, const sc_pair *pairs, size_t count);

typedef struct sc_sight {
    sc_world world;
    const segcast_agents *observers, *targets;
    bool one_crowd;
    bool mutual; /* i sees j exactly when j sees i, so each pair is decided once */
    /* If not NULL, a row of bits that the sink sets: a target is of no interest once it is seen. */
    const unsigned char *seen_row;
    sc_sink sink;
    void *context;
    sc_atomic lock;
} sc_sight;

/* Checks the arguments that all sight queries share. */
segcast_status sc_sight_open(sc_sight *sight, const segcast_scene *scene,
                             const segcast_agents *observers, const segcast_agents *targets,
                             const segcast_query_options *options);
void sc_sight_run(sc_sight *sight, sc_sink sink, void *context);
/* SEGCAST_OK, or the status for the first bad agent. */
segcast_status sc_sight_status(const sc_sight *sight);
/* The scratch memory that sc_sight_run leaves alone, as room for pairs. */
sc_pair *sc_sight_spare(const sc_sight *sight, size_t *capacity);

enum {
    SC_SQUAD = 32,   /* targets under one box */
    SC_PLATOON = 256 /* observers that share their tiles and scenery */
};

/* The good agents among some of a crowd, in spatial order. */
typedef struct sc_crowd {
    uint32_t *order;
    size_t count;
} sc_crowd;

/* `others` is the size of the crowd on the other side: for only a few, the order is left as it is.
 */
sc_crowd sc_sort_crowd(const segcast_agents *agents, size_t first, size_t end, size_t others,
                       uint32_t *order);

/* Some observers against some targets. */
typedef struct sc_part {
    sc_sight *sight;
    sc_crowd observers, targets;
    const sc_box *squads; /* round each squad of targets */
} sc_part;

/* An sc_task over a part's observers. */
size_t sc_sweep(void *part, size_t job, size_t first, size_t end);

/* All that an agent can reach. Rounding keeps order, so no point in range falls outside. */
static inline sc_box sc_agent_reach(const segcast_agents *agents, size_t index) {
    return sc_box_grown(sc_agent_spot(agents, index), sc_agent_range(agents, index));
}

#endif
