/* What is solid at points, and the way out of it, beside the nearest wall of the same points. */
#include "cases/cases.h"
#include "cases/fixture.h"

enum { POINTS = 3000 };

typedef enum solid_load { ANYWHERE, CLEAR, BURIED, LOAD_KINDS } solid_load;

typedef struct solid_query {
    const segcast_scene *scene;
    segcast_probes probes;
    segcast_query_options options;
    uint8_t *inside;
    float *x, *y;
} solid_query;

static void run_inside(void *state) {
    const solid_query *query = state;
    require(segcast_inside(query->scene, &query->probes, query->inside, &query->options));
}

static void run_free(void *state) {
    const solid_query *query = state;
    require(
        segcast_nearest_free(query->scene, &query->probes, query->x, query->y, &query->options));
}

static void run_nearest(void *state) {
    const solid_query *query = state;
    segcast_probes unlimited = query->probes;
    unlimited.radius = NULL;
    require(segcast_nearest(query->scene, &unlimited, &(segcast_neighbors){.distance = query->x},
                            &query->options));
}

/* Draws points among the walls, and keeps those of the load. */
static void choose_points(const fixture *set, solid_query *query, solid_load kind) {
    const segcast_segments *walls = &set->walls;
    float low[2] = {walls->ax[0], walls->ay[0]}, high[2] = {low[0], low[1]};
    for (size_t i = 0; i < 2 * walls->count; i++) {
        const float value = (i % 2 ? walls->ay : walls->ax)[i / 2];
        low[i % 2] = value < low[i % 2] ? value : low[i % 2];
        high[i % 2] = value > high[i % 2] ? value : high[i % 2];
    }
    float *x = scope_floats(&set->open->memory, POINTS),
          *y = scope_floats(&set->open->memory, POINTS);
    world_random random = {20};
    query->probes.count = 1;
    for (size_t kept = 0; kept < POINTS;) {
        x[kept] = world_random_between(&random, low[0], high[0]);
        y[kept] = world_random_between(&random, low[1], high[1]);
        query->probes.x = x + kept, query->probes.y = y + kept;
        run_inside(query);
        run_free(query);
        const bool stays = query->x[0] == x[kept] && query->y[0] == y[kept];
        kept += kind == ANYWHERE || (kind == CLEAR ? stays : query->inside[0] != 0);
    }
    query->probes.count = POINTS, query->probes.x = x, query->probes.y = y;
}

static void measure(const fixture *set, size_t kind) {
    static const float radius = 0.35F;
    cell *open = set->open;
    const segcast_segments faces = io_segments(&set->place->level.walls);
    solid_query *query = scope_allocate(&open->memory, 1, sizeof *query);
    *query = (solid_query){own_scene(open, &faces),
                           {.radius = &radius, .stride.radius = SEGCAST_CONSTANT},
                           {.backend = open->chosen->backend},
                           scope_allocate(&open->memory, POINTS, 1),
                           scope_floats(&open->memory, POINTS),
                           scope_floats(&open->memory, POINTS)};
    choose_points(set, query, (solid_load)kind);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = POINTS,
                                               .state = query,
                                               .run = kind == ANYWHERE ? run_inside : run_free});
    comparison_add(
        &open->timing,
        &(candidate){.name = "nearest", .items = POINTS, .state = query, .run = run_nearest});
}

void run_solids(result_table *results) {
    static const char *const names[LOAD_KINDS] = {"inside", "free-clear", "free-buried"};
    for (size_t kind = 0; kind < LOAD_KINDS; kind++) {
        fixture_one(results, recipe_town(), names[kind], measure, kind);
        fixture_one(results, recipe_map(results->chosen, CITY_GRID), names[kind], measure, kind);
    }
}
