/* The first part of a frame: bringing the scene up to date. */
#include "game.h"

#include <math.h>

enum { FRAMES_PER_SWING = 120 };

static const float body_radius = 0.35F, cloud_radius = 2.5F, cloud_speed = 0.02F;
static const float standing = 1.8F, crouching = 0.9F, smoke_density = 0.5F;
static const float torch_range = 30, lamp_range = 10;

void populate(game *g) {
    const segcast_tiles window = level_window(g), screen = level_screen(g);
    for (uint32_t i = 0; i < BODIES + CLOUDS; i++) {
        const uint32_t team = 1U << i % TEAMS;
        const float height = i % 3 ? standing : crouching;
        const entity body = {.radius = body_radius,
                             .eye = 0.9F * height,
                             .top = height,
                             .id = i,
                             .layers = TOWN_BODY,
                             .team = team,
                             .enemies = ~team,
                             .target = SEGCAST_NONE};
        const entity cloud = {.radius = cloud_radius,
                              .id = SEGCAST_NONE,
                              .layers = g->has_cover ? SMOKE : TOWN_OPAQUE,
                              .top = INFINITY};
        entity *made = &g->entities[i];
        *made = i < BODIES ? body : cloud;
        town_free_spot(i == 0 || i == BODIES ? &screen : &window, &g->random, &made->x, &made->y);
        world_random_direction(&g->random, 1, &made->heading_x, &made->heading_y);
    }
    for (size_t i = 0; i < BULLETS; i++) {
        g->bullets[i].flags = SEGCAST_BULLET_STOPPED;
    }
}

/* Up and down the street, as far as the window fits in the town. */
static void move_player(game *g) {
    if (fabsf(2 * (g->player.x + g->pace) - (float)g->town.side) >
        (float)(g->town.side - TOWN_WINDOW)) {
        g->pace = -g->pace;
    }
    g->player.x += g->pace;
}

/* Only lamps on the screen need light, so one that has left it makes way for another. */
static void place_lamps(game *g) {
    const segcast_tiles screen = level_screen(g);
    g->lamps[0] = (lamp){g->player.x, g->player.y, torch_range};
    for (lamp *light = g->lamps + 1; light < g->lamps + LAMPS; light++) {
        if (2 * fabsf(light->x - g->player.x) > (float)screen.window.width) {
            town_free_spot(&screen, &g->random, &light->x, &light->y);
            light->range = lamp_range;
        }
    }
}

/* Whatever is left outside the loaded blocks starts again in the block that took its place. */
static void place_circles(game *g) {
    for (entity *cloud = g->entities + BODIES; cloud < g->entities + BODIES + CLOUDS; cloud++) {
        cloud->x += cloud_speed * cloud->heading_x;
        cloud->y += cloud_speed * cloud->heading_y;
    }
    for (entity *circle = g->entities; circle < g->entities + BODIES + CLOUDS; circle++) {
        if (!is_loaded(g, circle->x, circle->y)) {
            const chunk *place =
                &g->chunks[chunk_index((int)circle->x / TOWN_BLOCK, (int)circle->y / TOWN_BLOCK)];
            const segcast_tiles block =
                town_window(&g->town, (size_t)place->column, (size_t)place->row, 1);
            town_free_spot(&block, &g->random, &circle->x, &circle->y);
        }
        circle->tip_x = circle->x;
        circle->tip_y = circle->y;
    }
}

static void swing_doors(game *g) {
    g->entity_count = BODIES + CLOUDS;
    for (const chunk *place = g->chunks; place < g->chunks + CHUNKS; place++) {
        const town_block *block =
            &g->town.block[(size_t)place->row * g->town.blocks + (size_t)place->column];
        for (const town_door *door = block->doors; door < block->doors + block->door_count;
             door++) {
            size_t phase =
                (g->frame + (size_t)(7 * door->x + 13 * door->y)) % (2 * (size_t)FRAMES_PER_SWING);
            entity *leaf = &g->entities[g->entity_count++];
            *leaf = (entity){.x = door->x,
                             .y = door->y,
                             .id = SEGCAST_NONE,
                             .layers = TOWN_SOLID | TOWN_OPAQUE,
                             .top = INFINITY};
            town_door_tip(door, fabsf((float)phase / FRAMES_PER_SWING - 1), &leaf->tip_x,
                          &leaf->tip_y);
        }
    }
}

static segcast_status show_entities_to_scene(game *g) {
    const entity *first = g->entities;
    const uint32_t each = sizeof(entity);
    const segcast_segments moving = {.count = g->entity_count,
                                     .ax = &first->x,
                                     .ay = &first->y,
                                     .bx = &first->tip_x,
                                     .by = &first->tip_y,
                                     .radius = &first->radius,
                                     .id = &first->id,
                                     .layers = &first->layers,
                                     .top = with_cover(g, &first->top),
                                     .density = with_cover(g, &smoke_density),
                                     .stride = {.ax = each,
                                                .ay = each,
                                                .bx = each,
                                                .by = each,
                                                .radius = each,
                                                .id = each,
                                                .layers = each,
                                                .top = each,
                                                .density = SEGCAST_CONSTANT}};
    return segcast_scene_set_moving(g->scene, &moving, NULL);
}

segcast_status update_world(game *g) {
    move_player(g);
    place_lamps(g);
    segcast_status status = level_stream(g);
    if (status != SEGCAST_OK) {
        return status;
    }
    place_circles(g);
    swing_doors(g);
    status = show_entities_to_scene(g);
    return status == SEGCAST_OK ? level_edit(g) : status;
}
