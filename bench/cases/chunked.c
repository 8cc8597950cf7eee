#include "cases/chunked.h"

#include <string.h>

segcast_segments chunked_block_walls(scope *owner, const town *place, size_t column, size_t row) {
    const segcast_tiles tiles = town_window(place, column, row, 1);
    return own_tile_walls(owner, &tiles);
}

segcast_segments chunked_all_walls(scope *owner, const town *place, size_t side) {
    size_t room = side * side * TOWN_BLOCK_WALLS, count = 0;
    float *ax = scope_floats(owner, room), *ay = scope_floats(owner, room);
    float *bx = scope_floats(owner, room), *by = scope_floats(owner, room);
    uint32_t *layers = scope_wholes(owner, room);
    for (size_t block = 0; block < side * side; block++) {
        const segcast_segments part = chunked_block_walls(owner, place, block % side, block / side);
        memcpy(ax + count, part.ax, part.count * sizeof *ax);
        memcpy(ay + count, part.ay, part.count * sizeof *ay);
        memcpy(bx + count, part.bx, part.count * sizeof *bx);
        memcpy(by + count, part.by, part.count * sizeof *by);
        memcpy(layers + count, part.layers, part.count * sizeof *layers);
        count += part.count;
    }
    return (segcast_segments){
        .count = count, .ax = ax, .ay = ay, .bx = bx, .by = by, .layers = layers};
}

void chunked_edit(const town *place, size_t column, size_t row, world_random *random) {
    size_t x = column * TOWN_BLOCK + 1 + world_random_below(random, TOWN_BLOCK - 2);
    size_t y = row * TOWN_BLOCK + 1 + world_random_below(random, TOWN_BLOCK - 2);
    uint8_t *tile = &place->tile[y * place->side + x];
    *tile = *tile == TOWN_FREE ? TOWN_STONE : TOWN_FREE;
}

/* Adds the block's chunk, or replaces it. */
static void load_block(const chunked_town *loaded, size_t column, size_t row) {
    uint32_t *handle = &loaded->handle[row * loaded->place->blocks + column];
    scope brief = {0};
    const segcast_segments walls = chunked_block_walls(&brief, loaded->place, column, row);
    require(*handle == 0 ? segcast_scene_add_chunk(loaded->scene, &walls, handle, NULL)
                         : segcast_scene_replace_chunk(loaded->scene, *handle, &walls, NULL));
    scope_close(&brief);
}

static void move_window(const chunked_town *loaded, size_t corner) {
    size_t blocks = loaded->place->blocks;
    for (int adds = 0; adds < 2; adds++) {
        for (size_t block = 0; block < blocks * blocks; block++) {
            size_t column = block % blocks, row = block / blocks;
            bool is_wanted = column - corner < loaded->side && row - corner < loaded->side;
            if (!is_wanted && loaded->handle[block] != 0) {
                require(segcast_scene_remove_chunk(loaded->scene, loaded->handle[block]));
                loaded->handle[block] = 0;
            } else if (adds && is_wanted && loaded->handle[block] == 0) {
                load_block(loaded, column, row);
            }
        }
    }
}

chunked_town chunked_make(scope *owner, town *place, size_t corner, size_t side) {
    const chunked_town loaded = {place, side,
                                 own_scene_in(owner, &(segcast_segments){0}, SEGCAST_MESH_ON),
                                 scope_wholes(owner, place->blocks * place->blocks)};
    move_window(&loaded, corner);
    return loaded;
}

chunked_town chunked_age(scope *owner, size_t edits) {
    const size_t stops = TOWN_BLOCKS - TOWN_WINDOW_BLOCKS + 1;
    const chunked_town loaded =
        chunked_make(owner, fixture_town(owner, TOWN_BLOCKS), stops - 1, TOWN_WINDOW_BLOCKS);
    world_random random = {16};
    for (size_t corner = stops; corner-- > 0;) {
        move_window(&loaded, corner);
        for (size_t i = 0; i < edits / stops; i++) {
            size_t column = corner + world_random_below(&random, TOWN_WINDOW_BLOCKS);
            size_t row = corner + world_random_below(&random, TOWN_WINDOW_BLOCKS);
            chunked_edit(loaded.place, column, row, &random);
            load_block(&loaded, column, row);
        }
    }
    return loaded;
}
