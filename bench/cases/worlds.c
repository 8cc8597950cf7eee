/* Many small worlds, as when agents are trained: one call for each, in which its bodies scan. */
#include "cases/cases.h"
#include "cases/fixture.h"
#include "peers/fan.h"

#include <math.h>

enum { ARENAS = 4096, ARENA_SIDE = 10, ARENA_WALLS = 30, ARENA_BODIES = 8, ARENA_BEAMS = 32 };
enum { RACES = 250, CARS = 4, CAR_BEAMS = 1080, CAR_CONE = 270, CAR_RANGE = 30 };

static const float body_radius = 0.25F;

/* Each world has its own walls and then its bodies, as segments. */
typedef struct all_worlds {
    size_t count, walls, bodies, beams;
    float cone, range;
    const segcast_scene *scene; /* that they share; or NULL */
    segcast_segments shared;    /* its walls */
    float *ax, *ay, *bx, *by, *facing_x, *facing_y;
    float *radius; /* these two are the same in each world */
    uint32_t *id;
    float *distance;
    segcast_backend backend;
} all_worlds;

static void scan_worlds(const all_worlds *all, segcast_backend backend, size_t count, float *out) {
    const segcast_beams beams = {.count = all->beams};
    segcast_segments own = {
        .count = all->walls + all->bodies, .id = all->id, .radius = all->radius};
    segcast_agents bodies = {.count = all->bodies,
                             .range = &all->range,
                             .fov = &all->cone,
                             .id = all->id + all->walls,
                             .stride = {.range = SEGCAST_CONSTANT, .fov = SEGCAST_CONSTANT}};
    segcast_scans scans = {0};
    const segcast_query_options options = {.backend = backend, .extra = &own};
    for (size_t i = 0, first = 0; i < count; i++, first += own.count) {
        own.ax = all->ax + first, own.ay = all->ay + first;
        own.bx = all->bx + first, own.by = all->by + first;
        bodies.x = own.ax + all->walls, bodies.y = own.ay + all->walls;
        bodies.facing_x = all->facing_x + i * all->bodies;
        bodies.facing_y = all->facing_y + i * all->bodies;
        scans.distance = out + i * all->bodies * all->beams;
        require(segcast_scan(all->scene, &bodies, &beams, &scans, &options));
    }
}

static void run_ours(void *state) {
    const all_worlds *all = state;
    scan_worlds(all, all->backend, all->count, all->distance);
}

/* The reference is slow, so it takes one world in 64. */
static size_t check_ours(void *state) {
    const all_worlds *all = state;
    const size_t rays = all->count / 64 * all->bodies * all->beams;
    scope memory = {0};
    float *expected = scope_floats(&memory, rays);
    scan_worlds(all, SEGCAST_BACKEND_SCALAR, all->count / 64, expected);
    run_ours(state);
    size_t differ = 0;
    for (size_t i = 0; i < rays; i++) {
        differ += all->distance[i] != expected[i];
    }
    scope_close(&memory);
    return differ;
}

typedef struct loop {
    all_worlds *all;
    void (*scan)(const fan_job *job);
    fan_job job;
    float *near[4]; /* of shared walls, those that may be in range of a world's bodies */
} loop;

static void keep_near_walls(const loop *own, fan_job *job) {
    const segcast_segments *walls = &own->all->shared;
    float reach = 0;
    for (size_t i = 0; i < job->body_count; i++) {
        reach = fmaxf(reach, job->range + hypotf(job->x[i] - job->x[0], job->y[i] - job->y[0]));
    }
    job->ax = own->near[0], job->ay = own->near[1], job->bx = own->near[2], job->by = own->near[3];
    job->wall_count = 0;
    for (size_t i = 0; i < walls->count; i++) {
        const float ends[4] = {walls->ax[i], walls->ay[i], walls->bx[i], walls->by[i]};
        for (size_t k = 0; k < 4; k++) {
            own->near[k][job->wall_count] = ends[k];
        }
        job->wall_count +=
            (fabsf(ends[0] + ends[2] - 2 * job->x[0]) <= fabsf(ends[2] - ends[0]) + 2 * reach) &
            (fabsf(ends[1] + ends[3] - 2 * job->y[0]) <= fabsf(ends[3] - ends[1]) + 2 * reach);
    }
}

static void run_loop(void *state) {
    const loop *own = state;
    const all_worlds *all = own->all;
    fan_job job = own->job;
    for (size_t i = 0, first = 0; i < all->count; i++, first += all->walls + all->bodies) {
        job.ax = all->ax + first, job.ay = all->ay + first;
        job.bx = all->bx + first, job.by = all->by + first;
        job.x = job.ax + all->walls, job.y = job.ay + all->walls;
        job.facing_x = all->facing_x + i * all->bodies;
        job.facing_y = all->facing_y + i * all->bodies;
        job.distance = own->job.distance + i * all->bodies * all->beams;
        if (all->scene != NULL) {
            keep_near_walls(own, &job);
        }
        own->scan(&job);
    }
}

static size_t check_loop(void *state) {
    const loop *own = state;
    run_ours(own->all);
    run_loop(state);
    size_t differ = 0;
    for (size_t i = 0; i < own->all->count * own->all->bodies * own->all->beams; i++) {
        differ += !(fabsf(own->job.distance[i] - own->all->distance[i]) < 1e-3F * own->all->range);
    }
    return differ;
}

static void add_loop(cell *open, all_worlds *all, const char *name, void (*scan)(const fan_job *)) {
    const size_t rays = all->count * all->bodies * all->beams,
                 walls = all->walls + all->shared.count;
    float *x = scope_floats(&open->memory, all->beams + FAN_BLOCK),
          *y = scope_floats(&open->memory, all->beams + FAN_BLOCK);
    for (size_t i = 0; i < all->beams + FAN_BLOCK; i++) {
        const double share = all->cone < 360 ? (double)i / (double)(all->beams - 1) - 0.5
                                             : (double)i / (double)all->beams;
        x[i] = (float)cos(share * all->cone * atan(1) / 45);
        y[i] = (float)sin(share * all->cone * atan(1) / 45);
    }
    loop *own = scope_allocate(&open->memory, 1, sizeof *own);
    own->all = all;
    own->scan = scan;
    own->job = (fan_job){.wall_count = all->walls,
                         .body_count = all->bodies,
                         .beam_count = all->beams,
                         .radius = body_radius,
                         .range = all->range,
                         .beam_x = x,
                         .beam_y = y,
                         .terms = scope_floats(&open->memory, FAN_TERMS * walls),
                         .distance = scope_floats(&open->memory, rays + FAN_BLOCK)};
    for (size_t k = 0; k < 4; k++) {
        own->near[k] = scope_floats(&open->memory, walls);
    }
    comparison_add(
        &open->timing,
        &(candidate){
            .name = name, .items = rays, .state = own, .run = run_loop, .check = check_loop});
}

/* The bodies face anywhere. The caller places them, and the walls. */
static all_worlds *add_worlds(cell *open, all_worlds shape, world_random *random) {
    scope *memory = &open->memory;
    all_worlds *all = scope_allocate(memory, 1, sizeof *all);
    *all = shape;
    all->backend = open->chosen->backend;
    const size_t each = all->walls + all->bodies, bodies = all->count * all->bodies;
    float **ends[] = {&all->ax, &all->ay, &all->bx, &all->by};
    for (size_t k = 0; k < COUNT_OF(ends); k++) {
        *ends[k] = scope_floats(memory, all->count * each);
    }
    all->facing_x = scope_floats(memory, bodies), all->facing_y = scope_floats(memory, bodies);
    for (size_t i = 0; i < bodies; i++) {
        world_random_direction(random, 1, &all->facing_x[i], &all->facing_y[i]);
    }
    all->radius = scope_floats(memory, each), all->id = scope_wholes(memory, each);
    for (size_t i = 0; i < each; i++) {
        all->radius[i] = i < all->walls ? 0 : body_radius;
        all->id[i] = i < all->walls ? SEGCAST_NONE : (uint32_t)i;
    }
    all->distance = scope_floats(memory, bodies * all->beams);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = bodies * all->beams,
                                               .state = all,
                                               .run = run_ours,
                                               .check = check_ours,
                                               .exact = true});
    add_loop(open, all, "loop", fan_scan);
    add_loop(open, all, "tuned", fan_scan_tuned);
    return all;
}

/* A wall runs up to 2 along each axis. */
static void in_arenas(cell *open) {
    world_random random = {21};
    const all_worlds shape = {ARENAS,      ARENA_WALLS, ARENA_BODIES,
                              ARENA_BEAMS, 360,         .range = ARENA_SIDE};
    const all_worlds *all = add_worlds(open, shape, &random);
    for (size_t i = 0; i < all->count * (all->walls + all->bodies); i++) {
        const float most = i % (all->walls + all->bodies) < all->walls ? 2 : 0;
        all->ax[i] = world_random_between(&random, 0, ARENA_SIDE);
        all->ay[i] = world_random_between(&random, 0, ARENA_SIDE);
        all->bx[i] = all->ax[i] + most * world_random_between(&random, -1, 1);
        all->by[i] = all->ay[i] + most * world_random_between(&random, -1, 1);
    }
}

/* A race's cars are within 2 of one start point along each axis. */
static void in_races(const fixture *set, size_t beams) {
    world_random random = {22};
    const all_worlds shape = {RACES,
                              0,
                              CARS,
                              beams,
                              CAR_CONE,
                              CAR_RANGE,
                              own_scene(set->open, &set->walls),
                              .shared = set->walls};
    const all_worlds *all = add_worlds(set->open, shape, &random);
    const segcast_points starts = fixture_points(set, RACES, 0);
    for (size_t i = 0; i < all->count * all->bodies; i++) {
        all->ax[i] = all->bx[i] = starts.x[i / CARS] + world_random_between(&random, -2, 2);
        all->ay[i] = all->by[i] = starts.y[i / CARS] + world_random_between(&random, -2, 2);
    }
}

void run_worlds(result_table *results) {
    cell *open = cell_open(results, "arenas", "32-beams");
    if (open != NULL) {
        in_arenas(open);
        cell_close(open);
    }
    fixture_one(results, recipe_map(results->chosen, FLOOR_PLAN), "races", in_races, CAR_BEAMS);
}
