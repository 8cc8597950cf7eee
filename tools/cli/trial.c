#include "cli/trial.h"

#include "worlds/loads.h"

#include <stdlib.h>

enum { BATCH = 1 << 16, CROWD = 1 << 14, SEED = 1 };

const char *const trial_nouns[TRIAL_JOBS] = {"rays", "bullets", "agents"};

static size_t matrix_size(size_t agents) {
    return agents * ((agents + 63) / 64) * sizeof(uint64_t);
}

bool trial_open(trial *t, const world *place, const query *asked, io_report *report) {
    t->asked = *asked;
    t->asked.options.scratch_size = segcast_sight_scratch_size(CROWD, 0, 0);
    t->asked.options.scratch = malloc(t->asked.options.scratch_size);
    t->results = malloc(matrix_size(CROWD)); /* the largest of the three */
    if (t->asked.options.scratch == NULL || t->results == NULL) {
        return IO_FAIL(report, "out of memory");
    }
    return world_rays(place, WORLD_LONG, BATCH, SEED, &t->inputs[TRIAL_RAYS], report) &&
           world_rays(place, WORLD_STEP, BATCH, SEED, &t->inputs[TRIAL_BULLETS], report) &&
           world_agents(place, CROWD, SEED, &t->inputs[TRIAL_AGENTS], report);
}

void trial_close(trial *t) {
    for (size_t job = 0; job < TRIAL_JOBS; job++) {
        io_table_free(&t->inputs[job]);
    }
    free(t->asked.options.scratch);
    free(t->results);
}

static segcast_status cast_rays(trial *t, const io_table *input) {
    segcast_rays rays = io_rays(input);
    segcast_hits hits = {.t = t->results, .segment = (uint32_t *)t->results + rays.count};
    t->result_size = rays.count * (sizeof(float) + sizeof(uint32_t));
    return segcast_closest(t->asked.scene, &rays, &hits, &t->asked.options);
}

static segcast_status fly_bullets(trial *t, const io_table *input) {
    segcast_bullets bullets = io_bullets(input);
    float *after = t->results;
    size_t n = bullets.count;
    segcast_flight flight = {.x = after, .y = after + n, .dx = after + 2 * n, .dy = after + 3 * n};
    t->result_size = 4 * n * sizeof(float);
    return segcast_fly(t->asked.scene, &bullets, &flight, NULL, NULL, &t->asked.options);
}

static segcast_status look_around(trial *t, const io_table *input) {
    segcast_agents crowd = io_agents(input);
    t->result_size = matrix_size(crowd.count);
    return segcast_sight_matrix(t->asked.scene, &crowd, NULL, t->results, &t->asked.options);
}

bool trial_run(trial *t, trial_job job, segcast_backend backend, size_t count, io_report *report) {
    static segcast_status (*const jobs[TRIAL_JOBS])(trial *, const io_table *) = {
        cast_rays, fly_bullets, look_around};
    io_table input = io_table_slice(&t->inputs[job], 0, count);
    t->asked.options.backend = backend;
    return succeeded(jobs[job](t, &input), report);
}
