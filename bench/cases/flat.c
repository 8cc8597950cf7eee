/* Casts with no index, beside a plain loop. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"

#include <stdio.h>

enum { SWARM_BULLETS = 50000 };

static const float screen_side = 1024, bullet_step = 8, bullet_radius = 4, target_radius = 32;

static void compare_flat(cell *open, const segcast_segments *segments, const segcast_rays *rays,
                         const peer_world *same) {
    own_cast *ours = own_cast_make(open, NULL, rays, ASK_CLOSEST);
    ours->flat = *segments;
    own_add(open, "segcast", ours);
    peer_cast_add(open, "plain", same, ours);
    cell_close(open);
}

void run_flat(result_table *results) {
    const recipe soup = recipe_soup(results->work->parameter);
    fixture set;
    if (fixture_open(&set, results, &soup, "long")) {
        segcast_rays rays = fixture_rays(&set, WORLD_LONG, STANDARD_RAYS);
        compare_flat(set.open, &set.walls, &rays, &(peer_world){.walls = set.walls});
    }
}

static float *on_screen(cell *open, world_random *random, size_t count) {
    float *coordinates = scope_floats(&open->memory, count);
    for (size_t i = 0; i < count; i++) {
        coordinates[i] = world_random_between(random, 0, screen_side);
    }
    return coordinates;
}

static segcast_rays make_swarm(cell *open, world_random *random) {
    segcast_rays rays = {
        .count = SWARM_BULLETS, .radius = &bullet_radius, .stride.radius = SEGCAST_CONSTANT};
    rays.x = on_screen(open, random, rays.count);
    rays.y = on_screen(open, random, rays.count);
    float *dx = scope_floats(&open->memory, rays.count);
    float *dy = scope_floats(&open->memory, rays.count);
    for (size_t i = 0; i < rays.count; i++) {
        world_random_direction(random, bullet_step, &dx[i], &dy[i]);
    }
    rays.dx = dx;
    rays.dy = dy;
    return rays;
}

void run_swarm(result_table *results) {
    for (size_t count = 1; count <= 4; count *= 4) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "circles-%zu", count);
        cell *open = cell_open(results, name, "step");
        if (open != NULL) {
            world_random random = {4};
            segcast_rays rays = make_swarm(open, &random);
            peer_world same = {
                .body_count = count, .body_radius = target_radius, .ray_radius = bullet_radius};
            same.body_x = on_screen(open, &random, count);
            same.body_y = on_screen(open, &random, count);
            segcast_segments circles = own_circles(count, same.body_x, same.body_y, &target_radius);
            compare_flat(open, &circles, &rays, &same);
        }
    }
}
