/* What bodies cost a ray whose mask leaves them all out. */
#include "cases/cases.h"
#include "cases/population.h"

static segcast_scene *scene_with(const fixture *set, segcast_segments moving, size_t count) {
    segcast_scene *scene = own_scene(set->open, &set->walls);
    moving.count = count;
    require(segcast_scene_set_moving(scene, &moving, NULL));
    return scene;
}

static void with_and_without(const fixture *set, own_cast *without) {
    static const uint32_t mask = TOWN_SOLID;
    const population crowd = population_make(set);
    without->scene = scene_with(set, crowd.moving, crowd.door_count);
    without->rays.mask = &mask;
    without->rays.stride.mask = SEGCAST_CONSTANT;
    own_cast *with = own_cast_twin(set->open, without);
    with->scene = scene_with(set, crowd.moving, crowd.moving.count);
    own_add(set->open, "segcast", without);
    own_add(set->open, "bodies", with);
}

void run_masked(result_table *results) {
    recipe_list levels;
    recipe_list_maps_and_town(results->chosen, &levels);
    fixture_each(results, &levels, with_and_without);
}
