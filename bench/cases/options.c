/* What filters and further outputs cost. */
#include "cases/cases.h"
#include "cases/fixture.h"

enum { SOLID = 1, GLASS = 2, WALLS_PER_GLASS = 32, WALLS_PER_ID = 4 };

static const segcast_scene *labelled_scene(const fixture *set, world_random *random) {
    segcast_segments walls = set->walls;
    uint32_t *id = scope_wholes(&set->open->memory, walls.count),
             *layers = scope_wholes(&set->open->memory, walls.count);
    for (size_t i = 0; i < walls.count; i++) {
        id[i] = (uint32_t)(i / WALLS_PER_ID);
        layers[i] = world_random_below(random, WALLS_PER_GLASS) == 0 ? GLASS : SOLID;
    }
    walls.id = id;
    walls.layers = layers;
    return own_scene(set->open, &walls);
}

/* Half of the rays pass through glass, and each ignores two collidables of its own. */
static own_cast *with_filters(const fixture *set, const own_cast *plain) {
    world_random random = {3};
    segcast_rays rays = plain->rays;
    uint32_t ids = (uint32_t)(set->walls.count / WALLS_PER_ID + 1);
    uint32_t *mask = scope_wholes(&set->open->memory, rays.count);
    uint32_t *ignore = scope_wholes(&set->open->memory, rays.count),
             *ignore2 = scope_wholes(&set->open->memory, rays.count);
    for (size_t i = 0; i < rays.count; i++) {
        mask[i] = world_random_below(&random, 2) == 0 ? SOLID : SOLID | GLASS;
        ignore[i] = world_random_below(&random, ids);
        ignore2[i] = world_random_below(&random, ids);
    }
    rays.mask = mask;
    rays.ignore = ignore;
    rays.ignore2 = ignore2;
    return own_cast_make(set->open, labelled_scene(set, &random), &rays, plain->asked);
}

static own_cast *with_outputs(cell *open, const own_cast *plain, bool safe_points) {
    own_cast *cast = own_cast_twin(open, plain);
    segcast_hits *hits = &cast->hits;
    float **columns[] = {&hits->x, &hits->y, &hits->nx, &hits->ny, &hits->safe_x, &hits->safe_y};
    for (size_t i = 0; i < COUNT_OF(columns) - (safe_points ? 0 : 2); i++) {
        *columns[i] = scope_floats(&open->memory, cast->rays.count);
    }
    hits->id = scope_wholes(&open->memory, cast->rays.count);
    return cast;
}

static void with_and_without(const fixture *set, own_cast *plain) {
    own_add(set->open, "segcast", plain);
    own_add(set->open, "filters", with_filters(set, plain));
    if (plain->asked == ASK_CLOSEST) {
        own_add(set->open, "outputs", with_outputs(set->open, plain, false));
        own_add(set->open, "safe", with_outputs(set->open, plain, true));
    }
}

void run_options(result_table *results) {
    fixture_each_standard(results, with_and_without);
}
