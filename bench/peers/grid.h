/* What games on tile maps write for themselves: a grid walk, a scan of nearby tiles and recursive
 * shadowcasting. Tiles are of size 1, from the origin, and all beyond them is solid. */
#ifndef BENCH_GRID_H
#define BENCH_GRID_H

#include "peers/peer.h"

/* Solid tiles all round the map, so that no loop tests its bounds. */
enum { GRID_MARGIN = 16 };

typedef struct grid_index {
    ptrdiff_t width, height, pitch;
    const uint8_t *solid; /* tile (column, row) is at row * pitch + column */
    uint8_t padded[];
} grid_index;

/* The modes of grid_peer. */
void grid_walk_with_branches(void *index, const peer_job *job);
void grid_walk_with_selects(void *index, const peer_job *job);
void grid_scan_square(void *index, const peer_near_job *job);
void grid_scan_rings(void *index, const peer_near_job *job);

/* Observers stand at the centres of the tiles that they are in. The range is below GRID_MARGIN. */
typedef struct grid_fog_job {
    size_t count;
    const float *x, *y;
    int range;
} grid_fog_job;

/* What shadowcasting writes to, and its tables. */
typedef struct grid_fog grid_fog;

/* Release it with free. Lit tiles are kept as bits, or as bytes. */
grid_fog *grid_fog_make(const grid_index *map, bool as_bits);
/* Darkens every tile, and then lights those that an observer sees. */
void grid_shadowcast(grid_fog *fog, const grid_fog_job *job);
bool grid_fog_is_lit(const grid_fog *fog, size_t column, size_t row);

#endif
