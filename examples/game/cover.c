/* With cover, a target counts for as much of it as shows, and for less behind smoke. */
#include "game.h"

#include <math.h>

static const float least_aim = 0.1F;

segcast_status take_aim(game *g, const segcast_agents *observers, const segcast_agents *targets,
                        entity *slice) {
    shot_line *lines = g->aiming.lines;
    size_t count = 0;
    for (uint32_t i = 0; i < LOOKERS; i++) {
        slice[i].aim = 0;
        if (slice[i].target != SEGCAST_NONE) {
            const entity *enemy = &g->entities[slice[i].target];
            lines[count++] =
                (shot_line){i, slice[i].target, slice[i].x, slice[i].y, enemy->x, enemy->y};
        }
    }
    const uint32_t each = sizeof(shot_line), smoke = SMOKE;
    const segcast_pairs pairs = {count, &lines->observer, &lines->target, {each, each}};
    const segcast_rays rays = {
        .count = count,
        .x = &lines->x,
        .y = &lines->y,
        .end_x = &lines->end_x,
        .end_y = &lines->end_y,
        .mask = &smoke,
        .stride = {.x = each, .y = each, .end_x = each, .end_y = each, .mask = SEGCAST_CONSTANT}};
    segcast_status status =
        segcast_exposure(g->scene, observers, targets, &pairs, g->aiming.exposure, &g->options);
    if (status == SEGCAST_OK) {
        status = segcast_absorption(g->scene, &rays, g->aiming.smoke, &g->options);
    }
    for (size_t i = 0; i < count && status == SEGCAST_OK; i++) {
        entity *body = &slice[lines[i].observer];
        body->aim = g->aiming.exposure[i] * expf(-g->aiming.smoke[i]);
        body->target = body->aim < least_aim ? SEGCAST_NONE : body->target;
        g->totals.half_hidden += g->aiming.exposure[i] < 1;
        g->totals.dimmed += g->aiming.smoke[i] > 0;
    }
    return status;
}
