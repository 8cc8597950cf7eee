/* The nearest solid tile to a point in a free one, by looking at the tiles round it. */
#include "peers/grid.h"

#include <math.h>

typedef struct nearest_tile {
    float square; /* of the distance */
    ptrdiff_t tile;
} nearest_tile;

/* The squared distance along one axis from a coordinate to a column or row. */
static inline float gap_squared(float coordinate, ptrdiff_t tile) {
    float gap = fabsf(coordinate - ((float)tile + 0.5F)) - 0.5F;
    return 0.5F * gap * (gap + fabsf(gap));
}

static inline void look_at(const grid_index *map, float x, float y, ptrdiff_t column, ptrdiff_t row,
                           nearest_tile *best) {
    ptrdiff_t tile = row * map->pitch + column;
    if (map->solid[tile] != 0) {
        float square = gap_squared(x, column) + gap_squared(y, row);
        best->tile = square <= best->square ? tile : best->tile;
        best->square = square < best->square ? square : best->square;
    }
}

static inline void answer(const grid_index *map, const peer_near_job *job, size_t point,
                          nearest_tile best) {
    job->distance[point] = sqrtf(best.square);
    job->segment[point] =
        best.tile == PTRDIFF_MIN ? SEGCAST_NONE : (uint32_t)(map->solid + best.tile - map->padded);
}

void grid_scan_square(void *index, const peer_near_job *job) {
    const grid_index *map = index;
    ptrdiff_t reach = (ptrdiff_t)ceilf(job->radius);
    for (size_t i = 0; i < job->count; i++) {
        float x = job->x[i], y = job->y[i];
        nearest_tile best = {job->radius * job->radius, PTRDIFF_MIN};
        for (ptrdiff_t row = (ptrdiff_t)y - reach; row <= (ptrdiff_t)y + reach; row++) {
            for (ptrdiff_t step = -reach; step <= reach; step++) {
                look_at(map, x, y, (ptrdiff_t)x + step, row, &best);
            }
        }
        answer(map, job, i, best);
    }
}

/* Ever larger rings, until the next cannot hold anything nearer. The map's solid surroundings end
 * the search within two tiles of its edge. */
void grid_scan_rings(void *index, const peer_near_job *job) {
    const grid_index *map = index;
    for (size_t i = 0; i < job->count; i++) {
        float x = job->x[i], y = job->y[i];
        ptrdiff_t column = (ptrdiff_t)x, row = (ptrdiff_t)y;
        float off_x = fabsf(x - (float)column - 0.5F), off_y = fabsf(y - (float)row - 0.5F);
        float gap = 0.5F - (off_x > off_y ? off_x : off_y);
        nearest_tile best = {job->radius * job->radius, PTRDIFF_MIN};
        for (ptrdiff_t ring = 1; gap * gap <= best.square; ring++) {
            for (ptrdiff_t step = -ring; step < ring; step++) {
                look_at(map, x, y, column + step, row - ring, &best);
                look_at(map, x, y, column + ring, row + step, &best);
                look_at(map, x, y, column - step, row + ring, &best);
                look_at(map, x, y, column - ring, row - step, &best);
            }
            gap += 1;
        }
        answer(map, job, i, best);
    }
}
