/* Absorption in the town with clouds, beside listing all contacts and summing them. */
#include "cases/cases.h"
#include "cases/fixture.h"

#include <math.h>

enum { CLOUDS = 200, SMOKE = 8 };

typedef struct absorber {
    const segcast_scene *scene;
    segcast_segments clouds;
    uint32_t first_cloud;
    segcast_rays rays;
    segcast_query_options options;
    segcast_contacts contacts;
    float *sums, *listed_sums;
} absorber;

static void absorb(void *state) {
    const absorber *job = state;
    require(segcast_absorption(job->scene, &job->rays, job->sums, &job->options));
}

static float in_cloud(const absorber *job, size_t ray, size_t cloud) {
    const segcast_rays *rays = &job->rays;
    const float dx = rays->end_x[ray] - rays->x[ray], dy = rays->end_y[ray] - rays->y[ray];
    const float x = job->clouds.ax[cloud] - rays->x[ray], y = job->clouds.ay[cloud] - rays->y[ray];
    const float length = sqrtf(dx * dx + dy * dy), inverse = 1 / (length + 1e-30F);
    const float along = (x * dx + y * dy) * inverse, across = (x * dy - y * dx) * inverse;
    const float room = job->clouds.radius[cloud] * job->clouds.radius[cloud] - across * across;
    const float half = sqrtf(room > 0 ? room : 0);
    const float from = along > half ? along - half : 0,
                until = along + half < length ? along + half : length;
    return job->clouds.density[cloud] * (until - from);
}

/* Walls that are met at one t are taken as a joint. */
static void list_and_sum(void *state) {
    const absorber *job = state;
    const segcast_contacts *list = &job->contacts;
    size_t count = 0;
    require(segcast_all(job->scene, &job->rays, list, &count, &job->options));
    for (size_t ray = 0; ray < job->rays.count; ray++) {
        float sum = 0, last = -1;
        for (size_t i = list->offsets[ray]; i < list->offsets[ray + 1]; i++) {
            const uint32_t segment = list->hits.segment[i];
            if (segment >= job->first_cloud) {
                sum += in_cloud(job, ray, segment - job->first_cloud);
            } else {
                sum += (float)(list->hits.t[i] != last);
                last = list->hits.t[i];
            }
        }
        job->listed_sums[ray] = sum;
    }
}

static size_t check(void *state) {
    const absorber *job = state;
    absorb(state);
    list_and_sum(state);
    size_t differ = 0;
    for (size_t ray = 0; ray < job->rays.count; ray++) {
        differ += fabsf(job->sums[ray] - job->listed_sums[ray]) > 0.01F;
    }
    return differ;
}

static segcast_segments make_clouds(const fixture *set) {
    static const uint32_t layers = SMOKE;
    const segcast_points centres = fixture_points(set, CLOUDS, 1);
    float *radius = scope_floats(&set->open->memory, CLOUDS),
          *density = scope_floats(&set->open->memory, CLOUDS);
    world_random random = {5};
    for (size_t i = 0; i < CLOUDS; i++) {
        radius[i] = world_random_between(&random, 2, 6);
        density[i] = world_random_between(&random, 0.1F, 1);
    }
    segcast_segments clouds = own_circles(CLOUDS, centres.x, centres.y, radius);
    clouds.stride.radius = 0;
    clouds.density = density;
    clouds.layers = &layers;
    clouds.stride.layers = SEGCAST_CONSTANT;
    return clouds;
}

static void measure(const fixture *set, size_t mask) {
    scope *memory = &set->open->memory;
    segcast_segments walls = set->walls;
    walls.layers = io_segments(&set->place->level.walls).layers;
    segcast_scene *scene = own_scene(set->open, &walls);
    absorber *job = scope_allocate(memory, 1, sizeof *job);
    *job = (absorber){.scene = scene,
                      .clouds = make_clouds(set),
                      .first_cloud = (uint32_t)walls.count,
                      .rays = fixture_rays(set, WORLD_SIGHT, STANDARD_RAYS),
                      .options.backend = set->open->chosen->backend,
                      .sums = scope_floats(memory, STANDARD_RAYS),
                      .listed_sums = scope_floats(memory, STANDARD_RAYS)};
    require(segcast_scene_set_moving(scene, &job->clouds, NULL));
    job->rays.mask = scope_sequence(memory, mask, 1);
    job->rays.stride.mask = SEGCAST_CONSTANT;
    size_t count = 0;
    require_count(segcast_all(scene, &job->rays, &job->contacts, &count, &job->options));
    job->contacts = (segcast_contacts){
        .capacity = count,
        .offsets = scope_allocate(memory, STANDARD_RAYS + 1, sizeof(size_t)),
        .hits = {.t = scope_floats(memory, count), .segment = scope_wholes(memory, count)}};
    cell_record(set->open, "contacts", (double)count);
    candidate ours = {.name = "segcast", .items = STANDARD_RAYS, .state = job, .run = absorb};
    comparison_add(&set->open->timing, &ours);
    ours.name = "all", ours.run = list_and_sum, ours.check = check;
    comparison_add(&set->open->timing, &ours);
}

void run_absorption(result_table *results) {
    fixture_one(results, recipe_town(), "smoke", measure, SMOKE);
    fixture_one(results, recipe_town(), "smoke-walls", measure, SMOKE | TOWN_SOLID);
}
