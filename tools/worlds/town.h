/* A town of tiles, in square blocks. Six blocks in ten hold a building of 3 by 3 rooms, with an
 * opening in each wall: three in ten are glass and two have a door. Two blocks in ten hold round
 * rocks, and all have loose tiles. The first two rows and columns of each block are a clear street.
 * A smaller town is a corner of a larger one with the same seed. */
#ifndef SEGCAST_WORLDS_TOWN_H
#define SEGCAST_WORLDS_TOWN_H

#include "worlds/random.h"

#include <segcast/segcast.h>

#include <stdbool.h>

enum {
    TOWN_BLOCK = 32,        /* tiles along a block */
    TOWN_BLOCKS = 32,       /* blocks along the whole town */
    TOWN_WINDOW_BLOCKS = 8, /* blocks along the part that a game keeps loaded */
    TOWN_WINDOW = TOWN_WINDOW_BLOCKS * TOWN_BLOCK,
    TOWN_BLOCK_DOORS = 24,                         /* the most in a block */
    TOWN_BLOCK_WALLS = 4 * TOWN_BLOCK * TOWN_BLOCK /* likewise, however it is edited */
};

/* Materials. */
enum { TOWN_FREE, TOWN_STONE, TOWN_GLASS };
/* Layers. Stone and doors are solid and opaque, and glass is only solid. */
enum { TOWN_SOLID = 1, TOWN_OPAQUE = 2, TOWN_BODY = 4 };

typedef struct town_door {
    float x, y;   /* its hinge */
    float dx, dy; /* from there to its tip, when it is shut */
} town_door;

typedef struct town_block {
    size_t door_count;
    town_door doors[TOWN_BLOCK_DOORS];
} town_block;

typedef struct town {
    size_t blocks, side; /* along one side: blocks, and tiles */
    uint8_t *tile;       /* materials, row by row */
    town_block *block;   /* row by row */
} town;

/* False if memory runs out. Free it in any case. */
bool town_make(size_t blocks, uint64_t seed, town *out);
void town_free(town *place);

/* All the tiles, with their materials' layers, closed at the town's edge. */
segcast_tiles town_tiles(const town *place);
/* The same with a window of `blocks` by `blocks`, from that column and row of blocks. */
segcast_tiles town_window(const town *place, size_t column, size_t row, size_t blocks);

/* The centre of a random free tile in the window of `tiles`, which come from this town. */
void town_free_spot(const segcast_tiles *tiles, world_random *random, float *x, float *y);
/* The tip of a door that is shut at a `share` of 0, and stands at a right angle to that at 1. */
void town_door_tip(const town_door *door, float share, float *x, float *y);

#endif
