/* Lidar scans, beside casting the very same rays. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/cliffs.h"
#include "cases/population.h"

#include <math.h>

enum { POSES = 1024, LIDAR_BEAMS = 1080, LIDAR_CONE = 270, TOWN_RANGE = 30 };

typedef struct scan_query {
    segcast_agents poses;
    segcast_beams beams;
    segcast_scans scans;
    own_cast *rays; /* which has the scene and the options */
    float range;
} scan_query;

static void run_scan(void *state) {
    const scan_query *query = state;
    require(segcast_scan(query->rays->scene, &query->poses, &query->beams, &query->scans,
                         &query->rays->options));
}

static size_t check_scan(void *state) {
    const scan_query *query = state;
    const segcast_hits *hits = &query->scans.hits, *expected = &query->rays->hits;
    run_scan(state);
    own_cast_run(query->rays);
    size_t differ = 0;
    for (size_t i = 0; i < query->rays->rays.count; i++) {
        differ += hits->t[i] != expected->t[i] || hits->segment[i] != expected->segment[i];
    }
    return differ;
}

static segcast_rays rays_of(scope *memory, const segcast_scene *scene, const scan_query *query) {
    const segcast_agents *poses = &query->poses;
    size_t count = poses->count * query->beams.count;
    const segcast_scans ends = {.end_x = scope_floats(memory, count),
                                .end_y = scope_floats(memory, count)};
    require(segcast_scan(scene, poses, &query->beams, &ends, NULL));
    float *x = scope_floats(memory, count), *y = scope_floats(memory, count);
    uint32_t *ignore = poses->id != NULL ? scope_wholes(memory, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        size_t pose = i / query->beams.count;
        x[i] = poses->x[pose];
        y[i] = poses->y[pose];
        if (ignore != NULL) {
            ignore[i] = poses->id[pose];
        }
    }
    return (segcast_rays){
        .count = count, .x = x, .y = y, .end_x = ends.end_x, .end_y = ends.end_y, .ignore = ignore};
}

/* In the town the scanners are bodies, and see the others and the doors. */
static void measure(const fixture *set, size_t beams) {
    static const float cone = LIDAR_CONE;
    cell *open = set->open;
    segcast_scene *scene = own_scene(open, &set->walls);
    scan_query *query = scope_allocate(&open->memory, 1, sizeof *query);
    *query = (scan_query){
        .poses = fixture_agents(set, POSES, 15), .beams.count = beams, .range = set->place->length};
    peer_world same = {.walls = set->walls};
    if (set->is_town) {
        const population crowd = population_make(set);
        require(segcast_scene_set_moving(scene, &crowd.moving, NULL));
        query->poses = crowd.bodies;
        query->range = TOWN_RANGE;
        same = crowd.same;
    }
    query->poses.count = POSES;
    query->poses.range = &query->range;
    query->poses.fov = &cone;
    query->poses.stride.range = query->poses.stride.fov = SEGCAST_CONSTANT;

    const segcast_rays rays = rays_of(&open->memory, scene, query);
    query->rays = own_cast_make(open, scene, &rays, ASK_CLOSEST);
    query->scans.hits = own_cast_twin(open, query->rays)->hits;
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = rays.count,
                                               .state = query,
                                               .run = run_scan,
                                               .check = check_scan,
                                               .exact = true});
    own_add(open, "batch", query->rays);
    peer_cast_add(open, "embree", &same, query->rays);
}

void run_scans(result_table *results) {
    recipe_list levels;
    recipe_list_maps_and_town(results->chosen, &levels);
    for (size_t i = 0; i < levels.count; i++) {
        fixture_one(results, levels.item[i], "scan", measure, results->work->parameter);
    }
}

/* A lidar at each of the poses, among some walls. The check is against casting its rays. */
static void add_lidar(const fixture *set, const char *name, const segcast_segments *walls,
                      segcast_beams beams) {
    static const float cone = LIDAR_CONE;
    cell *open = set->open;
    const segcast_scene *scene = own_scene(open, walls);
    scan_query *query = scope_allocate(&open->memory, 1, sizeof *query);
    *query = (scan_query){
        .poses = fixture_agents(set, POSES / 4, 15), .beams = beams, .range = set->place->length};
    query->poses.range = &query->range;
    query->poses.fov = &cone;
    query->poses.stride.range = query->poses.stride.fov = SEGCAST_CONSTANT;
    const segcast_rays rays = rays_of(&open->memory, scene, query);
    query->rays = own_cast_make(open, scene, &rays, ASK_CLOSEST);
    query->scans.hits = own_cast_twin(open, query->rays)->hits;
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = 1,
                                               .repeats = query->poses.count,
                                               .state = query,
                                               .run = run_scan,
                                               .check = check_scan,
                                               .exact = true});
}

/* One wall in so many gets another across it, half as long and a little aslant. */
static void among_crossing_walls(const fixture *set, size_t every) {
    const segcast_segments *plain = &set->walls;
    const size_t count = plain->count + plain->count / every;
    const float *given[4] = {plain->ax, plain->ay, plain->bx, plain->by};
    float *ends[4];
    for (size_t k = 0; k < 4; k++) {
        ends[k] = scope_floats(&set->open->memory, count);
        for (size_t i = 0; i < plain->count; i++) {
            ends[k][i] = given[k][i];
        }
    }
    for (size_t i = plain->count, wall = 0; i < count; i++, wall += every) {
        const float dx = plain->bx[wall] - plain->ax[wall], dy = plain->by[wall] - plain->ay[wall];
        ends[0][i] = plain->ax[wall] + 0.55F * dx - 0.25F * dy;
        ends[1][i] = plain->ay[wall] + 0.55F * dy + 0.25F * dx;
        ends[2][i] = plain->ax[wall] + 0.43F * dx + 0.25F * dy;
        ends[3][i] = plain->ay[wall] + 0.43F * dy - 0.25F * dx;
    }
    const segcast_segments crossing = {count, .ax = ends[0], .ay = ends[1], .bx = ends[2],
                                       .by = ends[3]};
    add_lidar(set, "segcast", &crossing, (segcast_beams){.count = LIDAR_BEAMS});
    add_lidar(set, "ordinary", plain, (segcast_beams){.count = LIDAR_BEAMS});
}

static void from_a_table(const fixture *set, size_t count) {
    float *x = scope_floats(&set->open->memory, count),
          *y = scope_floats(&set->open->memory, count);
    for (size_t i = 0; i < count; i++) {
        const double angle = ((double)i / (double)(count - 1) - 0.5) * LIDAR_CONE * atan(1) / 45;
        x[i] = (float)cos(angle);
        y[i] = (float)sin(angle);
    }
    add_lidar(set, "segcast", &set->walls, (segcast_beams){.count = count, .dx = x, .dy = y});
    add_lidar(set, "ordinary", &set->walls, (segcast_beams){.count = count});
}

void cliffs_of_scans(result_table *results) {
    fixture_each_map(results, "scan-crossing", among_crossing_walls, 50);
    fixture_one(results, recipe_town(), "scan-table", from_a_table, LIDAR_BEAMS);
}
