#include "candidates/build.h"
#include "cases/cliffs.h"

#include <math.h>
#include <time.h>

enum { SINGLE_CHANGES = 256, CHUNK_CRATES = 7 };

/* Bodies that jump between two sets of places. */
typedef struct jumps {
    segcast_scene *scene;
    segcast_segments places[2];
    size_t done; /* single changes, or changes of all */
} jumps;

static void change_singly(void *state) {
    jumps *bodies = state;
    for (size_t i = 0; i < SINGLE_CHANGES; i++, bodies->done++) {
        const segcast_segments *to = &bodies->places[(bodies->done / CLIFF_SEGMENTS + 1) % 2];
        uint32_t number = (uint32_t)(bodies->done % CLIFF_SEGMENTS);
        const segcast_segments change = own_circles(1, to->ax + number, to->ay + number, NULL);
        require(segcast_scene_update_moving(bodies->scene, &number, &change, NULL));
    }
}

static void change_all(void *state) {
    jumps *bodies = state;
    require(segcast_scene_update_moving(bodies->scene, NULL, &bodies->places[++bodies->done % 2],
                                        NULL));
}

static void add_jumps(const fixture *set, const char *name, void (*run)(void *), size_t changes) {
    jumps *bodies = scope_allocate(&set->open->memory, 1, sizeof *bodies);
    *bodies = (jumps){
        .scene = own_scene(set->open, &(segcast_segments){0}),
        .places = {cliffs_bodies(set, CLIFF_SEGMENTS, 13), cliffs_bodies(set, CLIFF_SEGMENTS, 14)}};
    require(segcast_scene_set_moving(bodies->scene, &bodies->places[0], NULL));
    comparison_add(
        &set->open->timing,
        &(candidate){.name = name, .items = 1, .repeats = changes, .state = bodies, .run = run});
}

/* One moving segment to a call, beside a share of a call that changes them all. */
static void update_one(const fixture *set, size_t count) {
    add_jumps(set, "segcast", change_singly, SINGLE_CHANGES);
    add_jumps(set, "ordinary", change_all, count);
}

/* Each chunk has two versions of its crates. */
typedef struct streamed {
    segcast_scene *scene;
    size_t count;
    uint32_t *handle;
    uint8_t *version;
    segcast_segments *walls[2];
    world_random random;
} streamed;

static void replace_any(void *state) {
    streamed *level = state;
    const uint32_t chunk = world_random_below(&level->random, (uint32_t)level->count);
    level->version[chunk] ^= 1;
    require(segcast_scene_replace_chunk(level->scene, level->handle[chunk],
                                        &level->walls[level->version[chunk]][chunk], NULL));
}

static streamed *add_streamed(cell *open, const char *name, size_t side) {
    const size_t count = side * side;
    streamed *level = scope_allocate(&open->memory, 1, sizeof *level);
    *level = (streamed){own_scene(open, &(segcast_segments){0}), count,
                        scope_wholes(&open->memory, count), scope_allocate(&open->memory, count, 1),
                        .random = {19}};
    for (size_t version = 0; version < 2; version++) {
        level->walls[version] = scope_allocate(&open->memory, count, sizeof(segcast_segments));
        for (size_t i = 0; i < count; i++) {
            level->walls[version][i] =
                cliffs_crates(&open->memory, i, side, CHUNK_CRATES, &level->random);
        }
    }
    for (size_t i = 0; i < count; i++) {
        require(
            segcast_scene_add_chunk(level->scene, &level->walls[0][i], &level->handle[i], NULL));
    }
    comparison_add(&open->timing,
                   &(candidate){.name = name, .items = 1, .state = level, .run = replace_any});
    return level;
}

/* Replacing any of 4,096 small chunks, beside any of 64. The worst is of the first 4,096 times. */
static void replace_among_many(const fixture *set, size_t side) {
    streamed *many = add_streamed(set->open, "segcast", side);
    double worst = 0;
    for (size_t i = 0; i < many->count; i++) {
        const clock_t start = clock();
        replace_any(many);
        worst = fmax(worst, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    cell_record(set->open, "worst: us", worst * 1e6);
    add_streamed(set->open, "ordinary", side / 8);
}

/* Building long parallel walls between two rows of short ones, beside a soup of as many. */
static void build_between_rows(const fixture *set, size_t row) {
    float *ends[4];
    for (size_t k = 0; k < 4; k++) {
        ends[k] = scope_floats(&set->open->memory, 3 * row);
    }
    for (size_t i = 0; i < row; i++) {
        const float at = (float)i, size = (float)row;
        const float walls[3][4] = {
            {at, -1, at + 0.5F, -1}, {at, size, at + 0.5F, size}, {-1, at, size, at}};
        for (size_t k = 0; k < 12; k++) {
            ends[k % 4][3 * i + k / 4] = walls[k / 4][k % 4];
        }
    }
    own_add_build(set->open, "segcast",
                  &(segcast_segments){3 * row, ends[0], ends[1], ends[2], .by = ends[3]},
                  SEGCAST_MESH_AUTO);
    own_add_build(set->open, "ordinary", &set->walls, SEGCAST_MESH_AUTO);
}

void cliffs_of_changes(result_table *results) {
    fixture_one(results, recipe_blank("bodies", CLIFF_SEGMENTS), "update-one", update_one,
                CLIFF_SEGMENTS);
    fixture_one(results, recipe_blank("crates", 1), "replace-4096", replace_among_many, 64);
    fixture_one(results, recipe_soup(WORLD_SOUP_WALLS), "build-rows", build_between_rows,
                WORLD_SOUP_WALLS / 3);
}
