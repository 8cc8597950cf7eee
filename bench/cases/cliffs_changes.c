#include "cases/cliffs.h"

enum { SINGLE_CHANGES = 256 };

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

void cliffs_of_changes(result_table *results) {
    fixture_one(results, recipe_blank("bodies", CLIFF_SEGMENTS), "update-one", update_one,
                CLIFF_SEGMENTS);
}
