/* One job of a sight query: batches of observers, each against the blocks of targets in its reach.
 */
#ifndef SEGCAST_QUERY_SIGHT_JOB_H
#define SEGCAST_QUERY_SIGHT_JOB_H

#include "query/sight/block.h"
#include "query/sight/casts.h"

/* Good observers that stand near each other. */
typedef struct sc_observer_batch {
    size_t count;
    uint32_t agent[SC_OBSERVER_BATCH];
    /* A search for the nearest goes in rounds. Each looks this much further than the box round all
     * targets is from the observer; the last went `settled` further, if that is not negative. */
    float horizon, settled;
    sc_box spots; /* round the observers */
} sc_observer_batch;

enum { SC_FEW_TARGETS = 64 /* are not worth sorting */ };

/* A cast's wave, the walk, and the lists that fill a block each use `memory` in turn. */
typedef struct sc_sight_job {
    const sc_part *part;
    sc_observer_batch batch;
    sc_sight_block block;
    size_t most;  /* targets in a block, which leaves room for their further entries */
    bool has_all; /* the block holds every target of the part, by triangle */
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

/* All that a view can reach. Rounding keeps order, so no point in range falls outside. */
static inline sc_box sc_view_reach(const sc_view *view) {
    const sc_observer *observer = &view->observer;
    sc_box box =
        sc_box_grown((sc_box){observer->x, observer->y, observer->x, observer->y}, observer->range);
    box.low_y = view->upward ? observer->y : box.low_y;
    return box;
}

/* Whether any moving or extra segment may count for a mask. */
static inline bool sc_has_other_occluders(const sc_world *world, uint32_t mask) {
    bool any = world->flat_count > 0;
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        any |= index->kind == SC_IN_MOVING && index->bvh.count > 0 && (index->layers & mask);
    }
    return any;
}

/* Starts a walk with the batch's observers from `first` on, every `step`-th, and up to `count` of
 * them. Returns the bits of those that could not join it, counted from the first. */
uint64_t sc_job_start_walk(sc_sight_job *job, sc_walk *walk, size_t first, size_t step,
                           size_t count);

/* Whether wedges are likely to decide the batch against a block that has boxes sooner than casts.
 */
bool sc_job_prefers_wedges(sc_sight_job *job, sc_arena memory);
/* A box round all that the batch's wedges reach; the whole plane if an observer has none. */
sc_box sc_job_visible_box(sc_sight_job *job);

/* Reports, or queues for a cast, every pair of the batch and the block that may be visible. */
void sc_job_look(sc_sight_job *job);

/* Runs the jobs of a part. A small one takes less memory, and never walks. */
enum { SC_SMALL_TARGETS = 256 };
void sc_run_sight_part(sc_part *part, bool small);

#endif
