#include "worlds/town.h"

#include <stdlib.h>

enum { STREET = 2, LOOSE_TILES = 14, ROCKS = 24 };
enum { ROOMS = 3, ROOM_PITCH = 8, BUILDING_START = 4, OPENING_START = 3, OPENING = 2 };

/* One block while it is made. */
typedef struct site {
    const town *place;
    town_block *block;
    size_t left, bottom;
    world_random random;
} site;

static void put(const site *here, size_t x, size_t y, uint8_t material) {
    here->place->tile[(here->bottom + y) * here->place->side + here->left + x] = material;
}

/* A column or row that is at least `margin` from the streets. */
static size_t off_street(site *here, uint32_t margin) {
    return STREET + margin + world_random_below(&here->random, TOWN_BLOCK - STREET - 2 * margin);
}

/* One room's wall, from tile (x, y) along x or along y. */
static void build_wall(site *here, size_t x, size_t y, bool along_x) {
    uint32_t kind = world_random_below(&here->random, 10);
    uint8_t filling = kind < 3 ? TOWN_GLASS : TOWN_FREE;
    for (size_t i = 0; i <= ROOM_PITCH; i++) {
        bool is_opening = i >= OPENING_START && i < OPENING_START + OPENING;
        put(here, along_x ? x + i : x, along_x ? y : y + i, is_opening ? filling : TOWN_STONE);
    }
    if (kind >= 8) {
        float left = (float)(here->left + x), bottom = (float)(here->bottom + y);
        here->block->doors[here->block->door_count++] =
            along_x ? (town_door){left + OPENING_START, bottom + 0.5F, OPENING, 0}
                    : (town_door){left + 0.5F, bottom + OPENING_START, 0, OPENING};
    }
}

static void build_rooms(site *here) {
    for (size_t line = 0; line <= ROOMS; line++) {
        for (size_t room = 0; room < ROOMS; room++) {
            size_t across = BUILDING_START + line * ROOM_PITCH;
            size_t along = BUILDING_START + room * ROOM_PITCH;
            build_wall(here, along, across, true);
            build_wall(here, across, along, false);
        }
    }
}

static void place_rock(site *here) {
    uint32_t radius = 1 + world_random_below(&here->random, 2);
    size_t left = off_street(here, radius) - radius;
    size_t bottom = off_street(here, radius) - radius;
    for (uint32_t y = 0; y <= 2 * radius; y++) {
        for (uint32_t x = 0; x <= 2 * radius; x++) {
            int dx = (int)x - (int)radius, dy = (int)y - (int)radius;
            if (dx * dx + dy * dy <= (int)(radius * radius)) {
                put(here, left + x, bottom + y, TOWN_STONE);
            }
        }
    }
}

static void make_block(const town *place, size_t column, size_t row, uint64_t seed) {
    world_random seeds = {seed ^ (uint64_t)row << 48 ^ (uint64_t)column << 32};
    site here = {place,
                 &place->block[row * place->blocks + column],
                 column * TOWN_BLOCK,
                 row * TOWN_BLOCK,
                 {world_random_bits(&seeds)}};
    for (int i = 0; i < LOOSE_TILES; i++) {
        size_t x = off_street(&here, 0);
        put(&here, x, off_street(&here, 0), TOWN_STONE);
    }
    uint32_t kind = world_random_below(&here.random, 10);
    if (kind < 6) {
        build_rooms(&here);
    }
    for (int i = 0; i < ROCKS && kind >= 8; i++) {
        place_rock(&here);
    }
}

bool town_make(size_t blocks, uint64_t seed, town *out) {
    size_t side = blocks * TOWN_BLOCK;
    *out = (town){blocks, side, calloc(side, side), calloc(blocks * blocks, sizeof(town_block))};
    if (out->tile == NULL || out->block == NULL) {
        return false;
    }
    for (size_t block = 0; block < blocks * blocks; block++) {
        make_block(out, block % blocks, block / blocks, seed);
    }
    return true;
}

void town_free(town *place) {
    free(place->tile);
    free(place->block);
}

segcast_tiles town_tiles(const town *place) {
    return town_window(place, 0, 0, place->blocks);
}

segcast_tiles town_window(const town *place, size_t column, size_t row, size_t blocks) {
    static const uint32_t layers[] = {
        [TOWN_STONE] = TOWN_SOLID | TOWN_OPAQUE, [TOWN_GLASS] = TOWN_SOLID};
    uint32_t side = (uint32_t)blocks * TOWN_BLOCK;
    return (segcast_tiles){
        .width = place->side,
        .height = place->side,
        .solid = place->tile,
        .solid_outside = 1,
        .window = {(uint32_t)column * TOWN_BLOCK, (uint32_t)row * TOWN_BLOCK, side, side},
        .material_layers = layers};
}

void town_free_spot(const segcast_tiles *tiles, world_random *random, float *x, float *y) {
    size_t column = 0, row = 0;
    do {
        column = tiles->window.column + world_random_below(random, tiles->window.width);
        row = tiles->window.row + world_random_below(random, tiles->window.height);
    } while (tiles->solid[row * tiles->width + column] != TOWN_FREE);
    *x = (float)column + 0.5F;
    *y = (float)row + 0.5F;
}

/* The angle's sine and cosine come from the tangent of its half, so every platform agrees. */
void town_door_tip(const town_door *door, float share, float *x, float *y) {
    float cosine = (1 - share * share) / (1 + share * share);
    float sine = 2 * share / (1 + share * share);
    *x = door->x + cosine * door->dx - sine * door->dy;
    *y = door->y + sine * door->dx + cosine * door->dy;
}
