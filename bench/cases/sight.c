/* Who sees whom: one sight matrix, against a cast for each pair that is in range and cone. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"
#include "cases/pairs.h"
#include "cases/teams.h"

#include <math.h>
#include <stdio.h>

enum { FEWEST_AGENTS = 16 };

/* Returns the pairs' rays, or NULL if there are none. */
static own_cast *against_own_batch(cell *open, own_matrix *matrix) {
    own_cast *pairs = pairs_add_matrix(open, matrix);
    cell_record(open, "pairs", (double)pairs->rays.count);
    if (pairs->rays.count == 0) {
        return NULL;
    }
    own_add(open, "batch", pairs);
    return pairs;
}

static void against_all(cell *open, own_matrix *matrix, const char *peers, const peer_world *same) {
    own_cast *pairs = against_own_batch(open, matrix);
    if (pairs != NULL) {
        peer_cast_add(open, peers, same, pairs);
    }
    if (own_times_sse2(open)) {
        own_matrix *narrow = own_matrix_twin(open, matrix);
        narrow->options.backend = SEGCAST_BACKEND_SSE2;
        own_matrix_add(open, "sse2", narrow);
    }
}

static own_matrix *crowd_of(const fixture *set, size_t count, float range) {
    const segcast_agents crowd = fixture_crowd(set, count, range);
    return own_matrix_make(set->open, own_scene(set->open, &set->walls), &crowd, NULL);
}

static float range_of(const fixture *set, bool is_limited) {
    return is_limited ? set->place->length / 2 : INFINITY;
}

static void measure_crowd(const fixture *set, size_t has_range) {
    own_matrix *plain = crowd_of(set, CROWD_SIZE, range_of(set, has_range != 0));
    against_all(set->open, plain, "embree", &(peer_world){.walls = set->walls});
    segcast_segments faces = set->walls;
    faces.solid = io_segments(&set->place->level.walls).solid;
    if (faces.solid != NULL) {
        own_matrix_add(
            set->open, "faces",
            own_matrix_make(set->open, own_scene(set->open, &faces), &plain->observers, NULL));
    }
    own_matrix *named = own_matrix_twin(set->open, plain);
    named->observers.id = scope_sequence(&set->open->memory, set->walls.count, CROWD_SIZE);
    own_matrix_add(set->open, "ids", named);
}

void run_crowd(result_table *results) {
    fixture_each_map(results, "sight", measure_crowd, results->work->parameter);
}

static void measure_teams(const fixture *set, size_t size) {
    const two_teams teams = teams_make(set, size);
    against_all(set->open, teams.centres, "embree box2d chipmunk", &teams.same);
    own_matrix_add(set->open, "radii", teams.with_radii);
}

void run_teams(result_table *results) {
    fixture_each_map(results, "sight", measure_teams, TEAM_SIZE);
}

static void measure_small(const fixture *set, size_t count) {
    against_own_batch(set->open, crowd_of(set, count, range_of(set, false)));
}

static void measure_small_with_range(const fixture *set, size_t count) {
    against_own_batch(set->open, crowd_of(set, count, range_of(set, true)));
}

void run_sight_small(result_table *results) {
    for (size_t count = FEWEST_AGENTS; count < CROWD_SIZE; count *= 4) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%zu-all", count);
        fixture_each_map(results, name, measure_small, count);
        snprintf(name, sizeof name, "%zu-range", count);
        fixture_each_map(results, name, measure_small_with_range, count);
    }
}

void run_sight_soups(result_table *results) {
    static const struct {
        const char *name;
        float range;
    } loads[] = {{"range-40", 40}, {"range-128", 128}, {"all", INFINITY}};
    for (size_t walls = 1000; walls <= WORLD_SOUP_WALLS; walls *= 10) {
        const recipe soup = recipe_soup(walls);
        for (size_t i = 0; i < COUNT_OF(loads); i++) {
            fixture set;
            if (fixture_open(&set, results, &soup, loads[i].name)) {
                against_own_batch(set.open, crowd_of(&set, CROWD_SIZE, loads[i].range));
                cell_close(set.open);
            }
        }
    }
}

static void measure_threads(const fixture *set, size_t has_range) {
    own_matrix *one = crowd_of(set, CROWD_SIZE, range_of(set, has_range != 0));
    own_matrix *two = own_matrix_twin(set->open, one);
    own_use_two_threads(set->open, &two->options);
    own_matrix_add(set->open, "segcast", one);
    own_matrix_add(set->open, "two", two);
}

void run_sight_threads(result_table *results) {
    fixture_each_map(results, "all", measure_threads, 0);
    fixture_each_map(results, "range", measure_threads, 1);
}
