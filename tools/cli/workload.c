#include "cli/workload.h"

#include "worlds/loads.h"

#include <stdlib.h>

enum { BATCH = 1 << 16, CROWD = 1 << 14, SEED = 1 };

const char *const workload_nouns[WORKLOAD_JOBS] = {"rays", "bullets", "agents"};

static size_t matrix_size(size_t agents) {
    return agents * ((agents + 63) / 64) * sizeof(uint64_t);
}

bool workload_open(workload *load, const world *place, const query *asked, io_report *report) {
    load->asked = *asked;
    load->asked.options.scratch_size = segcast_sight_scratch_size(CROWD, 0, 0);
    load->asked.options.scratch = malloc(load->asked.options.scratch_size);
    load->results = malloc(matrix_size(CROWD)); /* the largest of the three */
    if (load->asked.options.scratch == NULL || load->results == NULL) {
        return IO_FAIL(report, "out of memory");
    }
    return world_rays(place, WORLD_LONG, BATCH, SEED, &load->inputs[WORKLOAD_RAYS], report) &&
           world_rays(place, WORLD_STEP, BATCH, SEED, &load->inputs[WORKLOAD_BULLETS], report) &&
           world_agents(place, CROWD, SEED, &load->inputs[WORKLOAD_AGENTS], report);
}

void workload_close(workload *load) {
    for (size_t job = 0; job < WORKLOAD_JOBS; job++) {
        io_table_free(&load->inputs[job]);
    }
    free(load->asked.options.scratch);
    free(load->results);
}

static segcast_status cast_rays(workload *load, const io_table *input) {
    segcast_rays rays = io_rays(input);
    segcast_hits hits = {.t = load->results, .segment = (uint32_t *)load->results + rays.count};
    load->result_size = rays.count * (sizeof(float) + sizeof(uint32_t));
    return segcast_closest(load->asked.scene, &rays, &hits, &load->asked.options);
}

static segcast_status fly_bullets(workload *load, const io_table *input) {
    segcast_bullets bullets = io_bullets(input);
    float *after = load->results;
    size_t n = bullets.count;
    segcast_flight flight = {.x = after, .y = after + n, .dx = after + 2 * n, .dy = after + 3 * n};
    load->result_size = 4 * n * sizeof(float);
    return segcast_fly(load->asked.scene, &bullets, &flight, NULL, NULL, &load->asked.options);
}

static segcast_status compute_sight(workload *load, const io_table *input) {
    segcast_agents crowd = io_agents(input);
    load->result_size = matrix_size(crowd.count);
    return segcast_sight_matrix(load->asked.scene, &crowd, NULL, load->results,
                                &load->asked.options);
}

bool workload_run(workload *load, workload_job job, segcast_backend backend, size_t count,
                  io_report *report) {
    static segcast_status (*const jobs[WORKLOAD_JOBS])(workload *, const io_table *) = {
        cast_rays, fly_bullets, compute_sight};
    io_table input = io_table_slice(&load->inputs[job], 0, count);
    load->asked.options.backend = backend;
    return succeeded(jobs[job](load, &input), report);
}
