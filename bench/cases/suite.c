/* The standard suite, and the workloads that run it in other ways. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"
#include "pool/pool.h"

#include <stdlib.h>

static void against_all(const fixture *set, own_cast *ours) {
    own_add(set->open, "segcast", ours);
    segcast_backend sse2 = SEGCAST_BACKEND_AUTO;
    if (!set->open->chosen->no_peers && ours->options.backend == SEGCAST_BACKEND_AVX2 &&
        segcast_backend_find("sse2", &sse2) == SEGCAST_OK) {
        own_cast *narrow = own_cast_twin(set->open, ours);
        narrow->options.backend = sse2;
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
    own_add(set->open, "segcast", ours);
    peer_cast_add(set->open, "embree", &(peer_world){.walls = set->walls}, ours);
}

void run_small(result_table *results) {
    fixture_each_standard(results, in_small_batches);
}

static void release_pool(void *workers) {
    pool_destroy(workers);
}

static void on_two_threads(const fixture *set, own_cast *one) {
    pool *workers = pool_create(2);
    if (workers == NULL) {
        fail(EXIT_FAILURE, "cannot start a second thread");
    }
    own_cast *two = own_cast_twin(set->open, one);
    two->options.parallel_for = pool_parallel_for;
    two->options.parallel_user = scope_own(&set->open->memory, workers, release_pool);
    own_add(set->open, "segcast", one);
    own_add(set->open, "two", two);
    set->open->timing.clock = SHIM_WALL_TIME;
}

void run_threads(result_table *results) {
    fixture_each_standard(results, on_two_threads);
}
