/* Fog of war, light, lidar, and the single rays that scripts cast. */
#include "game.h"

enum { SCOUTS = 125, ODD_RAYS = 2000 };

static const uint32_t opaque = TOWN_OPAQUE, obstacles = TOWN_SOLID | TOWN_BODY;

/* The first bodies of the player's team lift the fog. */
segcast_status lift_fog(game *g) {
    const uint32_t each = TEAMS * sizeof(entity);
    const float range = 12;
    const segcast_agents scouts = {
        .count = SCOUTS,
        .x = &g->entities->x,
        .y = &g->entities->y,
        .range = &range,
        .mask = &opaque,
        .z = with_cover(g, &g->entities->eye),
        .stride = {
            .x = each, .y = each, .range = SEGCAST_CONSTANT, .mask = SEGCAST_CONSTANT, .z = each}};
    g->fog_window = level_window(g);
    return segcast_fog(g->scene, &scouts, &g->fog_window, g->fog, &g->options);
}

/* Each lamp's polygon is a triangle fan round it, ready for a vertex buffer. */
segcast_status cast_light(game *g) {
    const uint32_t each = sizeof(lamp);
    const segcast_agents lamps = {
        .count = LAMPS,
        .x = &g->lamps->x,
        .y = &g->lamps->y,
        .range = &g->lamps->range,
        .mask = &opaque,
        .stride = {.x = each, .y = each, .range = each, .mask = SEGCAST_CONSTANT}};
    segcast_status status = SEGCAST_OK;
    do {
        vector *first = g->light_vertices.items;
        const segcast_polygons lit = {.capacity = g->light_vertices.capacity,
                                      .offsets = g->light_offsets,
                                      .x = &first->x,
                                      .y = &first->y,
                                      .stride = {.x = sizeof(vector), .y = sizeof(vector)}};
        status = segcast_view(g->scene, &lamps, &lit, &g->light_vertices.count, &g->options);
    } while (list_grew(&g->light_vertices, sizeof(vector), &status));
    return status;
}

segcast_agents lidars(const game *g) {
    static const float range = 30, cone = 270;
    const entity *first = g->entities;
    const uint32_t each = sizeof(entity);
    return (segcast_agents){.count = ROBOTS,
                            .x = &first->x,
                            .y = &first->y,
                            .facing_x = &first->heading_x,
                            .facing_y = &first->heading_y,
                            .id = &first->id,
                            .range = &range,
                            .fov = &cone,
                            .mask = &obstacles,
                            .stride = {.x = each,
                                       .y = each,
                                       .facing_x = each,
                                       .facing_y = each,
                                       .id = each,
                                       .range = SEGCAST_CONSTANT,
                                       .fov = SEGCAST_CONSTANT,
                                       .mask = SEGCAST_CONSTANT}};
}

segcast_status scan_lidar(game *g) {
    const segcast_agents robots = lidars(g);
    return segcast_scan(g->scene, &robots, &(segcast_beams){.count = BEAMS},
                        &(segcast_scans){.distance = g->ranges}, &g->options);
}

/* Stands for the rays that a game casts one by one, each needing its answer at once. */
segcast_status cast_odd_rays(game *g) {
    const float length = 15;
    segcast_status status = SEGCAST_OK;
    for (const entity *body = g->entities; body < g->entities + ODD_RAYS && status == SEGCAST_OK;
         body++) {
        segcast_hit hit;
        status = segcast_closest_one(g->scene, body->x, body->y, body->x + length * body->heading_x,
                                     body->y + length * body->heading_y, obstacles, body->id, &hit,
                                     &g->options);
        g->totals.odd_hits += status == SEGCAST_OK && hit.segment != SEGCAST_NONE;
    }
    return status;
}
