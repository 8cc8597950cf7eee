/* The grid traversal of Amanatides and Woo, in float. A ray starts in a free tile, and its
 * `segment` is the solid tile that it enters. One that passes exactly through a corner looks at
 * only one of the tiles beside it. */
#include "peers/grid.h"

#include <math.h>

/* The ray's t at the next border between tiles, and the t and the offset from one to the next. */
typedef struct axis {
    float next, spacing;
    ptrdiff_t step;
} axis;

static inline axis start_axis(float start, float end, ptrdiff_t tile, ptrdiff_t step) {
    float delta = end - start, spacing = 1 / (fabsf(delta) + 1e-30F);
    ptrdiff_t is_forward = !signbit(delta);
    return (axis){fabsf((float)(tile + is_forward) - start) * spacing, spacing,
                  (2 * is_forward - 1) * step};
}

static inline void walk(const grid_index *map, const peer_job *job, size_t ray, bool selects) {
    ptrdiff_t column = (ptrdiff_t)job->x[ray], row = (ptrdiff_t)job->y[ray];
    axis x = start_axis(job->x[ray], job->end_x[ray], column, 1);
    axis y = start_axis(job->y[ray], job->end_y[ray], row, map->pitch);
    const uint8_t *solid = map->solid;
    ptrdiff_t tile = row * map->pitch + column;
    float t = 0;
    do {
        if (selects) { /* products, since compilers turn a choice between floats into a branch */
            ptrdiff_t along_x = x.next < y.next;
            float share = (float)along_x;
            t = x.next < y.next ? x.next : y.next;
            tile += y.step + ((x.step - y.step) & -along_x);
            x.next += share * x.spacing;
            y.next += (1 - share) * y.spacing;
        } else if (x.next < y.next) {
            t = x.next;
            x.next += x.spacing;
            tile += x.step;
        } else {
            t = y.next;
            y.next += y.spacing;
            tile += y.step;
        }
    } while (t <= 1 && solid[tile] == 0);
    uint32_t number = (uint32_t)(solid + tile - map->padded);
    peer_answer(job, ray, t <= 1 ? number : SEGCAST_NONE, t <= 1 ? t : 1, 0, 0);
}

void grid_walk_with_branches(void *index, const peer_job *job) {
    const peer_job asked = *job;
    for (size_t ray = 0; ray < asked.count; ray++) {
        walk(index, &asked, ray, false);
    }
}

void grid_walk_with_selects(void *index, const peer_job *job) {
    const peer_job asked = *job;
    for (size_t ray = 0; ray < asked.count; ray++) {
        walk(index, &asked, ray, true);
    }
}
