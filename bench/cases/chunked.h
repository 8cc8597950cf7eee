/* A square of the town's blocks in a scene, each as a chunk. */
#ifndef BENCH_CHUNKED_H
#define BENCH_CHUNKED_H

#include "cases/fixture.h"

typedef struct chunked_town {
    town *place;
    size_t side; /* in blocks */
    segcast_scene *scene;
    uint32_t *handle; /* by block of the town; 0 if it is not loaded */
} chunked_town;

/* Loads `side` by `side` blocks, from that column and row. It lasts as long as the scope. */
chunked_town chunked_make(scope *owner, town *place, size_t corner, size_t side);
/* The walls of one block, or of the same square all together, in the order of its blocks. */
segcast_segments chunked_block_walls(scope *owner, const town *place, size_t column, size_t row);
segcast_segments chunked_all_walls(scope *owner, const town *place, size_t side);
/* Builds or digs one random tile of a block. It is not on the block's edge, so no other changes. */
void chunked_edit(const town *place, size_t column, size_t row, world_random *random);
/* A window that has crossed the whole town to its first corner, with so many edits on the way. */
chunked_town chunked_age(scope *owner, size_t edits);

#endif
