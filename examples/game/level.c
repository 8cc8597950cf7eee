/* The town's tiles as chunks of the scene: streaming them in and out, digging and building. */
#include "game.h"

#include <math.h>

enum { SCREEN_WIDTH = 96, SCREEN_HEIGHT = 48, FRAMES_PER_EDIT = 4, TILES_PER_CRATE = 40 };

static const uint32_t material_layers[MATERIALS] = {[TOWN_STONE] = TOWN_SOLID | TOWN_OPAQUE,
                                                    [TOWN_GLASS] = TOWN_SOLID,
                                                    [CRATE] = TOWN_SOLID | TOWN_OPAQUE};
static const float material_top[MATERIALS] = {
    [TOWN_STONE] = INFINITY, [TOWN_GLASS] = INFINITY, [CRATE] = 1};

static segcast_tiles with_materials(const game *g, segcast_tiles tiles) {
    tiles.material_layers = material_layers;
    tiles.material_top = with_cover(g, material_top);
    return tiles;
}

/* Anywhere but in the streets. */
void level_add_crates(game *g) {
    const size_t side = g->town.side;
    for (size_t tile = 0; tile < side * side; tile++) {
        if (g->town.tile[tile] == TOWN_FREE && tile % TOWN_BLOCK > 1 &&
            tile / side % TOWN_BLOCK > 1 && world_random_below(&g->random, TILES_PER_CRATE) == 0) {
            g->town.tile[tile] = CRATE;
        }
    }
}

static int first_block(float player) {
    return ((int)player + TOWN_BLOCK / 2) / TOWN_BLOCK - TOWN_WINDOW_BLOCKS / 2;
}

segcast_tiles level_window(const game *g) {
    return with_materials(g, town_window(&g->town, (size_t)first_block(g->player.x),
                                         (size_t)first_block(g->player.y), TOWN_WINDOW_BLOCKS));
}

segcast_tiles level_screen(const game *g) {
    segcast_tiles tiles = with_materials(g, town_tiles(&g->town));
    tiles.window.column = (uint32_t)g->player.x - SCREEN_WIDTH / 2;
    tiles.window.row = (uint32_t)g->player.y - SCREEN_HEIGHT / 2;
    tiles.window.width = SCREEN_WIDTH;
    tiles.window.height = SCREEN_HEIGHT;
    return tiles;
}

/* Makes a block's walls from its tiles, in place of whatever its chunk held. */
static segcast_status load_block(game *g, int column, int row) {
    const segcast_tiles tiles =
        with_materials(g, town_window(&g->town, (size_t)column, (size_t)row, 1));
    const segcast_segment_buffer room = {.capacity = TOWN_BLOCK_WALLS,
                                         .ax = g->outline.ax,
                                         .ay = g->outline.ay,
                                         .bx = g->outline.bx,
                                         .by = g->outline.by,
                                         .layers = g->outline.layers,
                                         .solid = g->outline.solid,
                                         .top = g->outline.top};
    segcast_segments walls = {.ax = room.ax,
                              .ay = room.ay,
                              .bx = room.bx,
                              .by = room.by,
                              .layers = room.layers,
                              .solid = room.solid,
                              .top = with_cover(g, room.top)};
    segcast_status status = segcast_segments_from_tiles(&tiles, &room, &walls.count);
    if (status != SEGCAST_OK) {
        return status;
    }
    chunk *place = &g->chunks[chunk_index(column, row)];
    place->column = column;
    place->row = row;
    return place->handle == 0 ? segcast_scene_add_chunk(g->scene, &walls, &place->handle, NULL)
                              : segcast_scene_replace_chunk(g->scene, place->handle, &walls, NULL);
}

/* Loads up to so many of the window's missing blocks. */
static segcast_status load_missing(game *g, int most) {
    segcast_status status = SEGCAST_OK;
    for (int i = 0; i < CHUNKS && most > 0 && status == SEGCAST_OK; i++) {
        int column = first_block(g->player.x) + i % TOWN_WINDOW_BLOCKS;
        int row = first_block(g->player.y) + i / TOWN_WINDOW_BLOCKS;
        const chunk *place = &g->chunks[chunk_index(column, row)];
        if (place->handle == 0 || place->column != column || place->row != row) {
            status = load_block(g, column, row);
            g->totals.chunks_loaded++;
            most--;
        }
    }
    return status;
}

segcast_status level_load(game *g) {
    segcast_status status = segcast_scene_create(&(segcast_segments){0}, NULL, &g->scene);
    return status == SEGCAST_OK ? load_missing(g, CHUNKS) : status;
}

/* One block in a frame keeps up with the player, and spreads the work. */
segcast_status level_stream(game *g) {
    return load_missing(g, 1);
}

/* A tile on the edge of a block also changes the walls of the block beside it. */
static segcast_status change_tile(game *g, int x, int y, uint8_t material) {
    g->town.tile[(size_t)y * g->town.side + (size_t)x] = material;
    g->totals.tiles_changed++;
    segcast_status status = SEGCAST_OK;
    for (int row = (y - 1) / TOWN_BLOCK; row <= (y + 1) / TOWN_BLOCK; row++) {
        for (int column = (x - 1) / TOWN_BLOCK; column <= (x + 1) / TOWN_BLOCK; column++) {
            status = status == SEGCAST_OK ? load_block(g, column, row) : status;
        }
    }
    return status;
}

/* Now and then a tile on the screen is blown away, or built where no body stands. */
segcast_status level_edit(game *g) {
    const segcast_tiles screen = level_screen(g);
    int x = (int)(screen.window.column + world_random_below(&g->random, SCREEN_WIDTH));
    int y = (int)(screen.window.row + world_random_below(&g->random, SCREEN_HEIGHT));
    if (g->frame % FRAMES_PER_EDIT != 0 || y == (int)g->player.y) {
        return SEGCAST_OK;
    }
    if (screen.solid[(size_t)y * screen.width + (size_t)x] != TOWN_FREE) {
        return change_tile(g, x, y, TOWN_FREE);
    }
    const float centre_x = (float)x + 0.5F, centre_y = (float)y + 0.5F, clearance = 1;
    const uint32_t mask = TOWN_BODY;
    const segcast_probes site = {
        .count = 1, .x = &centre_x, .y = &centre_y, .radius = &clearance, .mask = &mask};
    uint32_t body = SEGCAST_NONE;
    segcast_status status =
        segcast_nearest(g->scene, &site, &(segcast_neighbors){.id = &body}, &g->options);
    return status == SEGCAST_OK && body == SEGCAST_NONE ? change_tile(g, x, y, TOWN_STONE) : status;
}
