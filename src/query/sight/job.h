/* One job of a sight query: batches of observers, each against the blocks of targets in its reach.
 */
#ifndef SEGCAST_QUERY_SIGHT_JOB_H
#define SEGCAST_QUERY_SIGHT_JOB_H

#include "query/sight/casts.h"
#include "query/sight/nearby.h"
#include "query/sight/rows.h"

/* Good observers that stand near each other. */
typedef struct sc_observer_batch {
    size_t count;
    uint32_t rank[SC_OBSERVER_BATCH], agent[SC_OBSERVER_BATCH];
    /* A search for the nearest goes in rounds. Each looks this much further than the box round all
     * targets is from the observer; the last went `settled` further, if that is not negative. */
    float horizon, settled;
    sc_box spots;    /* round the observers */
    uint32_t layers; /* the union of their masks */
} sc_observer_batch;

enum { SC_FEW_TARGETS = 64 /* are not worth sorting */ };

/* A cast's wave, the walk, and the lists that fill a block each use `memory` in turn. */
typedef struct sc_sight_job {
    const sc_part *part;
    sc_observer_batch batch;
    sc_sight_block block;
    size_t most; /* targets in a block, which leaves room for their further entries */
    /* If not 0, the block holds by triangle every target of the part that is in these layers. */
    uint32_t has_all;
    sc_method method;               /* for the batch and the block */
    sc_nearby *nearby;              /* in memory that only wedges use otherwise */
    const sc_target_block *targets; /* in view: the block's, or the cropped ones */
    const uint32_t *rank;           /* with rows: by those targets' places */
    sc_bit_rows *rows;              /* NULL unless the query has a `run_sink` */
    uint32_t row;                   /* the view's */
    uint32_t reached_leaves[SC_REACHED_LEAVES / 32], reached_triangles[SC_FOLDED_TRIANGLES / 32];
    /* The side of the box in which circles are sought, or 0; and what that has saved of late. */
    float circle_reach;
    long circle_credit;
    sc_casts *casts;
    sc_view view;
    sc_in_sight found;
    uint16_t groups[SC_BLOCK_GROUPS + SC_GROUP];
    sc_marks *marks; /* NULL in a job that never walks */
    sc_arena memory;
} sc_sight_job;

static inline sc_box sc_whole_plane(void) {
    return (sc_box){-INFINITY, -INFINITY, INFINITY, INFINITY};
}

/* About the distance from a point to the box round all targets. */
float sc_gap_to_targets(const sc_crowd *targets, float x, float y);

/* Reads an observer into the job's view, with its range cut to the batch's horizon. */
void sc_job_read_view(sc_sight_job *job, uint32_t agent);

/* All that some of the batch's observers can reach. Rounding keeps order,
 * so no point in range falls outside. */
sc_reach sc_job_reach(const sc_sight_job *job, size_t first, size_t count);

/* Fills `groups` with the numbers from 0 up. */
void sc_job_list_groups(sc_sight_job *job, size_t count);

/* The kinds of segment that may count for a mask, as SC_IN_ bits. */
static inline uint32_t sc_occluder_kinds(const sc_world *world, uint32_t mask) {
    uint32_t kinds = world->flat_count > 0 ? SC_IN_FLAT : 0;
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        kinds |= index->bvh.count > 0 && (index->layers & mask) ? index->kind : 0;
    }
    return kinds;
}

/* Starts a walk with the batch's observers from `first` on, every `step`-th, and up to `count` of
 * them. Returns the bits of those that could not join it, counted from the first. */
uint64_t sc_job_start_walk(sc_sight_job *job, sc_walk *walk, size_t first, size_t step,
                           size_t count);

/* The method that is likely to be quickest for the batch and a block that has just been loaded. For
 * shadows, it leaves the walls in `nearby`. */
sc_method sc_job_choose_method(sc_sight_job *job, sc_arena memory);
/* Cuts a reach down to what the batch's wedges come to, if every observer has wedges. The
 * triangles' bits last only until the block is loaded.
 */
void sc_job_narrow_reach(sc_sight_job *job, sc_reach *reach);

/* Drops from `found` some of the targets that moving circles hide. */
void sc_job_hide_behind_circles(sc_sight_job *job);

/* Reports, or queues for a cast, every pair of the batch and the block that may be visible. */
void sc_job_look(sc_sight_job *job);

/* The observers in a batch of a part. */
size_t sc_sight_grain(const sc_part *part);

void sc_run_sight_part(sc_part *part);

#endif
