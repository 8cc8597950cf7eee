/* Scenes and rays that could be an index's worst case. */
#include "candidates/peer_cast.h"
#include "cases/awkward.h"
#include "cases/cases.h"
#include "cases/fixture.h"

enum { HARD_WALLS = 10000, SLOW_CALIBRATION_RAYS = 1024 };

/* Changes a `long` ray, given as x, y, dx and dy. */
typedef void (*ray_change)(const world *place, world_random *random, float ray[4]);

/* It comes from a thousand widths away, and ends where it would have started. */
static void from_outside(const world *place, world_random *random, float ray[4]) {
    world_random_direction(random, 1000 * io_extent(place->bounds), &ray[2], &ray[3]);
    ray[0] -= ray[2];
    ray[1] -= ray[3];
}

/* From the centre of a tile, any slope of odd over odd leads through corners. */
static void through_corners(const world *place, world_random *random, float ray[4]) {
    for (int axis = 2; axis < 4; axis++) {
        float odd = 2 * (float)world_random_below(random, 4) - 3;
        ray[axis] = odd * place->length / 4;
    }
}

static segcast_rays changed_rays(const fixture *set, ray_change change) {
    segcast_rays rays = fixture_rays(set, WORLD_LONG, STANDARD_RAYS);
    if (change == NULL) {
        return rays;
    }
    float(*columns)[STANDARD_RAYS] = scope_allocate(&set->open->memory, 4, sizeof *columns);
    world_random random = {9};
    for (size_t i = 0; i < STANDARD_RAYS; i++) {
        float ray[4] = {rays.x[i], rays.y[i], rays.dx[i], rays.dy[i]};
        change(set->place, &random, ray);
        for (size_t k = 0; k < 4; k++) {
            columns[k][i] = ray[k];
        }
    }
    return (segcast_rays){
        .count = rays.count, .x = columns[0], .y = columns[1], .dx = columns[2], .dy = columns[3]};
}

static void measure(result_table *results, recipe level, const char *load_name, ray_change change) {
    fixture set;
    if (!fixture_open(&set, results, &level, load_name)) {
        return;
    }
    const segcast_scene *scene = own_scene(set.open, &set.walls);
    const segcast_rays rays = changed_rays(&set, change);
    own_cast *ours = own_cast_make(set.open, scene, &rays, ASK_CLOSEST);
    own_record_bytes(set.open, "bytes/segment", scene);
    own_add(set.open, "segcast", ours);
    /* Long slanting walls make a tree of boxes hundreds of times slower. */
    bool is_slow = level.make == awkward_diagonals || level.make == awkward_hub;
    const peer_world same = {.walls = set.walls, .goal = BUILD_WATERTIGHT};
    peer_cast_add_slow(set.open, "embree", &same, ours,
                       is_slow ? SLOW_CALIBRATION_RAYS : rays.count);
    cell_close(set.open);
}

void run_hard(result_table *results) {
    measure(results, recipe_generated("town", awkward_town, HARD_WALLS), "long", NULL);
    measure(results, recipe_generated("diagonals", awkward_diagonals, HARD_WALLS), "long", NULL);
    measure(results, recipe_generated("hub", awkward_hub, HARD_WALLS), "long", NULL);
    recipe level = recipe_map(results->chosen, LARGE_GAME_MAP);
    measure(results, level, "outside", from_outside);
    level.placed = (placement){.scale = 1, .shift = 1e6};
    measure(results, level, "shifted", NULL);
    measure(results, recipe_map(results->chosen, CITY_GRID), "corners", through_corners);
}
