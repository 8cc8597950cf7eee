/* Who sees whom: one sight matrix, against a cast for each pair that is in range and cone. Those
 * pairs are listed beforehand, with the agents sorted along a Hilbert curve, so the candidates
 * that cast them get coherent rays and are not timed for finding them. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"
#include "cases/hilbert.h"

enum { CROWD_SIZE = 4096, TEAM_SIZE = 2500 };

typedef struct sight_query {
    const segcast_scene *scene;
    segcast_agents observers, targets;
    bool is_mutual; /* one crowd whose sight is symmetric: a pair is cast once */
    segcast_query_options options;
    size_t row_words;
    uint64_t *seen, *in_view; /* with the scene, and with an empty one */
    const uint32_t *observer_order, *target_order;
    own_cast *pairs;
} sight_query;

static void look(const sight_query *sight, const segcast_scene *scene, uint64_t *bits) {
    require(segcast_sight_matrix(scene, &sight->observers,
                                 sight->is_mutual ? NULL : &sight->targets, bits, &sight->options));
}

static void run_matrix(void *state) {
    const sight_query *sight = state;
    look(sight, sight->scene, sight->seen);
}

static bool has_bit(const sight_query *sight, const uint64_t *bits, size_t observer,
                    size_t target) {
    return (bits[observer * sight->row_words + target / 64] >> (target % 64) & 1) != 0;
}

/* Here and below, i and j are places along the curve. */
static bool is_cast(const sight_query *sight, size_t i, size_t j) {
    return (!sight->is_mutual || i < j) &&
           has_bit(sight, sight->in_view, sight->observer_order[i], sight->target_order[j]);
}

/* Every bit of the matrix against the casts. */
static size_t check_matrix(void *state) {
    const sight_query *sight = state;
    run_matrix(state);
    own_cast_run(sight->pairs);
    size_t differ = 0, pair = 0;
    for (size_t i = 0; i < sight->observers.count; i++) {
        for (size_t j = 0; j < sight->targets.count; j++) {
            size_t observer = sight->observer_order[i], target = sight->target_order[j];
            bool is_mirror = sight->is_mutual && j < i;
            bool expected = is_mirror ? has_bit(sight, sight->seen, target, observer)
                                      : is_cast(sight, i, j) && sight->pairs->blocked[pair++] == 0;
            differ += has_bit(sight, sight->seen, observer, target) != expected;
        }
    }
    return differ;
}

static size_t count_pairs(const sight_query *sight) {
    size_t count = 0;
    for (size_t i = 0; i < sight->observers.count; i++) {
        for (size_t j = 0; j < sight->targets.count; j++) {
            count += is_cast(sight, i, j);
        }
    }
    return count;
}

static segcast_rays list_pairs(cell *open, const sight_query *sight) {
    const segcast_agents *from = &sight->observers, *to = &sight->targets;
    size_t count = count_pairs(sight), pair = 0;
    float *x = scope_floats(&open->memory, count), *end_x = scope_floats(&open->memory, count);
    float *y = scope_floats(&open->memory, count), *end_y = scope_floats(&open->memory, count);
    uint32_t *ids = from->id != NULL ? scope_allocate(&open->memory, 2 * count, sizeof *ids) : NULL;
    for (size_t i = 0; i < from->count; i++) {
        for (size_t j = 0; j < to->count; j++) {
            if (!is_cast(sight, i, j)) {
                continue;
            }
            size_t observer = sight->observer_order[i], target = sight->target_order[j];
            x[pair] = from->x[observer];
            y[pair] = from->y[observer];
            end_x[pair] = to->x[target];
            end_y[pair] = to->y[target];
            if (ids != NULL) {
                ids[pair] = from->id[observer];
                ids[count + pair] = to->id[target];
            }
            pair++;
        }
    }
    return (segcast_rays){.count = count,
                          .x = x,
                          .y = y,
                          .end_x = end_x,
                          .end_y = end_y,
                          .ignore = ids,
                          .ignore2 = ids != NULL ? ids + count : NULL};
}

/* The query comes with its scene and its agents. Closes the cell. */
static void compare_sight_query(cell *open, sight_query *sight, const char *peers,
                                const peer_world *same) {
    size_t observers = sight->observers.count, targets = sight->targets.count;
    size_t scratch = segcast_sight_scratch_size(observers, sight->is_mutual ? 0 : targets, 0);
    sight->options = (segcast_query_options){.backend = open->chosen->backend,
                                             .scratch = scope_allocate(&open->memory, scratch, 1),
                                             .scratch_size = scratch};
    sight->row_words = (targets + 63) / 64;
    sight->seen = scope_allocate(&open->memory, observers * sight->row_words, sizeof(uint64_t));
    sight->in_view = scope_allocate(&open->memory, observers * sight->row_words, sizeof(uint64_t));
    look(sight, own_scene(open, &(segcast_segments){0}), sight->in_view);
    sight->observer_order = hilbert_order(&open->memory, &sight->observers);
    sight->target_order = hilbert_order(&open->memory, &sight->targets);
    const segcast_rays rays = list_pairs(open, sight);
    sight->pairs = own_cast_make(open, sight->scene, &rays, ASK_BLOCKED);

    cell_record(open, "pairs", (double)rays.count);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = rays.count,
                                               .state = sight,
                                               .run = run_matrix,
                                               .check = check_matrix,
                                               .exact = true});
    if (rays.count > 0) {
        own_add(open, "batch", sight->pairs);
        peer_cast_add(open, peers, same, sight->pairs);
    }
    cell_close(open);
}

static void measure_crowd(const fixture *set) {
    const segcast_agents all = fixture_agents(set, CROWD_SIZE, 6);
    bool has_range = set->open->results->work->parameter != 0;
    const segcast_agents crowd = {
        .count = all.count, .x = all.x, .y = all.y, .range = has_range ? all.range : NULL};
    sight_query sight = {.scene = own_scene(set->open, &set->walls),
                         .observers = crowd,
                         .targets = crowd,
                         .is_mutual = true};
    compare_sight_query(set->open, &sight, "embree", &(peer_world){.walls = set->walls});
}

static void measure_teams(const fixture *set) {
    const segcast_agents all = fixture_agents(set, 2 * (size_t)TEAM_SIZE, 7);
    const peer_world same = {.walls = set->walls,
                             .body_count = all.count,
                             .body_x = all.x,
                             .body_y = all.y,
                             .body_radius = set->place->length / 512};
    segcast_scene *scene = own_scene(set->open, &set->walls);
    const segcast_segments bodies = own_circles(all.count, all.x, all.y, &same.body_radius);
    require(segcast_scene_set_moving(scene, &bodies, NULL));
    uint32_t *id = scope_allocate(&set->open->memory, all.count, sizeof *id);
    for (size_t i = 0; i < all.count; i++) {
        id[i] = (uint32_t)(set->walls.count + i);
    }

    sight_query sight = {.scene = scene, .observers = all};
    sight.observers.count = TEAM_SIZE;
    sight.observers.id = id;
    sight.targets = (segcast_agents){
        .count = TEAM_SIZE, .x = all.x + TEAM_SIZE, .y = all.y + TEAM_SIZE, .id = id + TEAM_SIZE};
    compare_sight_query(set->open, &sight, "embree box2d chipmunk", &same);
}

static void on_each_map(result_table *results, void (*measure)(const fixture *set)) {
    recipe_list levels;
    recipe_list_maps(results->chosen, &levels);
    for (size_t i = 0; i < levels.count; i++) {
        fixture set;
        if (fixture_open(&set, results, &levels.item[i], "sight")) {
            measure(&set);
        }
    }
}

void run_crowd(result_table *results) {
    on_each_map(results, measure_crowd);
}

void run_teams(result_table *results) {
    on_each_map(results, measure_teams);
}
