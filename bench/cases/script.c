#include "cases/script.h"

#include "candidates/peer_cast.h"

#include <math.h>
#include <string.h>

/* Batches take turns, so that no branch predictor learns one by heart. */
enum { FRAMES_PER_LAP = 64, BATCHES = 8 };

/* A place in the open: part of the way from a start point to the first wall in some direction.
 * Bodies on the start points themselves would hold nearly every bullet from the outset. */
static void find_spot(const fixture *set, const segcast_scene *scene, world_random *random,
                      float *x, float *y) {
    float dx = 0, dy = 0;
    world_start(set->place, random, x, y);
    world_random_direction(random, set->place->length, &dx, &dy);
    segcast_hit wall;
    require(segcast_closest_one(scene, *x, *y, *x + dx, *y + dy, SEGCAST_ALL_LAYERS, SEGCAST_NONE,
                                &wall, NULL));
    float part = world_random_between(random, 0, wall.t);
    *x += part * dx;
    *y += part * dy;
}

static float *with_room_for_doors(const fixture *set, const float *coordinates) {
    float *copy = scope_floats(&set->open->memory, set->walls.count + SCRIPT_DOORS);
    return memcpy(copy, coordinates, set->walls.count * sizeof *copy);
}

/* Doors are 128 long, and lie along either axis. */
static segcast_segments with_doors(const fixture *set, const segcast_scene *scene,
                                   world_random *random) {
    const segcast_segments *walls = &set->walls;
    float *ax = with_room_for_doors(set, walls->ax), *ay = with_room_for_doors(set, walls->ay);
    float *bx = with_room_for_doors(set, walls->bx), *by = with_room_for_doors(set, walls->by);
    size_t count = walls->count + SCRIPT_DOORS;
    float width = set->place->length / 16;
    for (size_t i = walls->count; i < count; i++) {
        find_spot(set, scene, random, &ax[i], &ay[i]);
        bool upright = world_random_below(random, 2) == 0;
        bx[i] = upright ? ax[i] : ax[i] + width;
        by[i] = upright ? ay[i] + width : ay[i];
    }
    return (segcast_segments){.count = count, .ax = ax, .ay = ay, .bx = bx, .by = by};
}

/* Each body walks round a circle of radius 64, about 6 in a frame. */
static void plan_walks(script *play, const fixture *set, const segcast_scene *scene,
                       world_random *random) {
    const float full_turn = 6.2831853F, radius = set->place->length / 32;
    float *x = scope_floats(&set->open->memory, (size_t)FRAMES_PER_LAP * SCRIPT_BODIES);
    float *y = scope_floats(&set->open->memory, (size_t)FRAMES_PER_LAP * SCRIPT_BODIES);
    for (size_t body = 0; body < SCRIPT_BODIES; body++) {
        float centre_x = 0, centre_y = 0;
        find_spot(set, scene, random, &centre_x, &centre_y);
        float phase = world_random_between(random, 0, full_turn);
        for (size_t frame = 0; frame < FRAMES_PER_LAP; frame++) {
            float angle = phase + full_turn * (float)frame / FRAMES_PER_LAP;
            x[frame * SCRIPT_BODIES + body] = centre_x + radius * cosf(angle);
            y[frame * SCRIPT_BODIES + body] = centre_y + radius * sinf(angle);
        }
    }
    play->body_x = x;
    play->body_y = y;
}

static const float *moves_between(scope *memory, const float *places) {
    const size_t count = (size_t)FRAMES_PER_LAP * SCRIPT_BODIES;
    float *moves = scope_floats(memory, count);
    for (size_t i = 0; i < count; i++) {
        moves[i] = places[(i + SCRIPT_BODIES) % count] - places[i];
    }
    return moves;
}

const script *script_make(const fixture *set, bool thick_bullets) {
    script *play = scope_allocate(&set->open->memory, 1, sizeof *play);
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    world_random random = {5};
    plan_walks(play, set, scene, &random);
    play->move_x = moves_between(&set->open->memory, play->body_x);
    play->move_y = moves_between(&set->open->memory, play->body_y);
    play->arena = (peer_world){.walls = with_doors(set, scene, &random),
                               .door_count = SCRIPT_DOORS,
                               .body_count = SCRIPT_BODIES,
                               .body_x = play->body_x,
                               .body_y = play->body_y,
                               .body_radius = set->place->length / 128,
                               .bodies_move = true,
                               .ray_radius = thick_bullets ? set->place->length / 1024 : 0};
    for (size_t door = 0; door <= SCRIPT_DOORS; door++) {
        play->door_open[door] = door % 2;
    }
    play->bullets = fixture_rays(set, WORLD_STEP, (size_t)BATCHES * SCRIPT_BULLETS);
    play->job =
        peer_cast_job(set->open, own_cast_make(set->open, scene, &play->bullets, ASK_CLOSEST));
    return play;
}

peer_frame script_frame(const script *play, size_t frame) {
    size_t first = frame % FRAMES_PER_LAP * SCRIPT_BODIES;
    return (peer_frame){play->body_x + first, play->body_y + first, play->door_open + frame % 2};
}

void script_motion(const script *play, size_t frame, segcast_segments *bodies) {
    size_t first = frame % FRAMES_PER_LAP * SCRIPT_BODIES;
    bodies->move_x = play->move_x + first;
    bodies->move_y = play->move_y + first;
}

segcast_rays script_bullets(const script *play, size_t frame) {
    const segcast_rays *all = &play->bullets;
    size_t first = frame % BATCHES * SCRIPT_BULLETS;
    return (segcast_rays){.count = SCRIPT_BULLETS,
                          .x = all->x + first,
                          .y = all->y + first,
                          .dx = all->dx + first,
                          .dy = all->dy + first};
}

peer_job script_job(const script *play, size_t frame) {
    peer_job job = play->job;
    size_t first = frame % BATCHES * SCRIPT_BULLETS;
    job.count = SCRIPT_BULLETS;
    job.x += first;
    job.y += first;
    job.end_x += first;
    job.end_y += first;
    return job;
}
