/* A batch of observers against a block of targets. Wedges mark the targets that may be visible, or
 * a box picks those that may be in range; the view cull lists the ones in view; shadows may settle
 * those; and whatever is then unsure is cast. */
#include "query/sight/job.h"

static bool is_passed_over(const sc_sight_job *job, uint32_t target) {
    const sc_sight *sight = job->part->sight;
    return sc_sight_skips(sight, job->view.observer.id, target) ||
           (sight->seen_row && sc_sight_has_seen(sight, target));
}

static void drop_passed_over(const sc_sight_job *job, sc_places *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->place[kept] = list->place[i];
        kept += !is_passed_over(job, job->targets->agent[list->place[i]]);
    }
    list->count = kept;
}

/* A few addresses are found before any is written, so that no load waits behind a store. */
static void set_row(unsigned char *row, const uint32_t *agents, sc_places *list) {
    enum { TOGETHER = 8 };
    const size_t count = list->count;
    for (size_t i = 0; count > 0 && i < TOGETHER; i++) {
        list->place[count + i] = list->place[i < count ? i : 0];
    }
    for (size_t first = 0; first < count; first += TOGETHER) {
        uint32_t targets[TOGETHER];
        SC_UNROLL
        for (size_t i = 0; i < TOGETHER; i++) {
            targets[i] = agents[list->place[first + i]];
        }
        SC_UNROLL
        for (size_t i = 0; i < TOGETHER; i++) {
            row[sc_byte_of_bit(targets[i])] |= (unsigned char)(1U << targets[i] % 8);
        }
    }
}

static void report_all(sc_sight_job *job, sc_places *list) {
    const sc_sight *sight = job->part->sight;
    sc_bit_matrix *matrix = sight->matrix;
    if (job->rows && job->method != SC_BY_WEDGES) {
        sc_add_run(job->nearby, sight, job->view.agent, list);
        return;
    }
    if (job->rows) {
        set_row(job->rows->bytes + job->row * job->rows->pitch, job->rank, list);
        job->rows->is_used[job->row] = true;
        return;
    }
    if (matrix) {
        set_row(matrix->bytes + job->view.agent * matrix->pitch, job->targets->agent, list);
        if (matrix->mirrors_left > 0) { /* Never so with jobs. */
            matrix->mirrors_left = 0;
        }
        return;
    }
    sc_casts *casts = job->casts;
    const uint32_t observer = job->view.agent, *agents = job->targets->agent;
    for (size_t done = 0; done < list->count;) {
        const size_t count = sc_minz(list->count - done, SC_SIGHT_WAVE - casts->seen_count);
        sc_pair *pairs = casts->seen + casts->seen_count;
        for (size_t i = 0; i < count; i++) {
            pairs[i] = (sc_pair){observer, agents[list->place[done + i]]};
        }
        done += count;
        casts->seen_count += count;
        if (casts->seen_count == SC_SIGHT_WAVE) {
            sc_casts_deliver(casts);
        }
    }
}

static inline sc_pair pair_at(const sc_sight_job *job, size_t place) {
    return (sc_pair){job->rows ? job->row << SC_RANK_BITS | job->rank[place] : job->view.agent,
                     job->targets->agent[place]};
}

static void cast_to_centres(sc_sight_job *job, const sc_places *list, sc_cast_queue *queue) {
    const sc_target_block targets = *job->targets;
    const float x = job->view.observer.x, y = job->view.observer.y;
    const uint32_t observer = job->rows ? job->row << SC_RANK_BITS : job->view.agent;
    const uint32_t *rank = job->rows ? job->rank : NULL;
    for (size_t done = 0; done < list->count;) {
        const size_t at = queue->count, count = sc_minz(list->count - done, SC_SIGHT_WAVE - at);
        for (size_t i = 0; i < count; i++) {
            const size_t place = list->place[done + i];
            queue->path[at + i] = (sc_line){x, y, targets.x[place], targets.y[place]};
            queue->pair[at + i] =
                (sc_pair){observer | (rank ? rank[place] : 0), targets.agent[place]};
        }
        done += count;
        queue->count += count;
        if (queue->count == SC_SIGHT_WAVE) {
            sc_casts_flush(job->casts, queue);
        }
    }
}

static void cast_to_bodies(sc_sight_job *job, const sc_places *list) {
    const sc_target_block *targets = job->targets;
    for (size_t i = 0; i < list->count; i++) {
        const size_t place = list->place[i];
        sc_casts_push_target(
            job->casts, &job->view.observer,
            (sc_target){targets->x[place], targets->y[place], targets->radius[place]},
            pair_at(job, place));
    }
}

static void settle_clear(sc_sight_job *job, bool misses_walls) {
    const uint32_t kinds = sc_occluder_kinds(&job->part->sight->world, job->view.observer.mask) &
                           (misses_walls ? ~(uint32_t)SC_IN_STILL : SC_IN_ALL);
    if (kinds == 0) {
        report_all(job, &job->found.clear);
    } else {
        cast_to_centres(job, &job->found.clear,
                        kinds & SC_IN_STILL ? &job->casts->whole : &job->casts->partial);
    }
}

/* Settles the job's view against some groups. */
static void look_at_groups(sc_sight_job *job, size_t count, const uint16_t *row) {
    const sc_sight *sight = job->part->sight;
    const sc_sight_kernels *kernels = sc_sight_family[sight->world.backend];
    const bool by_shadows = job->method == SC_BY_SHADOWS;
    sc_in_sight *found = &job->found;
    for (size_t first = 0; first < count; first += SC_CULL_GROUPS) {
        kernels->cull(job->targets, &job->view, job->groups + first,
                      sc_minz(count - first, SC_CULL_GROUPS), row, found);
        if (sight->skips_self || sight->seen_row) {
            drop_passed_over(job, &found->clear);
            drop_passed_over(job, &found->unsure);
        }
        if (by_shadows && found->clear.count > 0) {
            sc_arena memory = job->memory;
            kernels->shade(job->targets, &job->view, &job->nearby->occluders,
                           SC_TAKE(&memory, sc_shadows), found);
        }
        if (job->circle_reach > 0) {
            sc_job_hide_behind_circles(job);
        }
        if (found->clear.count > 0) {
            settle_clear(job, row || by_shadows);
        }
        if (sight->has_bodies && job->view.observer.has_cone) {
            cast_to_bodies(job, &found->unsure);
        } else {
            cast_to_centres(job, &found->unsure, &job->casts->whole);
        }
    }
}

static void look_at_cropped(sc_sight_job *job, size_t first, size_t count, size_t first_row) {
    const sc_target_block *targets = job->targets;
    sc_open_targets(targets);
    for (size_t i = 0; i < count; i++) {
        job->row = (uint32_t)(first_row + i);
        sc_job_read_view(job, job->batch.agent[first + i]);
        look_at_groups(job, sc_block_groups(targets), NULL);
    }
}

/* A few neighbours at a time look at the part of the block that they can reach. */
static void look_nearby(sc_sight_job *job, size_t first, size_t observers) {
    const sc_sight *sight = job->part->sight;
    const sc_target_block *block = &job->block.targets;
    sc_nearby *nearby = job->nearby;
    sc_cropped_block *cropped = &nearby->cropped;
    cropped->targets = (sc_target_block){.x = cropped->x,
                                         .y = cropped->y,
                                         .agent = cropped->agent,
                                         .radius = block->radius ? cropped->radius : NULL,
                                         .layers = block->layers ? cropped->layers : NULL,
                                         .open = cropped->open,
                                         .is_cropped = true};
    job->targets = &cropped->targets;
    job->rank = cropped->place;
    nearby->run_words = 0;
    sc_job_list_groups(job, SC_CULL_GROUPS);
    for (size_t row = 0; row < observers; row += SC_NEIGHBORS) {
        const size_t count = sc_minz(SC_NEIGHBORS, observers - row);
        const sc_box box =
            sc_box_around(sc_job_reach(job, first + row, count).box, job->part->overhang);
        if (job->method == SC_BY_SHADOWS) {
            sc_crop_walls(nearby, box);
        }
        for (size_t place = 0; place < block->count;) {
            place = sc_sight_family[sight->world.backend]->crop(block, place, box, cropped);
            if (cropped->targets.count > 0) {
                look_at_cropped(job, first + row, count, row);
            }
        }
    }
    if (job->rows) {
        sc_deliver_runs(nearby, sight);
    }
}

/* A pair ignores its target's id, so a wall with that id does not hide the target. */
static void mark_owners_of_walls(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    sc_marks *marks = context;
    const sc_sight_block *block = (const sc_sight_block *)marks->block;
    const sc_world *world = marks->walk->world;
    for (size_t i = 0; i < wedges->count; i++) {
        const uint32_t id = sc_world_id(world, segments[i]);
        for (size_t place = id == SEGCAST_NONE ? SC_NO_PLACE
                                               : block->first_with_id[sc_id_bucket(id)];
             place != SC_NO_PLACE; place = block->next_with_id[place]) {
            if (sc_get_u32(block->ids, block->targets.agent[place]) == id) {
                sc_mark(marks, wedges->observer[i], place / SC_GROUP, 1U << place % SC_GROUP);
            }
        }
    }
}

/* A line may graze a vertex, and go on along an edge to a target. If it is open on one side only,
 * the target may have been located on the other. The wedge on the open side grazes that edge's far
 * end. */
static void mark_along_edges(void *context, uint32_t observer, uint32_t link) {
    sc_marks *marks = context;
    const sc_target_block *block = marks->block;
    const sc_mesh_corner *apex =
        &marks->walk->mesh->triangles[sc_link_triangle(link)].corner[link & 3];
    const sc_line side = {marks->walk->eyes[observer].x, marks->walk->eyes[observer].y, apex->x,
                          apex->y};
    for (size_t k = 0; k < 2; k++) {
        const uint32_t beyond = sc_link_triangle(k == 0 ? apex->right : apex->left);
        const uint16_t *run = block->starts + (beyond & block->bucket_mask);
        for (size_t place = run[0]; place < run[1]; place++) {
            double error;
            const double turn =
                sc_cross_estimate(side, sc_toward(side, block->x[place], block->y[place]), &error);
            if (fabs(turn) <= error && block->triangle[place] == beyond) {
                sc_mark(marks, observer, place / SC_GROUP, 1U << place % SC_GROUP);
            }
        }
    }
}

static size_t list_marked(const sc_marks *marks, size_t slot, uint16_t *groups) {
    size_t count = 0;
    for (size_t word = 0; word * 32 < marks->pitch; word++) {
        for (uint32_t bits = marks->marked[slot * marks->pitch / 32 + word]; bits != 0;
             bits &= bits - 1) {
            groups[count++] = (uint16_t)(word * 32 + sc_lowest_bit(bits));
        }
    }
    return count;
}

/* Adds to an observer's marks the targets that wedges do not decide by their own entries. */
static void complete_marks(sc_sight_job *job, size_t slot) {
    const sc_sight_block *block = &job->block;
    sc_marks *marks = job->marks;
    uint16_t *row = marks->rows + slot * marks->pitch;
    const size_t count =
        block->has_others || !block->trusts_mesh ? list_marked(marks, slot, job->groups) : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t group = job->groups[i];
        row[group] &=
            (uint16_t) ~((block->trusts_mesh ? block->on_wall[group] : UINT8_MAX) << SC_MARK_CLEAR);
        uint32_t others =
            block->has_others ? row[group] & UINT8_MAX & ~(uint32_t)block->targets.open[group] : 0;
        for (; others != 0; others &= others - 1) {
            const size_t place = block->primary[group * SC_GROUP + sc_lowest_bit(others)];
            sc_mark(marks, slot, place / SC_GROUP, 1U << place % SC_GROUP);
        }
    }
    for (size_t i = 0; i < block->unplaced_count; i++) {
        const size_t group = block->unplaced_groups[i];
        sc_mark(marks, slot, group, block->unplaced[group]);
    }
}

/* A level line that grazes a vertex may be open only below it, where no upward wedge goes. */
static SC_NOINLINE void mark_level_targets(sc_sight_job *job, size_t slot) {
    const sc_target_block targets = job->block.targets;
    const float level = job->view.observer.y;
    for (size_t group = 0; group < sc_block_groups(&targets); group++) {
        uint32_t bits = 0;
        for (size_t lane = 0; lane < SC_GROUP; lane++) {
            bits |= (uint32_t)(targets.y[group * SC_GROUP + lane] == level) << lane;
        }
        if (bits != 0) {
            sc_mark(job->marks, slot, group, bits);
        }
    }
}

static void look_by_marks(sc_sight_job *job, size_t slot, bool is_level) {
    sc_marks *marks = job->marks;
    uint16_t *row = marks->rows + slot * marks->pitch;
    complete_marks(job, slot);
    if (SC_RARELY(is_level)) {
        mark_level_targets(job, slot);
    }
    const size_t count = list_marked(marks, slot, job->groups);
    look_at_groups(job, count, row);
}

/* Wedges find targets all over a row, which has left the cache since it was cleared. */
static void prefetch_row(const sc_bit_matrix *matrix, uint32_t agent) {
    enum { MOST_BYTES = 1024 };
    for (size_t at = 0; matrix && matrix->pitch <= MOST_BYTES && at < matrix->pitch;
         at += SC_CACHE_LINE) {
        sc_prefetch(matrix->bytes + agent * matrix->pitch + at);
    }
}

/* The walk is over before any pair is cast, so the two can share their memory. */
static void walk_and_look(sc_sight_job *job, size_t first, size_t count) {
    sc_marks *marks = job->marks;
    sc_arena memory = job->memory;
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    const uint64_t left_out = sc_job_start_walk(job, walk, first, 1, count);
    memset(marks->rows, 0, count * marks->pitch * sizeof *marks->rows);
    memset(marks->marked, 0, count * marks->pitch / 32 * sizeof *marks->marked);
    marks->walk = walk;
    marks->queue = SC_TAKE(&memory, sc_mark_queue);
    walk->context = marks;
    walk->max_steps =
        count * (4096 + 8 * job->block.targets.count); /* more than casts would take */
    walk->stop = job->part->ids_collide ? mark_owners_of_walls : NULL;
    walk->graze = job->block.on_edges ? mark_along_edges : NULL;
    sc_sight_family[walk->world->backend]->mark(walk, marks);
    const uint64_t abandoned = walk->abandoned, level = job->view.upward ? walk->level : 0;
    uint16_t buckets[SC_WALK_OBSERVERS] = {0};
    for (size_t slot = 0; slot < walk->observer_count; slot++) {
        buckets[slot] = (uint16_t)(walk->start[slot] & job->block.targets.bucket_mask);
    }
    for (size_t i = 0, slot = 0; i < count; i++) {
        prefetch_row(job->part->sight->matrix, job->batch.agent[first + sc_minz(i + 2, count - 1)]);
        const bool walked = !(left_out >> i & 1);
        job->row = (uint32_t)i;
        sc_job_read_view(job, job->batch.agent[first + i]);
        if (walked && !(abandoned >> slot & 1)) {
            const uint16_t *run = job->block.targets.starts + buckets[slot];
            job->view.own_first = run[0] / SC_GROUP;
            job->view.own_end = (run[1] + SC_GROUP - 1U) / SC_GROUP;
            look_by_marks(job, slot, level >> slot & 1);
        } else {
            sc_job_list_groups(job, sc_block_groups(job->targets));
            look_at_groups(job, sc_block_groups(job->targets), NULL);
        }
        slot += walked;
    }
}

/* Returns whether any target is still of interest. */
static bool close_seen_targets(sc_sight_job *job) {
    sc_target_block *targets = &job->block.targets;
    uint32_t any = 0;
    sc_casts_finish(job->casts);
    for (size_t group = 0; group < sc_block_groups(targets); group++) {
        for (uint32_t bits = targets->open[group]; bits != 0; bits &= bits - 1) {
            const uint32_t lane = sc_lowest_bit(bits);
            const bool seen =
                sc_sight_has_seen(job->part->sight, targets->agent[group * SC_GROUP + lane]);
            targets->open[group] ^= (uint8_t)((uint32_t)seen << lane);
        }
        any |= targets->open[group];
    }
    return any != 0;
}

/* Returns how many observers can walk together. */
static size_t prepare_marks(sc_sight_job *job) {
    sc_sight_block *block = &job->block;
    const sc_world *world = &job->part->sight->world;
    const sc_box all = sc_box_union(block->box, job->batch.spots);
    const float longest = (all.high_x - all.low_x) + (all.high_y - all.low_y);
    block->trusts_mesh =
        job->part->walked == world && 2 * longest < world->scene->mesh->longest_path;
    job->marks->block = job->targets = &block->targets;
    job->rank = job->rows ? job->rows->rank : NULL;
    job->marks->pitch = (sc_block_groups(&block->targets) + 31) / 32 * 32;
    return sc_minz(SC_WALK_OBSERVERS, job->marks->capacity / job->marks->pitch);
}

void sc_job_look(sc_sight_job *job) {
    const sc_sight *sight = job->part->sight;
    const bool walks = job->method == SC_BY_WEDGES;
    const size_t together = sc_minz(walks ? prepare_marks(job) : SC_OBSERVER_BATCH,
                                    job->rows ? job->rows->most : SIZE_MAX);
    for (size_t first = 0; first < job->batch.count; first += together) {
        const size_t count = sc_minz(together, job->batch.count - first);
        if (walks && sight->seen_row && !close_seen_targets(job)) {
            return;
        }
        if (job->rows) {
            job->casts->observers = sc_column_make(job->batch.agent + first, 0, sizeof(uint32_t));
            job->casts->shift = SC_RANK_BITS;
        }
        (walks ? walk_and_look : look_nearby)(job, first, count);
        if (job->rows) {
            sc_casts_finish(job->casts);
            sc_deliver_rows(job->rows, sight, job->batch.agent + first, count, job->memory);
        }
    }
}
