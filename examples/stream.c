/* A miner digs east through a map of stone and glass, of which only the nearest chunks are loaded.
 *
 * Each chunk is a window of the one array of tiles. Digging changes a tile and remakes its chunk.
 */
#include <segcast/segcast.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOLID = 1, OPAQUE = 2 }; /* layers */
enum { FREE, STONE, GLASS };    /* materials */
enum { SIDE = 16, ACROSS = 12, DOWN = 3, WIDTH = ACROSS * SIDE, HEIGHT = DOWN * SIDE };
enum { MOST_EDGES = 4 * SIDE * SIDE };

static const uint32_t material_layers[] = {[STONE] = SOLID | OPAQUE, [GLASS] = SOLID};
static uint8_t map[HEIGHT][WIDTH];
static uint32_t chunks[DOWN][ACROSS]; /* handles; 0 is not loaded */

static void check(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "segcast: %s\n", segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* Loads a chunk, or makes it again. */
static void make_chunk(segcast_scene *scene, uint32_t column, uint32_t row) {
    static float ax[MOST_EDGES], ay[MOST_EDGES], bx[MOST_EDGES], by[MOST_EDGES];
    static uint32_t layers[MOST_EDGES];
    static int8_t solid[MOST_EDGES];
    const segcast_tiles tiles = {.width = WIDTH,
                                 .height = HEIGHT,
                                 .solid = (const uint8_t *)map,
                                 .window = {column * SIDE, row * SIDE, SIDE, SIDE},
                                 .material_layers = material_layers};
    const segcast_segment_buffer buffer = {.capacity = MOST_EDGES,
                                           .ax = ax,
                                           .ay = ay,
                                           .bx = bx,
                                           .by = by,
                                           .layers = layers,
                                           .solid = solid};
    segcast_segments walls = {
        .ax = ax, .ay = ay, .bx = bx, .by = by, .layers = layers, .solid = solid};
    check(segcast_segments_from_tiles(&tiles, &buffer, &walls.count));

    uint32_t *chunk = &chunks[row][column];
    check(*chunk ? segcast_scene_replace_chunk(scene, *chunk, &walls, NULL)
                 : segcast_scene_add_chunk(scene, &walls, chunk, NULL));
}

/* Keeps the miner's column of chunks loaded, and one to each side. */
static void stream(segcast_scene *scene, float x) {
    for (uint32_t row = 0; row < DOWN; row++) {
        for (uint32_t column = 0; column < ACROSS; column++) {
            const bool wanted = abs((int)column - (int)x / SIDE) <= 1;
            if (wanted && !chunks[row][column]) {
                make_chunk(scene, column, row);
            } else if (!wanted && chunks[row][column]) {
                check(segcast_scene_remove_chunk(scene, chunks[row][column]));
                chunks[row][column] = 0;
            }
        }
    }
}

/* The hole's walls are edges of the tiles round it, and those may be in the next chunk. */
static void dig(segcast_scene *scene, uint32_t x, uint32_t y) {
    map[y][x] = FREE;
    for (uint32_t row = (y ? y - 1 : 0) / SIDE; row <= (y + 1) / SIDE && row < DOWN; row++) {
        for (uint32_t column = (x ? x - 1 : 0) / SIDE; column <= (x + 1) / SIDE && column < ACROSS;
             column++) {
            if (chunks[row][column]) {
                make_chunk(scene, column, row);
            }
        }
    }
}

int main(void) {
    enum { START = 2, GOAL = WIDTH - 4, ROW = SIDE, VEIN = 10 };
    for (size_t y = 0; y < HEIGHT; y++) {
        for (size_t x = 0; x < WIDTH; x++) {
            map[y][x] = x % VEIN == 0 ? GLASS : STONE;
        }
    }
    map[ROW][START] = FREE;
    segcast_scene *scene;
    check(segcast_scene_create(&(segcast_segments){0}, NULL, &scene));

    int stone = 0, glass = 0;
    for (uint32_t column = START; column < GOAL; column++) {
        const float x = (float)column + 0.5F, y = ROW + 0.5F;
        stream(scene, x);
        segcast_hit hit;
        check(segcast_closest_one(scene, x, y, x + 1, y, SOLID, SEGCAST_NONE, &hit, NULL));

        /* The scene knows what the pick struck; a miss would read as layers 0. */
        uint32_t layers;
        const segcast_segment_columns struck = {.layers = &layers};
        check(segcast_scene_get_segments(scene, &hit.segment, 1, &struck, NULL));
        stone += layers == material_layers[STONE];
        glass += layers == material_layers[GLASS];
        dig(scene, column + 1, ROW);
    }

    segcast_scene_info info;
    check(segcast_scene_get_info(scene, &info));
    printf("dug %d tiles of stone and %d of glass; %zu of %d chunks are loaded\n", stone, glass,
           info.chunk_count, ACROSS * DOWN);
    segcast_scene_destroy(scene);
    return stone + glass == GOAL - START && glass == GOAL / VEIN ? EXIT_SUCCESS : EXIT_FAILURE;
}
