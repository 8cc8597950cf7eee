#include "cases/population.h"

#include "worlds/town.h"

#include <string.h>

enum { TOWN_BODIES = 3000, OTHER_BODIES = 2000 };
enum { MOST_DOORS = TOWN_WINDOW_BLOCKS * TOWN_WINDOW_BLOCKS * TOWN_BLOCK_DOORS };

/* Walls, doors and bodies, in that order. */
typedef struct all_segments {
    size_t count;
    float *ax, *ay, *bx, *by, *radius;
    uint32_t *layers;
} all_segments;

static float *longer_copy(const fixture *set, const float *column) {
    float *copy = scope_floats(&set->open->memory, set->walls.count + MOST_DOORS + TOWN_BODIES);
    return column != NULL ? memcpy(copy, column, set->walls.count * sizeof *copy) : copy;
}

static void add_doors(all_segments *all, const town *place) {
    world_random random = {11};
    for (size_t block = 0; block < place->blocks * place->blocks; block++) {
        for (size_t i = 0; i < place->block[block].door_count; i++, all->count++) {
            const town_door *door = &place->block[block].doors[i];
            all->ax[all->count] = door->x;
            all->ay[all->count] = door->y;
            town_door_tip(door, world_random_between(&random, 0, 1), &all->bx[all->count],
                          &all->by[all->count]);
            all->layers[all->count] = TOWN_SOLID | TOWN_OPAQUE;
        }
    }
}

static void add_bodies(all_segments *all, const segcast_agents *bodies, float radius) {
    for (size_t i = 0; i < bodies->count; i++, all->count++) {
        all->ax[all->count] = all->bx[all->count] = bodies->x[i];
        all->ay[all->count] = all->by[all->count] = bodies->y[i];
        all->radius[all->count] = radius;
        all->layers[all->count] = TOWN_BODY;
    }
}

/* The town's bodies stand anywhere in tiles of their own, clear of the walls. */
static segcast_agents town_bodies(const fixture *set, float radius) {
    segcast_agents bodies = fixture_agents(set, TOWN_BODIES, 12);
    const segcast_points centres = io_points(&set->place->level.starts);
    float *x = scope_floats(&set->open->memory, TOWN_BODIES);
    float *y = scope_floats(&set->open->memory, TOWN_BODIES);
    bool *is_taken = scope_allocate(&set->open->memory, centres.count, sizeof *is_taken);
    world_random random = {12};
    for (size_t i = 0; i < TOWN_BODIES;) {
        uint32_t tile = world_random_below(&random, (uint32_t)centres.count);
        x[i] = centres.x[tile] + world_random_between(&random, radius - 0.5F, 0.5F - radius);
        y[i] = centres.y[tile] + world_random_between(&random, radius - 0.5F, 0.5F - radius);
        i += !is_taken[tile];
        is_taken[tile] = true;
    }
    bodies.x = x;
    bodies.y = y;
    return bodies;
}

population population_make(const fixture *set) {
    const segcast_segments *walls = &set->walls;
    size_t first = walls->count;
    all_segments all = {first,
                        longer_copy(set, walls->ax),
                        longer_copy(set, walls->ay),
                        longer_copy(set, walls->bx),
                        longer_copy(set, walls->by),
                        longer_copy(set, NULL),
                        scope_wholes(&set->open->memory, first + MOST_DOORS + TOWN_BODIES)};
    if (set->is_town) {
        add_doors(&all, fixture_town(&set->open->memory, TOWN_WINDOW_BLOCKS));
    }
    size_t first_body = all.count;
    float radius = set->is_town ? 0.35F : set->place->length / 128;
    segcast_agents bodies =
        set->is_town ? town_bodies(set, radius) : fixture_agents(set, OTHER_BODIES, 12);
    bodies.id = scope_sequence(&set->open->memory, first_body, bodies.count);
    add_bodies(&all, &bodies, radius);
    return (population){
        .moving = {.count = all.count - first,
                   .ax = all.ax + first,
                   .ay = all.ay + first,
                   .bx = all.bx + first,
                   .by = all.by + first,
                   .radius = all.radius + first,
                   .id = scope_sequence(&set->open->memory, first, all.count - first),
                   .layers = all.layers + first},
        .door_count = first_body - first,
        .bodies = bodies,
        .same = {
            .walls = {.count = first_body, .ax = all.ax, .ay = all.ay, .bx = all.bx, .by = all.by},
            .body_count = bodies.count,
            .body_x = bodies.x,
            .body_y = bodies.y,
            .body_radius = radius}};
}
