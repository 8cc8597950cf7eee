/* Starting and ending the game, and the order of its frame. */
#include "game.h"

#include <stdlib.h>

enum { SEED = 1 };

const char *const game_part_names[GAME_PARTS] = {"world", "steering", "moving", "targets", "fog",
                                                 "light", "bullets",  "lidar",  "odd-rays"};

static segcast_status (*const parts[GAME_PARTS])(game *g) = {
    update_world, steer_bodies, move_bodies, find_targets, lift_fog,
    cast_light,   fly_bullets,  scan_lidar,  cast_odd_rays};

static bool make_room(list *answers, size_t capacity, size_t item_size) {
    void *larger = realloc(answers->items, capacity * item_size);
    if (larger != NULL) {
        answers->items = larger;
        answers->capacity = capacity;
    }
    return larger != NULL;
}

segcast_status game_create(bool has_cover, game **out) {
    game *g = *out = calloc(1, sizeof *g);
    if (g == NULL) {
        return SEGCAST_NO_MEMORY;
    }
    g->has_cover = has_cover;
    g->random = (world_random){SEED};
    if (!town_make(TOWN_BLOCKS, SEED, &g->town) ||
        !make_room(&g->contacts, BODIES, sizeof(contact)) ||
        !make_room(&g->impacts, BULLETS, sizeof(uint32_t)) ||
        !make_room(&g->light_vertices, LAMPS, sizeof(vector))) {
        return SEGCAST_NO_MEMORY;
    }
    /* In a street in the middle of the town, a few steps before more of it must be loaded. */
    g->player = (vector){527.7F, 513};
    g->pace = 0.15F;
    if (has_cover) {
        level_add_crates(g);
    }
    populate(g);
    return level_load(g);
}

void game_destroy(game *g) {
    if (g != NULL) {
        segcast_scene_destroy(g->scene);
        town_free(&g->town);
        free(g->contacts.items);
        free(g->impacts.items);
        free(g->light_vertices.items);
        free(g);
    }
}

segcast_status game_play(game *g, double (*clock)(void), double seconds[GAME_PARTS]) {
    segcast_status status = SEGCAST_OK;
    for (size_t part = 0; part < GAME_PARTS && status == SEGCAST_OK; part++) {
        double start = clock();
        status = parts[part](g);
        seconds[part] = clock() - start;
    }
    g->frame++;
    return status;
}

bool list_grew(list *answers, size_t item_size, segcast_status *status) {
    if (*status == SEGCAST_NO_ROOM && !make_room(answers, 2 * answers->count, item_size)) {
        *status = SEGCAST_NO_MEMORY;
    }
    return *status == SEGCAST_NO_ROOM;
}
