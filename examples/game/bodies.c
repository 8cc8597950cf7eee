/* Round characters: they turn from walls, slide along what they touch, and look for enemies. */
#include "game.h"

#include <math.h>

static const float speed = 0.08F, turn_rate = 0.05F;
static const uint32_t walls = TOWN_SOLID, obstacles = TOWN_SOLID | TOWN_BODY;

/* Each body asks about what is round it, other than itself. */
static segcast_probes probes_of(const game *g, const float *radius, const uint32_t *mask) {
    const entity *first = g->entities;
    const uint32_t each = sizeof(entity);
    return (segcast_probes){.count = BODIES,
                            .x = &first->x,
                            .y = &first->y,
                            .ignore = &first->id,
                            .radius = radius,
                            .mask = mask,
                            .stride = {.x = each,
                                       .y = each,
                                       .ignore = each,
                                       .radius = SEGCAST_CONSTANT,
                                       .mask = SEGCAST_CONSTANT}};
}

static segcast_neighbors neighbors_in(contact *first) {
    const uint32_t each = sizeof(contact);
    return (segcast_neighbors){.id = &first->id,
                               .depth = &first->depth,
                               .nx = &first->nx,
                               .ny = &first->ny,
                               .stride = {.id = each, .depth = each, .nx = each, .ny = each}};
}

segcast_status steer_bodies(game *g) {
    const float reach = 2;
    const segcast_probes probes = probes_of(g, &reach, &walls);
    const segcast_neighbors nearest = neighbors_in(g->nearest_walls);
    segcast_status status = segcast_nearest(g->scene, &probes, &nearest, &g->options);
    for (size_t i = 0; i < BODIES && status == SEGCAST_OK; i++) {
        entity *body = &g->entities[i];
        const contact *wall = &g->nearest_walls[i]; /* of no depth, if none is in reach */
        float x = body->heading_x + turn_rate * wall->depth * wall->nx;
        float y = body->heading_y + turn_rate * wall->depth * wall->ny;
        float length = sqrtf(x * x + y * y);
        body->heading_x = x / length;
        body->heading_y = y / length;
    }
    return status;
}

static segcast_status find_contacts(game *g) {
    const segcast_probes probes = probes_of(g, &g->entities[0].radius, &obstacles);
    segcast_status status = SEGCAST_OK;
    do {
        contact *first = g->contacts.items;
        const segcast_overlap_list found = {.capacity = g->contacts.capacity,
                                            .probe = &first->body,
                                            .neighbors = neighbors_in(first),
                                            .stride.probe = sizeof(contact)};
        status = segcast_overlaps(g->scene, &probes, &found, &g->contacts.count, &g->options);
    } while (list_grew(&g->contacts, sizeof(contact), &status));
    return status;
}

/* A step ahead, and out of all that the body overlaps. Two bodies each go half of the way. */
static void plan_steps(game *g) {
    for (size_t i = 0; i < BODIES; i++) {
        g->steps[i] = (vector){speed * g->entities[i].heading_x, speed * g->entities[i].heading_y};
    }
    const contact *first = g->contacts.items;
    for (const contact *touch = first; touch < first + g->contacts.count; touch++) {
        float push = touch->id < BODIES ? touch->depth / 2 : touch->depth;
        g->steps[touch->body].x += push * touch->nx;
        g->steps[touch->body].y += push * touch->ny;
    }
}

/* A body is a thick bullet that keeps none of its speed into a wall. So no push, however hard,
 * takes it through one. It has no height, so it cannot walk over a crate. */
static segcast_status slide(game *g) {
    entity *first = g->entities;
    const uint32_t each = sizeof(entity);
    const float loss = 1;
    const segcast_bullets steps = {.count = BODIES,
                                   .x = &first->x,
                                   .y = &first->y,
                                   .dx = &g->steps->x,
                                   .dy = &g->steps->y,
                                   .radius = &first->radius,
                                   .ignore = &first->id,
                                   .mask = &obstacles,
                                   .loss = &loss,
                                   .stride = {.x = each,
                                              .y = each,
                                              .dx = sizeof(vector),
                                              .dy = sizeof(vector),
                                              .radius = SEGCAST_CONSTANT,
                                              .ignore = each,
                                              .mask = SEGCAST_CONSTANT,
                                              .loss = SEGCAST_CONSTANT}};
    const segcast_flight moved = {.x = &first->x, .y = &first->y, .stride = {.x = each, .y = each}};
    segcast_query_options options = g->options;
    options.max_legs = 4;
    return segcast_fly(g->scene, &steps, &moved, NULL, NULL, &options);
}

segcast_status move_bodies(game *g) {
    segcast_status status = find_contacts(g);
    if (status != SEGCAST_OK) {
        return status;
    }
    plan_steps(g);
    return slide(g);
}

/* This frame's slice of the crowd looks at all of it. */
segcast_status find_targets(game *g) {
    const entity *all = g->entities;
    entity *slice = g->entities + g->frame * LOOKERS % BODIES;
    const uint32_t each = sizeof(entity), opaque = TOWN_OPAQUE;
    const float range = 24, cone = 110;
    const segcast_agents observers = {.count = LOOKERS,
                                      .x = &slice->x,
                                      .y = &slice->y,
                                      .facing_x = &slice->heading_x,
                                      .facing_y = &slice->heading_y,
                                      .range = &range,
                                      .fov = &cone,
                                      .mask = &opaque,
                                      .target_mask = &slice->enemies,
                                      .z = with_cover(g, &slice->eye),
                                      .stride = {.x = each,
                                                 .y = each,
                                                 .facing_x = each,
                                                 .facing_y = each,
                                                 .range = SEGCAST_CONSTANT,
                                                 .fov = SEGCAST_CONSTANT,
                                                 .mask = SEGCAST_CONSTANT,
                                                 .target_mask = each,
                                                 .z = each}};
    const segcast_agents targets = {
        .count = BODIES,
        .x = &all->x,
        .y = &all->y,
        .target_radius = &all->radius,
        .target_layers = &all->team,
        .z = with_cover(g, &all->eye),
        .stride = {.x = each, .y = each, .target_radius = each, .target_layers = each, .z = each}};
    segcast_query_options options = g->options;
    options.result_stride = each;
    const segcast_status status =
        segcast_sight_nearest(g->scene, &observers, &targets, &slice->target, &options);
    return status == SEGCAST_OK && g->has_cover ? take_aim(g, &observers, &targets, slice) : status;
}
