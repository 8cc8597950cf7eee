/* Rays that start in a closed room, aim at a corner and go as far again. Nothing is timed. A row's
 * load names who cast them. */
#include "candidates/peer_cast.h"
#include "cases/awkward.h"
#include "cases/cases.h"
#include "cases/fixture.h"
#include "peers/registry.h"

#include <stdlib.h>

enum { ROOMS = 1000, LEAK_RAYS = 1000000 };

static own_cast *aim_at_corners(const fixture *set) {
    float(*columns)[LEAK_RAYS] = scope_allocate(&set->open->memory, 4, sizeof *columns);
    float *x = columns[0], *y = columns[1], *dx = columns[2], *dy = columns[3];
    world_random random = {10};
    for (size_t i = 0; i < LEAK_RAYS; i++) {
        size_t corner = world_random_below(&random, ROOMS * ROOM_CORNERS);
        awkward_room_start(corner / ROOM_CORNERS, &random, &x[i], &y[i]);
        dx[i] = 2 * (set->walls.ax[corner] - x[i]);
        dy[i] = 2 * (set->walls.ay[corner] - y[i]);
    }
    const segcast_rays rays = {.count = LEAK_RAYS, .x = x, .y = y, .dx = dx, .dy = dy};
    return own_cast_make(set->open, own_scene(set->open, &set->walls), &rays, ASK_CLOSEST);
}

/* Closes the cell. */
static size_t record_escapes(cell *open, const uint32_t *segment) {
    size_t escapes = 0;
    for (size_t i = 0; i < LEAK_RAYS; i++) {
        escapes += segment[i] == SEGCAST_NONE;
    }
    cell_record(open, "escapes", (double)escapes);
    cell_close(open);
    return escapes;
}

static void count_ours(result_table *results, const recipe *rooms) {
    fixture set;
    if (fixture_open(&set, results, rooms, "segcast")) {
        own_cast *ours = aim_at_corners(&set);
        own_cast_run(ours);
        size_t escapes = record_escapes(set.open, ours->hits.segment);
        if (escapes > 0) {
            fail(EXIT_FAILURE, "segcast let %zu rays out of closed rooms", escapes);
        }
    }
}

typedef struct leak_test {
    const char *label, *peer;
    size_t form;
    build_goal goal;
} leak_test;

static void count_peer(result_table *results, const recipe *rooms, const leak_test *test) {
    const peer *caster = registry_find(results->chosen, test->peer);
    fixture set;
    if (caster != NULL && fixture_open(&set, results, rooms, test->label)) {
        const peer_job job = peer_cast_job(set.open, aim_at_corners(&set));
        const peer_world same = {.walls = set.walls, .goal = test->goal};
        char form[NAME_SIZE];
        void *index = caster->create(&same, test->form, form, sizeof form);
        caster->modes[0].cast(index, &job);
        caster->destroy(index);
        record_escapes(set.open, job.segment);
    }
}

void run_leaks(result_table *results) {
    static const leak_test tests[] = {
        {"Embree-quads", "embree", EMBREE_QUADS, BUILD_FOR_SPEED},
        {"Embree-robust-quads", "embree", EMBREE_QUADS, BUILD_WATERTIGHT},
        {"Box2D", "box2d", 0, BUILD_FOR_SPEED},
        {"Chipmunk", "chipmunk", 0, BUILD_FOR_SPEED}};
    const recipe rooms = recipe_generated("rooms", awkward_rooms, (size_t)ROOMS * ROOM_CORNERS);
    count_ours(results, &rooms);
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        count_peer(results, &rooms, &tests[i]);
    }
}
