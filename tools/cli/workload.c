#include "cli/workload.h"

#include "worlds/loads.h"

#include <math.h>
#include <stdlib.h>

enum { BATCH = 1 << 16, CROWD = 1 << 14, VIEWERS = 1 << 10, SEED = 1 };

const char *const workload_nouns[WORKLOAD_JOBS] = {"rays",   "bullets", "agents",        "polygons",
                                                   "scans",  "fog",     "nearest walls", "exposure",
                                                   "solids", "entering"};

static size_t matrix_size(size_t agents) {
    return agents * ((agents + 63) / 64) * sizeof(uint64_t);
}

bool workload_open(workload *load, const world *place, const query *asked, io_report *report) {
    load->asked = query_for_views(asked);
    load->bounds = place->bounds;
    load->room = matrix_size(CROWD); /* only polygons can need more */
    load->results = malloc(load->room);
    if (load->results == NULL) {
        return IO_FAIL(report, "out of memory");
    }
    return world_rays(place, WORLD_LONG, BATCH, SEED, &load->rays, report) &&
           world_rays(place, WORLD_STEP, BATCH, SEED, &load->bullets, report) &&
           world_agents(place, CROWD, SEED, &load->agents, report) &&
           world_raise(place, &load->rays, SEED, report) &&
           world_raise(place, &load->bullets, SEED, report) &&
           world_raise(place, &load->agents, SEED, report);
}

void workload_close(workload *load) {
    io_table_free(&load->rays);
    io_table_free(&load->bullets);
    io_table_free(&load->agents);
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
    segcast_query_options options = load->asked.options;
    options.skip_start = 0;
    return segcast_fly(load->asked.scene, &bullets, &flight, NULL, NULL, &options);
}

static segcast_status compute_sight(workload *load, const io_table *input) {
    segcast_agents crowd = io_agents(input);
    load->result_size = matrix_size(crowd.count);
    return segcast_sight_matrix(load->asked.scene, &crowd, NULL, load->results,
                                &load->asked.options);
}

static segcast_agents without_cones(const io_table *input) {
    segcast_agents observers = io_agents(input);
    observers.fov = NULL;
    return observers;
}

/* The results are the offsets, and then the vertices. */
static segcast_status compute_polygons(workload *load, const io_table *input) {
    enum { VERTEX = 2 * sizeof(float) + sizeof(uint32_t) };
    segcast_agents observers = without_cones(input);
    size_t head = (observers.count + 1) * sizeof(size_t), count = 0;
    for (;;) {
        void *first = (char *)load->results + head;
        segcast_polygons polygons = {.capacity = (load->room - head) / VERTEX,
                                     .offsets = load->results,
                                     .x = first,
                                     .y = (float *)first + 1,
                                     .segment = (uint32_t *)first + 2,
                                     .stride = {.x = VERTEX, .y = VERTEX, .segment = VERTEX}};
        segcast_status status =
            segcast_view(load->asked.scene, &observers, &polygons, &count, &load->asked.options);
        load->result_size = head + count * VERTEX;
        if (status != SEGCAST_NO_ROOM) {
            return status;
        }
        free(load->results);
        load->room = 2 * load->result_size;
        load->results = malloc(load->room);
        if (load->results == NULL) {
            return SEGCAST_NO_MEMORY;
        }
    }
}

static segcast_status compute_scans(workload *load, const io_table *input) {
    segcast_agents observers = without_cones(input);
    size_t n = observers.count * WORKLOAD_BEAMS;
    segcast_scans scans = {.distance = load->results,
                           .hits.segment = (uint32_t *)load->results + n};
    load->result_size = n * (sizeof(float) + sizeof(uint32_t));
    return segcast_scan(load->asked.scene, &observers, &(segcast_beams){.count = WORKLOAD_BEAMS},
                        &scans, &load->asked.options);
}

/* The cells cover most of the level, and are large enough for floats to tell apart. */
static segcast_status compute_fog(workload *load, const io_table *input) {
    segcast_agents observers = io_agents(input);
    io_bounds box = load->bounds;
    float farthest = fmaxf(fmaxf(-box.low_x, box.high_x), fmaxf(-box.low_y, box.high_y));
    float side = fmaxf(io_extent(box), fmaxf(farthest * 0x1p-10F, 0x1p-60F));
    float last = SEGCAST_MAX_COORDINATE - side;
    segcast_tiles cells = {.width = WORKLOAD_FOG_SIDE,
                           .height = WORKLOAD_FOG_SIDE,
                           .origin_x = fminf(box.low_x, last),
                           .origin_y = fminf(box.low_y, last),
                           .tile_width = side / (WORKLOAD_FOG_SIDE + 1)};
    load->result_size = WORKLOAD_FOG_SIDE * WORKLOAD_FOG_SIDE / 8;
    return segcast_fog(load->asked.scene, &observers, &cells, load->results, &load->asked.options);
}

static segcast_status find_nearest(workload *load, const io_table *input) {
    segcast_points at = io_points(input);
    float *found = load->results;
    size_t n = at.count;
    segcast_neighbors nearest = {.distance = found,
                                 .x = found + n,
                                 .y = found + 2 * n,
                                 .segment = (uint32_t *)load->results + 3 * n};
    load->result_size = n * (3 * sizeof(float) + sizeof(uint32_t));
    return segcast_nearest(load->asked.scene, &(segcast_probes){.count = n, .x = at.x, .y = at.y},
                           &nearest,
                           &(segcast_query_options){.backend = load->asked.options.backend});
}

/* The results are the shares, and the agents' numbers follow them. */
static segcast_status compute_exposure(workload *load, const io_table *input) {
    segcast_agents crowd = without_cones(input);
    float radius = io_extent(load->bounds) / 64;
    crowd.target_radius = &radius;
    crowd.stride.target_radius = SEGCAST_CONSTANT;
    uint32_t *numbers = (uint32_t *)load->results + crowd.count;
    for (size_t i = 0; i <= crowd.count; i++) {
        numbers[i] = (uint32_t)(i % crowd.count);
    }
    load->result_size = crowd.count * sizeof(float);
    return segcast_exposure(
        load->asked.scene, &crowd, NULL,
        &(segcast_pairs){.count = crowd.count, .observer = numbers, .target = numbers + 1},
        load->results, &load->asked.options);
}

/* Agents stand in the open, so each point takes its y from the next. */
static segcast_status probe_solids(workload *load, const io_table *input) {
    const segcast_points at = io_points(input);
    size_t n = io_has(load->asked.walls, WALL_SOLID) ? at.count - 1 : 0;
    const segcast_probes probes = {.count = n, .x = at.x, .y = at.y + 1};
    const segcast_query_options options = {.backend = load->asked.options.backend};
    float *found = load->results;
    load->result_size = n * (2 * sizeof(float) + 1);
    segcast_status status =
        segcast_nearest_free(load->asked.scene, &probes, found, found + n, &options);
    return status != SEGCAST_OK || n == 0
               ? status
               : segcast_inside(load->asked.scene, &probes, (uint8_t *)(found + 2 * n), &options);
}

static segcast_status find_entering(workload *load, const io_table *input) {
    segcast_rays rays = io_rays(input);
    load->result_size = rays.count;
    return segcast_closest(load->asked.scene, &rays, &(segcast_hits){.entering = load->results},
                           &load->asked.options);
}

static io_table inputs_of(const workload *load, workload_job job) {
    switch (job) {
    case WORKLOAD_RAYS:
    case WORKLOAD_ENTERING:
        return load->rays;
    case WORKLOAD_BULLETS:
        return load->bullets;
    case WORKLOAD_AGENTS:
    case WORKLOAD_NEAREST:
        return load->agents;
    default:
        return io_table_slice(&load->agents, 0, VIEWERS);
    }
}

size_t workload_size(const workload *load, workload_job job) {
    return inputs_of(load, job).count;
}

bool workload_run(workload *load, workload_job job, segcast_backend backend, size_t count,
                  io_report *report) {
    static segcast_status (*const jobs[WORKLOAD_JOBS])(workload *, const io_table *) = {
        cast_rays,   fly_bullets,  compute_sight,    compute_polygons, compute_scans,
        compute_fog, find_nearest, compute_exposure, probe_solids,     find_entering};
    io_table all = inputs_of(load, job), input = io_table_slice(&all, 0, count);
    load->asked.options.backend = backend;
    return succeeded(jobs[job](load, &input), report);
}
