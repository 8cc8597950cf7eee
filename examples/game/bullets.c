/* Bullets bounce off two walls and stop at the third, or at a body. One in four pierces bodies. */
#include "game.h"

enum { RICOCHETS = 2 };

/* It starts at the shooter's centre and ignores the shooter, so it needs no offset. It flies
 * level, so its height need not be written back. */
static bullet fire(game *g, bool pierces) {
    const entity *shooter = &g->entities[world_random_below(&g->random, BODIES)];
    return (bullet){.x = shooter->x,
                    .y = shooter->y,
                    .z = shooter->eye,
                    .dx = shooter->heading_x,
                    .dy = shooter->heading_y,
                    .shooter = shooter->id,
                    .pierces = pierces ? TOWN_BODY : 0,
                    .bounces_left = RICOCHETS};
}

static segcast_status fly(game *g) {
    bullet *first = g->bullets;
    const uint32_t each = sizeof(bullet), hit = TOWN_SOLID | TOWN_BODY, reflect = TOWN_SOLID;
    const segcast_bullets before = {.count = BULLETS,
                                    .x = &first->x,
                                    .y = &first->y,
                                    .dx = &first->dx,
                                    .dy = &first->dy,
                                    .ignore = &first->shooter,
                                    .pierce_mask = &first->pierces,
                                    .bounces_left = &first->bounces_left,
                                    .mask = &hit,
                                    .bounce_mask = &reflect,
                                    .z = with_cover(g, &first->z),
                                    .dz = with_cover(g, &first->dz),
                                    .stride = {.x = each,
                                               .y = each,
                                               .dx = each,
                                               .dy = each,
                                               .ignore = each,
                                               .pierce_mask = each,
                                               .bounces_left = each,
                                               .mask = SEGCAST_CONSTANT,
                                               .bounce_mask = SEGCAST_CONSTANT,
                                               .z = each,
                                               .dz = each}};
    const segcast_flight after = {
        .x = &first->x,
        .y = &first->y,
        .dx = &first->dx,
        .dy = &first->dy,
        .bounces_left = &first->bounces_left,
        .flags = &first->flags,
        .stride = {
            .x = each, .y = each, .dx = each, .dy = each, .bounces_left = each, .flags = each}};
    const segcast_impacts impacts = {.capacity = g->impacts.capacity, .hits.id = g->impacts.items};
    return segcast_fly(g->scene, &before, &after, &impacts, &g->impacts.count, &g->options);
}

segcast_status fly_bullets(game *g) {
    for (size_t i = 0; i < BULLETS; i++) {
        bullet *shot = &g->bullets[i];
        if (shot->flags != 0 || !is_loaded(g, shot->x, shot->y)) {
            *shot = fire(g, i % 4 == 0);
        }
    }
    segcast_status status = SEGCAST_OK;
    do {
        status = fly(g);
    } while (list_grew(&g->impacts, sizeof(uint32_t), &status));

    const uint32_t *ids = g->impacts.items;
    for (size_t i = 0; status == SEGCAST_OK && i < g->impacts.count; i++) {
        g->totals.wounds += ids[i] < BODIES;
    }
    return status;
}
