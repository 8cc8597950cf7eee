/* The standard suite, and the workloads that run it in other ways. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"

static void against_all(const fixture *set, own_cast *ours) {
    own_add(set->open, "segcast", ours);
    if (own_times_sse2(set->open)) {
        own_cast *narrow = own_cast_twin(set->open, ours);
        narrow->options.backend = SEGCAST_BACKEND_SSE2;
        own_add(set->open, "sse2", narrow);
    }
    peer_cast_add(set->open, "embree box2d chipmunk", &(peer_world){.walls = set->walls}, ours);
}

void run_standard(result_table *results) {
    fixture_each_standard(results, against_all);
}

void run_moved(result_table *results) {
    static const struct {
        const char *level;
        size_t stand_in_walls;
        placement placed;
    } others[] = {{"E1M7", 2000, {30, 0.03, 0}},
                  {"E4M7", 6000, {45, 1, 0}},
                  {"MAP11", 3000, {107, 7.3, 0}},
                  {"MAP28", 4000, {251, 0.001, 0}}};
    recipe_list levels;
    recipe_list_maps(results->chosen, &levels);
    if (results->chosen->levels.count == 0) {
        for (levels.count = 0; levels.count < COUNT_OF(others); levels.count++) {
            levels.item[levels.count] = recipe_freedoom(results->chosen, others[levels.count].level,
                                                        others[levels.count].stand_in_walls);
        }
    }
    for (size_t i = 0; i < levels.count; i++) {
        levels.item[i].placed = others[i % COUNT_OF(others)].placed;
    }
    fixture_each(results, &levels, against_all);
}

static void in_small_batches(const fixture *set, own_cast *whole) {
    own_cast *ours = own_cast_twin(set->open, whole);
    ours->batch = set->open->results->work->parameter;
    if (ours->batch == 1) {
        own_add_singly(set->open, "segcast", whole);
    } else {
        own_add(set->open, "segcast", ours);
    }
    peer_cast_add(set->open, "embree", &(peer_world){.walls = set->walls}, ours);
}

void run_small(result_table *results) {
    fixture_each_standard(results, in_small_batches);
}

static void on_two_threads(const fixture *set, own_cast *one) {
    own_cast *two = own_cast_twin(set->open, one);
    own_use_two_threads(set->open, &two->options);
    own_add(set->open, "segcast", one);
    own_add(set->open, "two", two);
}

void run_threads(result_table *results) {
    fixture_each_standard(results, on_two_threads);
}
