#include "cases/cliffs.h"
#include "cases/pairs.h"

#include <math.h>

enum { OPEN_CROWD = 20000, CHECKED_OBSERVERS = 64, ANY_RANGE = 12 };

typedef struct nearest_query {
    const segcast_scene *scene;
    segcast_agents crowd;
    segcast_query_options options;
    uint32_t *nearest;
} nearest_query;

static void run_nearest(void *state) {
    const nearest_query *query = state;
    require(
        segcast_sight_nearest(query->scene, &query->crowd, NULL, query->nearest, &query->options));
}

static double distance(const segcast_agents *crowd, size_t i, size_t j) {
    return hypot((double)crowd->x[i] - crowd->x[j], (double)crowd->y[i] - crowd->y[j]);
}

/* With no walls, nobody may be nearer than the answer. */
static size_t check_nearest(void *state) {
    const nearest_query *query = state;
    const segcast_agents *crowd = &query->crowd;
    run_nearest(state);
    size_t differ = 0;
    for (size_t i = 0; i < CHECKED_OBSERVERS; i++) {
        double found =
            query->nearest[i] < crowd->count ? distance(crowd, i, query->nearest[i]) : HUGE_VAL;
        for (size_t j = 0; j < crowd->count; j++) {
            differ += j != i && distance(crowd, i, j) < found;
        }
    }
    return differ;
}

static void add_nearest(const fixture *set, const char *name, float range) {
    nearest_query *query = scope_allocate(&set->open->memory, 1, sizeof *query);
    query->scene = own_scene(set->open, &(segcast_segments){0});
    query->crowd = fixture_crowd(set, OPEN_CROWD, range);
    query->options = (segcast_query_options){.backend = set->open->chosen->backend};
    query->nearest = scope_wholes(&set->open->memory, OPEN_CROWD);
    comparison_add(&set->open->timing, &(candidate){.name = name,
                                                    .items = 1,
                                                    .repeats = OPEN_CROWD,
                                                    .state = query,
                                                    .run = run_nearest,
                                                    .check = check_nearest,
                                                    .exact = true});
}

/* segcast_sight_nearest with no range and no walls, beside a range that gives the same answers. */
static void nearest_in_the_open(const fixture *set, size_t range) {
    add_nearest(set, "segcast", INFINITY);
    add_nearest(set, "ordinary", (float)range);
}

static void run_any(void *state) {
    const own_matrix *query = state;
    require(segcast_sight_any(query->scene, &query->observers, &query->targets, query->bits,
                              &query->options));
}

static size_t check_any(void *state) {
    const own_matrix *query = state;
    run_any(state);
    own_matrix_run(query->expected);
    size_t differ = 0;
    for (size_t i = 0; i < query->row_words; i++) {
        differ += query->bits[i] != query->expected->bits[i];
    }
    return differ;
}

/* segcast_sight_any from one observer to the centres of a grid, beside casts to those in range. */
static void any_from_one(const fixture *set, size_t side) {
    cell *open = set->open;
    float *x = scope_floats(&open->memory, side * side),
          *y = scope_floats(&open->memory, side * side);
    for (size_t i = 0; i < side * side; i++) {
        size_t row = i / side;
        x[i] = (float)(i % side) + 0.5F;
        y[i] = (float)row + 0.5F;
    }
    const segcast_agents cells = {.count = side * side, .x = x, .y = y};
    const segcast_agents eye = fixture_crowd(set, 1, ANY_RANGE);
    own_matrix *matrix = own_matrix_make(open, own_scene(open, &set->walls), &eye, &cells);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = 1,
                                               .state = own_matrix_twin(open, matrix),
                                               .run = run_any,
                                               .check = check_any,
                                               .exact = true});
    own_add(open, "ordinary", pairs_as_rays(open, matrix));
    comparison_last(&open->timing)->items = 1;
}

/* Some rows of the matrix, against asking about each of their pairs. */
static size_t check_rows(void *state) {
    const own_matrix *matrix = state;
    own_matrix_run(state);
    size_t differ = 0;
    for (uint32_t observer = 0; observer < CHECKED_OBSERVERS; observer++) {
        for (uint32_t target = 0; target < matrix->targets.count; target += 7) {
            const segcast_pairs pair = {.count = 1, .observer = &observer, .target = &target};
            uint8_t visible = 0;
            require(segcast_sight_pairs(matrix->scene, &matrix->observers, NULL, &pair, &visible,
                                        &matrix->options));
            differ += own_matrix_sees(matrix, observer, target) != (visible != 0);
        }
    }
    return differ;
}

static void add_crowd(cell *open, const char *name, const segcast_scene *scene,
                      const segcast_agents *crowd) {
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = 1,
                                               .repeats = crowd->count,
                                               .state = own_matrix_make(open, scene, crowd, NULL),
                                               .run = own_matrix_run,
                                               .check = check_rows,
                                               .exact = true});
}

/* A crowd in which every other agent sees through glass, beside one in which all do. */
static void two_masks(const fixture *set, size_t count) {
    const segcast_segments walls = io_segments(&set->place->level.walls);
    const segcast_scene *scene = own_scene(set->open, &walls);
    uint32_t *masks = scope_wholes(&set->open->memory, count);
    for (size_t i = 0; i < count; i++) {
        masks[i] = i % 2 == 0 ? TOWN_OPAQUE : TOWN_SOLID;
    }
    segcast_agents crowd = fixture_crowd(set, count, INFINITY);
    crowd.mask = masks;
    add_crowd(set->open, "segcast", scene, &crowd);
    crowd.stride.mask = SEGCAST_CONSTANT;
    add_crowd(set->open, "ordinary", scene, &crowd);
}

/* A crowd whose ids are also those of walls, beside one whose ids are its own. */
static void shared_ids(const fixture *set, size_t count) {
    segcast_segments walls = set->walls;
    walls.id = scope_sequence(&set->open->memory, 0, walls.count);
    const segcast_scene *scene = own_scene(set->open, &walls);
    segcast_agents crowd = fixture_crowd(set, count, INFINITY);
    crowd.id = scope_sequence(&set->open->memory, 0, count);
    add_crowd(set->open, "segcast", scene, &crowd);
    crowd.id = scope_sequence(&set->open->memory, set->walls.count, count);
    add_crowd(set->open, "ordinary", scene, &crowd);
}

typedef struct crowd_query {
    const segcast_scene *scene;
    segcast_agents observers[2], targets[2]; /* one call, or two */
    size_t calls;
    segcast_sightings lists; /* its `target` serves for every kind of result */
    segcast_query_options options;
} crowd_query;

static void run_crowd_lists(void *state) {
    const crowd_query *query = state;
    for (size_t i = 0, count = 0; i < query->calls; i++) {
        require(segcast_sight_lists(query->scene, &query->observers[i],
                                    query->targets[i].x ? &query->targets[i] : NULL, &query->lists,
                                    &count, &query->options));
    }
}

static void run_crowd_any(void *state) {
    const crowd_query *query = state;
    require(segcast_sight_any(query->scene, query->observers, NULL, (void *)query->lists.target,
                              &query->options));
}

static void run_crowd_nearest(void *state) {
    const crowd_query *query = state;
    require(segcast_sight_nearest(query->scene, query->observers, NULL, query->lists.target,
                                  &query->options));
}

/* Times are for each agent. */
static crowd_query *add_query(cell *open, const char *name, const segcast_scene *scene,
                              const segcast_agents *crowd, void (*run)(void *)) {
    crowd_query *query = scope_allocate(&open->memory, 1, sizeof *query);
    *query = (crowd_query){scene,
                           {*crowd},
                           .calls = 1,
                           .options.backend = open->chosen->backend,
                           .lists.offsets =
                               scope_allocate(&open->memory, crowd->count + 1, sizeof(size_t))};
    size_t needed = 0;
    require_count(segcast_sight_lists(scene, crowd, NULL, &query->lists, &needed, &query->options));
    query->lists.capacity = needed + crowd->count;
    query->lists.target = scope_wholes(&open->memory, query->lists.capacity);
    comparison_add(
        &open->timing,
        &(candidate){
            .name = name, .items = 1, .repeats = crowd->count, .state = query, .run = run});
    return query;
}

/* Each square of side 4 has a crate of side 2, and an agent anywhere. */
static void add_crates(cell *open, const char *name, size_t side, void (*run)(void *)) {
    const size_t count = side * side;
    float *ends[4], *x = scope_floats(&open->memory, count),
                    *y = scope_floats(&open->memory, count);
    for (size_t k = 0; k < 4; k++) {
        ends[k] = scope_floats(&open->memory, 4 * count);
    }
    world_random random = {5};
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / side;
        x[i] = (float)(i % side * 4), y[i] = (float)(row * 4);
        const float low_x = x[i] + world_random_between(&random, 0, 2),
                    low_y = y[i] + world_random_between(&random, 0, 2);
        for (size_t k = 0; k < 4; k++) {
            ends[0][4 * i + k] = ends[2][4 * i + (k + 3) % 4] =
                low_x + (k == 1 || k == 2 ? 2.0F : 0);
            ends[1][4 * i + k] = ends[3][4 * i + (k + 3) % 4] = low_y + (k >= 2 ? 2.0F : 0);
        }
        x[i] += world_random_between(&random, 0, 4);
        y[i] += world_random_between(&random, 0, 4);
    }
    const segcast_segments crates = {4 * count, ends[0], ends[1], ends[2], .by = ends[3]};
    add_query(open, name, own_scene_in(&open->memory, &crates, SEGCAST_MESH_ON),
              &(segcast_agents){count, x, .y = y}, run);
}

/* 50,000 agents with no range among crates, beside 5,000 at the same density. */
static void ten_times_the_crates(const fixture *set, size_t is_any) {
    add_crates(set->open, "segcast", 224, is_any ? run_crowd_any : run_crowd_lists);
    add_crates(set->open, "ordinary", 71, is_any ? run_crowd_any : run_crowd_lists);
}

/* segcast_sight_nearest when no enemy exists, beside a tenth of the agents. */
static void no_enemy(const fixture *set, size_t count) {
    static const uint32_t own = 1, enemy = 2;
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    segcast_agents crowd = fixture_crowd(set, count, INFINITY);
    crowd.target_layers = &own, crowd.target_mask = &enemy;
    crowd.stride.target_layers = crowd.stride.target_mask = SEGCAST_CONSTANT;
    add_query(set->open, "segcast", scene, &crowd, run_crowd_nearest);
    crowd.count /= 10;
    add_query(set->open, "ordinary", scene, &crowd, run_crowd_nearest);
}

/* Two armies, each in its half of the level, told apart by masks; beside a call for each. */
static void armies_apart(const fixture *set, size_t count) {
    scope *memory = &set->open->memory;
    segcast_agents crowd = fixture_crowd(set, count, 2 * ANY_RANGE);
    float *x = scope_floats(memory, count), *y = scope_floats(memory, count);
    uint32_t *team = scope_wholes(memory, count), *enemy = scope_wholes(memory, count);
    size_t west = 0, east = count;
    for (size_t i = 0; i < count; i++) {
        const bool is_west = crowd.x[i] < set->place->bounds.high_x / 2;
        const size_t at = is_west ? west++ : --east;
        x[at] = crowd.x[i], y[at] = crowd.y[i], team[at] = is_west ? 1 : 2,
        enemy[at] = is_west ? 2 : 1;
    }
    segcast_agents halves[2] = {crowd, crowd};
    halves[0].count = west, halves[0].x = x, halves[0].y = y;
    halves[1].count = count - west, halves[1].x = x + west, halves[1].y = y + west;
    crowd.x = x, crowd.y = y, crowd.target_layers = team, crowd.target_mask = enemy;
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    add_query(set->open, "segcast", scene, &crowd, run_crowd_lists);
    crowd_query *by_hand = add_query(set->open, "ordinary", scene, &crowd, run_crowd_lists);
    for (size_t i = 0; i < 2; i++) {
        by_hand->observers[i] = by_hand->targets[1 - i] = halves[i];
    }
    by_hand->calls = 2;
}

void cliffs_of_sight(result_table *results) {
    fixture_one(results, recipe_blank("open", OPEN_CROWD), "sight-nearest", nearest_in_the_open,
                40);
    fixture_one(results, recipe_town(), "sight-any", any_from_one, TOWN_WINDOW);
    fixture_one(results, recipe_town(), "sight-masks", two_masks, CROWD_SIZE);
    fixture_one(results, recipe_town(), "sight-ids", shared_ids, CROWD_SIZE);
    fixture_one(results, recipe_blank("crates", 1), "sight-large-lists", ten_times_the_crates, 0);
    fixture_one(results, recipe_blank("crates", 1), "sight-large-any", ten_times_the_crates, 1);
    fixture_one(results, recipe_town(), "sight-no-enemy", no_enemy, OPEN_CROWD);
    fixture_one(results, recipe_town(), "sight-armies", armies_apart, OPEN_CROWD);
}
