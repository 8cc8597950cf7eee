/* Takes each batch of a job's observers past the targets in its reach, a block at a time. */
#include "query/sight/job.h"

static bool has_more_than(const sc_crowd *targets, const sc_reach *reach, size_t most) {
    size_t count = 0;
    for (size_t rank = targets->count > most ? sc_next_crowd_leaf(targets, 0, reach->box)
                                             : targets->count;
         rank < targets->count && count <= most;
         rank = sc_next_crowd_leaf(targets, rank + 1, reach->box)) {
        const bool is_wanted =
            !targets->layers || (targets->layers[rank / SC_CROWD_LEAF] & reach->target_mask);
        count += is_wanted ? SC_CROWD_LEAF : 0;
    }
    return count > most;
}

static sc_reach find_reach(sc_sight_job *job) {
    const sc_part *part = job->part;
    const segcast_agents *observers = part->sight->observers;
    sc_observer_batch *batch = &job->batch;
    sc_box spots = sc_empty_box();
    uint32_t layers = 0;
    for (size_t i = 0; i < batch->count; i++) {
        spots = sc_box_union(spots, sc_agent_spot(observers, batch->agent[i]));
        layers |= sc_get_u32_or(SC_COLUMN(observers, mask), batch->agent[i], SEGCAST_ALL_LAYERS);
    }
    batch->spots = spots;
    batch->layers = layers;
    return sc_job_reach(job, 0, batch->count);
}

/* Moves a reach's triangles out of the block's memory, to fewer bits. */
static void fold_triangles(sc_sight_job *job, sc_reach *reach) {
    enum { WORDS = SC_FOLDED_TRIANGLES / 32 };
    if (!reach->triangles || reach->triangles == job->reached_triangles) {
        return;
    }
    memset(job->reached_triangles, 0, sizeof job->reached_triangles);
    for (size_t first = 0; first < SC_REACHED_TRIANGLES / 32; first += WORDS) {
        for (size_t i = 0; i < WORDS; i++) {
            job->reached_triangles[i] |= reach->triangles[first + i];
        }
    }
    reach->triangles = job->reached_triangles;
    reach->triangle_mask = SC_FOLDED_TRIANGLES - 1;
}

/* Fills the block from *next on. Returns false if no target is left. A block that wedges will use
 * takes in all the targets if it has many of them and room for the rest, and then serves the
 * batches that follow as it is. */
static bool fill_block(sc_sight_job *job, sc_reach *reach, size_t *next) {
    const sc_part *part = job->part;
    sc_sight_block *block = &job->block;
    const size_t most = job->most, from = *next;
    sc_arena memory = job->memory;
    uint32_t *ranks = sc_take(&memory, block->capacity * sizeof *ranks);
    size_t count = sc_gather_targets(part, reach, next, ranks, most);
    if (count == 0) {
        return false;
    }
    job->has_all = 0;
    fold_triangles(job, reach);
    sc_block_load(block, part, ranks, count);
    job->method = sc_job_choose_method(job, memory);
    if (job->method != SC_BY_WEDGES) {
        return true;
    }
    const bool takes_all = part->locations && part->targets.count <= sc_minz(most, 4 * count) &&
                           job->batch.horizon == INFINITY && !part->sight->seen_row;
    if (takes_all && count < part->targets.count) {
        const sc_reach everywhere = {.box = sc_whole_plane(), .target_mask = reach->target_mask};
        *next = 0;
        sc_block_load(block, part, ranks, sc_gather_targets(part, &everywhere, next, ranks, most));
        block->box = *part->targets.boxes[part->targets.levels - 1];
    }
    if (sc_block_locate(block, part, ranks, memory)) {
        job->has_all = takes_all ? reach->target_mask : 0;
        return true;
    }
    job->most = block->targets.count * 2 / 3;
    *next = from;
    return fill_block(job, reach, next);
}

/* Without wedges the block itself is put in the caller's order. */
static void rank_block(sc_sight_job *job) {
    sc_target_block *targets = &job->block.targets;
    sc_rank_targets(job->rows, targets, job->part->sight->targets->count, job->memory);
    if (job->method != SC_BY_WEDGES) {
        memcpy(targets->agent, job->rows->agent, targets->count * sizeof *targets->agent);
        sc_block_load(&job->block, job->part, NULL, targets->count);
    }
}

static void look_around(sc_sight_job *job) {
    const sc_part *part = job->part;
    const bool takes_all = part->is_small && part->targets.count <= SC_FEW_TARGETS;
    sc_reach reach = takes_all
                         ? (sc_reach){.box = sc_whole_plane(), .target_mask = SEGCAST_ALL_LAYERS}
                         : find_reach(job);
    if (job->has_all != 0 && job->has_all == reach.target_mask) {
        sc_job_look(job);
        return;
    }
    /* Where range leaves many blocks in reach, one more walk may leave few. */
    if (job->marks && part->targets.order && !part->ids_collide &&
        has_more_than(&part->targets, &reach, 2 * job->block.capacity)) {
        sc_job_narrow_reach(job, &reach);
    }
    for (size_t next = 0; next < part->targets.count && fill_block(job, &reach, &next);) {
        if (job->rows) {
            rank_block(job);
        }
        sc_job_look(job);
    }
}

/* Keeps the observers that may have a nearer target beyond the horizon. */
static void drop_satisfied(sc_sight_job *job) {
    const sc_sight *sight = job->part->sight;
    const sc_crowd *targets = &job->part->targets;
    const sc_box box = *targets->boxes[targets->levels - 1];
    sc_observer_batch *batch = &job->batch;
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const uint32_t agent = batch->agent[i],
                       best = sc_get_u32(sc_written(sight->nearest), agent);
        const sc_box spot = sc_agent_spot(sight->observers, agent);
        const sc_observer searched = {.x = spot.low_x,
                                      .y = spot.low_y,
                                      .range = sc_gap_to_targets(targets, spot.low_x, spot.low_y) +
                                               batch->horizon};
        bool done = searched.range >= sc_agent_range(sight->observers, agent);
        if (!done && best != SEGCAST_NONE) {
            const sc_box found = sc_agent_spot(sight->targets, best);
            done = sc_in_range(&searched, (sc_target){found.low_x, found.low_y, 0});
        }
        batch->rank[kept] = batch->rank[i];
        batch->agent[kept] = agent;
        kept += !done;
    }
    batch->count = kept;
    batch->settled = batch->horizon;
    const bool is_last =
        batch->horizon * 2 > sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y);
    batch->horizon = is_last ? INFINITY : batch->horizon * 3;
}

static void search_in_rounds(sc_sight_job *job) {
    job->batch.horizon = job->part->spacing;
    while (job->batch.count > 0) {
        look_around(job);
        sc_casts_finish(job->casts);
        drop_satisfied(job);
    }
}

static bool circles_may_hide(const sc_part *part) {
    const sc_world *world = &part->sight->world;
    return !part->is_small && world->scene->moving.count > 0 && world->scene->moving.round &&
           !sc_may_skip(world);
}

static size_t run_job(void *work, size_t number, size_t first, size_t end, sc_arena memory) {
    (void)number;
    const sc_part *part = work;
    const sc_sight *sight = part->sight;
    sc_sight_job *job = SC_TAKE(&memory, sc_sight_job);
    job->part = part;
    job->view = (sc_view){.upward = sight->mutual};
    job->has_all = 0;
    sc_marks *marks = SC_TAKE(&memory, sc_marks);
    /* This lies over the end of the block and the marks' rows. Nothing lasting may come between. */
    job->nearby = sc_block_take(&job->block, part, &memory);
    marks->capacity = sight->run_sink ? SC_MARKS / 2 : SC_MARKS;
    marks->rows = sc_take(&memory, marks->capacity * sizeof *marks->rows);
    job->circle_reach = circles_may_hide(part) ? part->spacing : 0;
    job->circle_credit = 0;
    job->marks = !part->is_small && sc_can_walk(&sight->world) ? marks : NULL;
    job->most = job->block.capacity / (job->marks && sight->has_bodies ? 3 : 1);
    job->rows = sight->run_sink ? sc_rows_take(&memory, job->block.capacity) : NULL;
    job->casts = job->rows ? sc_casts_take(&memory, sight, sc_set_row_bits, job->rows)
                           : sc_casts_take(&memory, sight, sight->sink, sight->context);
    job->memory = memory;

    const bool all_good = part->observers.order || sight->bad_observer == SIZE_MAX;
    sc_observer_batch *batch = &job->batch;
    for (; first < end; first += SC_OBSERVER_BATCH) {
        batch->count = 0;
        batch->horizon = INFINITY;
        batch->settled = -1;
        for (size_t rank = first; rank < sc_minz(first + SC_OBSERVER_BATCH, end); rank++) {
            batch->rank[batch->count] = (uint32_t)rank;
            const uint32_t agent = batch->agent[batch->count] =
                sc_crowd_agent(&part->observers, rank);
            batch->count += all_good || sc_agent_is_good(sight->observers, agent);
        }
        if (sight->nearest.base && part->spacing > 0) {
            search_in_rounds(job);
        } else if (batch->count > 0) {
            look_around(job);
        }
    }
    sc_casts_finish(job->casts);
    return SIZE_MAX;
}

#define LARGER(a, b) ((a) + ((b) > (a)) * ((b) - (a)))
#define RANK_BYTES (SC_BLOCK_TARGETS * sizeof(uint32_t))
#define HALF_THE_MARKS (SC_MARKS / 2 * sizeof(uint16_t))
#define COMMON_BYTES (SC_ROOM(sizeof(sc_sight_job)) + SC_ROOM(sizeof(sc_casts)))

_Static_assert(sizeof(sc_mark_queue) <= RANK_BYTES, "it takes their place beside the walk");

_Static_assert(sizeof(sc_nearby) <= RANK_BYTES / 2 + SC_BUCKETS * sizeof(uint16_t) + HALF_THE_MARKS,
               "it takes the place of the least that wedges need");

_Static_assert(SC_REACHED_TRIANGLES / 8 <= 2 * RANK_BYTES,
               "they take the place of four columns of the least block");

_Static_assert(HALF_THE_MARKS <= SC_ROWS_TAKE(SC_BLOCK_TARGETS / 2), "with no rows there are all");

/* Only a block with bodies, which has half the targets, needs the memory that those take. */
#define LARGE_BYTES                                                                                \
    (COMMON_BYTES + SC_BLOCK_BYTES(SC_BLOCK_TARGETS, SC_BUCKETS) + SC_ROOM(sizeof(sc_marks)) +     \
     HALF_THE_MARKS)

SC_TASK_TAKES(LARGE_BYTES + SC_ROWS_TAKE(SC_BLOCK_TARGETS) +
              LARGER(SC_WAVE_BYTES(SC_SIGHT_WAVE),
                     RANK_BYTES + LARGER(SC_LOCATE_BYTES, SC_ROOM(sizeof(sc_walk)))));
SC_TASK_TAKES(LARGE_BYTES + SC_ROWS_TAKE(SC_BLOCK_TARGETS / 2) + SC_CAST_BYTES);

/* A batch is smaller only if that gives more threads work. */
size_t sc_sight_grain(const sc_part *part) {
    enum { WANTED_JOBS = 16 };
    const size_t shares =
        (part->observers.count / WANTED_JOBS + SC_LEAST_GRAIN - 1) / SC_LEAST_GRAIN;
    return sc_sight_is_spread(part->sight)
               ? sc_minz(sc_maxz(shares, 1) * SC_LEAST_GRAIN, SC_OBSERVER_BATCH)
               : SC_OBSERVER_BATCH;
}

/* Larger jobs fill fewer blocks. */
void sc_run_sight_part(sc_part *part) {
    const size_t count = part->observers.count;
    sc_run(&part->sight->workspace, count,
           count >= (size_t)32 * SC_OBSERVER_BATCH ? (size_t)2 * SC_OBSERVER_BATCH
                                                   : sc_sight_grain(part),
           run_job, part);
}
