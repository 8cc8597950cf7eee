#include "cases/teams.h"

two_teams teams_make(const fixture *set, size_t size) {
    segcast_agents observers = fixture_agents(set, 2 * size, 7);
    observers.id = scope_sequence(&set->open->memory, set->walls.count, 2 * size);
    float *radius = scope_floats(&set->open->memory, 1);
    *radius = set->place->length / 512;
    two_teams made = {.same = {.walls = set->walls,
                               .body_count = 2 * size,
                               .body_x = observers.x,
                               .body_y = observers.y,
                               .body_radius = *radius}};
    segcast_scene *scene = own_scene(set->open, &set->walls);
    segcast_segments bodies = own_circles(2 * size, observers.x, observers.y, radius);
    bodies.id = observers.id;
    require(segcast_scene_set_moving(scene, &bodies, NULL));

    observers.count = size;
    segcast_agents targets = {
        .count = size, .x = observers.x + size, .y = observers.y + size, .id = observers.id + size};
    made.centres = own_matrix_make(set->open, scene, &observers, &targets);
    targets.target_radius = radius;
    targets.stride.target_radius = SEGCAST_CONSTANT;
    made.with_radii = own_matrix_make(set->open, scene, &observers, &targets);
    return made;
}
