/* The engine of the sight queries: it finds every visible pair, and hands them to a sink.
 *
 *   sight.c     checks a query, and cuts it into parts that fit its memory
 *   squad.c     lists the pairs of a small mutual crowd, in place of the next nine
 *   crowd.c     sorts agents along a Hilbert curve, and puts boxes round them
 *   tall.c      makes a mesh without the low walls, where those are many
 *   batch.c     takes a batch of observers past the targets in its reach
 *   block.c     gathers those targets, a block at a time
 *   locate.c    sorts a block by the mesh's triangles
 *   nearby.c    gathers the walls round a batch
 *   estimate.c  chooses between wedges, those walls' shadows, and casts
 *   look.c      decides a batch against a block, in one of those ways
 *   circles.c   drops the targets that the bodies next to an observer hide
 *   casts.c     casts the pairs that are left open
 *   bodies.c    measures the bodies whose centres do not show
 *   rows.c      puts the targets that an observer sees in a block in order
 *   bits.c, lists.c, nearest.c   the sinks, with their public calls
 *   transpose.c  makes a mutual matrix symmetric
 *   pairs.c     given pairs and their exposure, which need only the checks and the casts */
#ifndef SEGCAST_QUERY_SIGHT_SIGHT_H
#define SEGCAST_QUERY_SIGHT_SIGHT_H

#include "engine/sight.h"

enum {
    SC_OBSERVER_BATCH = 256, /* neighbours that share their blocks of targets */
    SC_NEIGHBORS = 16,       /* of a batch, that share what is near them */
    SC_SQUAD = 64,           /* agents in a small crowd */
    SC_LEAST_GRAIN = 32      /* observers in a job */
};

typedef struct sc_pair {
    uint32_t observer, target;
} sc_pair;

/* Gets each visible pair once, in no particular order. Jobs call it at the same time, but never for
 * the same observer. */
typedef void (*sc_pair_sink)(void *context, const sc_pair *pairs, size_t count);

/* The same for runs, one after another. A run is an observer, a count that is not 0, and so many
 * of its targets in rising order. */
typedef void (*sc_run_sink)(void *context, const uint32_t *runs, size_t words);

enum { SC_RUN_HEAD = 2 };

typedef struct sc_bit_matrix {
    unsigned char *bytes;
    size_t pitch; /* from one observer's row to the next's */
    /* The sink sets a mutual pair's other bit too, for so many more pairs. After that, or once it
     * has been bypassed, it is quicker to merge the matrix with its transpose at the end. */
    size_t mirrors_left;
} sc_bit_matrix;

/* Tests choose a method, to cover each on any crowd. Lists are then made of runs. */
typedef enum sc_method {
    SC_BY_ESTIMATE,
    SC_BY_WEDGES,
    SC_BY_SHADOWS,
    SC_BY_TALL_WALLS,
    SC_BY_CASTS
} sc_method;

typedef struct sc_sight {
    sc_world world;
    sc_workspace workspace;
    const segcast_agents *observers, *targets;
    size_t bad_observer, bad_target; /* the first of each, or SIZE_MAX */
    bool one_crowd;
    bool has_bodies, has_teams;
    bool skips_self; /* some observer may have the id of a target that is not itself */
    bool mutual;     /* i sees j exactly when j sees i, and the sink gets only one of the two */
    sc_method method;
    size_t tall_bytes; /* of the shared memory, for a mesh of the tall walls */
    /* If not NULL, bits that the sink sets: a target is of no interest once it is seen. */
    const unsigned char *seen_row;
    /* If given, each observer's nearest so far, which the sink keeps. Farther pairs may be left
     * out, and a pair may come twice. */
    sc_output nearest;
    sc_bit_matrix
        *matrix; /* if not NULL, it may be given an observer's targets in place of the sink */
    sc_pair_sink sink;
    sc_run_sink run_sink; /* if not NULL, it takes the place of `sink` */
    void *context;
} sc_sight;

/* Checks the arguments that all sight queries share. */
segcast_status sc_sight_open(sc_sight *sight, const segcast_scene *scene,
                             const segcast_agents *observers, const segcast_agents *targets,
                             const segcast_query_options *options);
/* Whether `mutual` may be set. */
bool sc_sight_is_symmetric(const sc_sight *sight);
void sc_sight_run(sc_sight *sight, sc_pair_sink sink, void *context);
/* The same for a mutual crowd of up to SC_SQUAD good agents, whose sink is set. */
void sc_run_squad(sc_sight *sight);
/* Opens the workspace, with so many spare bytes if those can be had. */
segcast_status sc_sight_begin(sc_sight *sight, uint64_t spare);
/* Closes it. Returns SEGCAST_OK, or the status for the first bad agent. */
segcast_status sc_sight_end(const sc_sight *sight);
/* The shared memory that sc_sight_run leaves alone. */
sc_arena sc_sight_spare(const sc_sight *sight);
/* Runs a query that has begun, and writes all of its matrix. */
void sc_sight_fill_matrix(sc_sight *sight, void *bits, size_t pitch);

/* Sets bit (j, i) of a square matrix wherever bit (i, j) is set. */
void sc_merge_transpose(const sc_sight *sight, void *bits, size_t rows);

/* The public calls, for an open query. */
segcast_status sc_sight_matrix(sc_sight *sight, uint64_t *bits);
segcast_status sc_sight_any(sc_sight *sight, uint64_t *bits);
segcast_status sc_sight_lists(sc_sight *sight, const segcast_sightings *sightings, size_t *count);
segcast_status sc_sight_nearest(sc_sight *sight, uint32_t *nearest);

/* From the least height of the good agents to the greatest. */
static inline sc_rise sc_heights_of(const segcast_agents *agents, size_t first_bad) {
    sc_rise heights = {INFINITY, -INFINITY};
    for (size_t i = 0; agents->z && i < agents->count; i++) {
        if (first_bad == SIZE_MAX || sc_agent_is_good(agents, i)) {
            heights.az = sc_minf(heights.az, sc_agent_z(agents, i));
            heights.bz = sc_maxf(heights.bz, sc_agent_z(agents, i));
        }
    }
    return heights;
}

static inline bool sc_may_skip(const sc_world *world) {
    return world->skip_start || world->skip_end || world->skip_leaving;
}

static inline bool sc_sight_is_spread(const sc_sight *sight) {
    return sc_is_spread(sight->world.options, sight->observers->count, SC_LEAST_GRAIN);
}

static inline bool sc_sight_has_seen(const sc_sight *sight, uint32_t target) {
    return (sc_peek_byte(sight->seen_row + sc_byte_of_bit(target)) >> target % 8 & 1) != 0;
}

/* Whether a pair's target beats its observer's `nearest` so far. */
static inline bool sc_sight_is_nearer(const sc_sight *sight, sc_pair pair) {
    const uint32_t rival = sc_get_u32(sc_written(sight->nearest), pair.observer);
    if (rival == SEGCAST_NONE) {
        return true;
    }
    const sc_box from = sc_agent_spot(sight->observers, pair.observer),
                 to = sc_agent_spot(sight->targets, pair.target),
                 other = sc_agent_spot(sight->targets, rival);
    const int order =
        sc_compare_lengths((sc_line){from.low_x, from.low_y, to.low_x, to.low_y},
                           (sc_line){from.low_x, from.low_y, other.low_x, other.low_y});
    return order < 0 || (order == 0 && pair.target < rival);
}

static inline uint32_t sc_agent_id(const segcast_agents *agents, size_t index) {
    return sc_get_u32_or(SC_COLUMN(agents, id), index, SEGCAST_NONE);
}

/* Whether a target has this id, which is its observer's. */
static inline bool sc_sight_skips(const sc_sight *sight, uint32_t id, size_t target) {
    return sight->skips_self && id != SEGCAST_NONE && id == sc_agent_id(sight->targets, target);
}

#endif
