/* Recursive shadowcasting, with its slopes and its circle in tables. In each octant a tile has a
 * depth and an offset from 0 to the depth, and a slope is offset over depth. A solid tile is lit if
 * any of it shows, and a free one if its centre does. */
#include "harness/support.h"
#include "peers/grid.h"

#include <math.h>
#include <string.h>

typedef struct tile_slopes {
    float low, centre, high;
} tile_slopes;

struct grid_fog {
    const grid_index *map;
    bool as_bits;
    int range;
    int last_offset[GRID_MARGIN]; /* in range, at each depth */
    tile_slopes slopes[GRID_MARGIN][GRID_MARGIN];
    size_t word_count;
    uint64_t lit[]; /* laid out as the padded map is */
};

typedef struct octant {
    const grid_fog *fog;
    const uint8_t *solid;
    uint64_t *lit;
    ptrdiff_t eye, deeper, across;
} octant;

static inline void light(uint64_t *lit, size_t tile, bool shows, bool as_bits) {
    if (as_bits) {
        lit[tile / 64] |= (uint64_t)shows << tile % 64;
    } else {
        ((uint8_t *)lit)[tile] |= shows;
    }
}

typedef void (*wedge_scan)(const octant *view, int depth, float low, float high);

/* Lights what shows between two slopes. Each gap but a row's last is scanned by recursion. */
static inline __attribute__((always_inline)) void
scan(const octant *view, int depth, float low, float high, bool as_bits, wedge_scan recurse) {
    const octant at = *view;
    for (; depth <= at.fog->range && low < high; depth++) {
        const tile_slopes *slopes = at.fog->slopes[depth];
        int offset = (int)(low * ((float)depth - 0.5F) + 0.5F);
        int last = (int)(high * ((float)depth + 0.5F) + 0.5F);
        last = last < at.fog->last_offset[depth] ? last : at.fog->last_offset[depth];
        if (offset > last) {
            return;
        }
        ptrdiff_t tile = at.eye + depth * at.deeper + offset * at.across;
        for (; offset <= last; offset++, tile += at.across) {
            const tile_slopes *here = &slopes[offset];
            if (at.solid[tile] == 0) {
                light(at.lit, (size_t)tile, (low < here->centre) & (here->centre < high), as_bits);
                continue;
            }
            light(at.lit, (size_t)tile, true, as_bits);
            if (low < here->low) {
                recurse(view, depth + 1, low, here->low);
            }
            low = here->high;
        }
    }
}

static void scan_to_bits(const octant *view, int depth, float low, float high) {
    scan(view, depth, low, high, true, scan_to_bits);
}

static void scan_to_bytes(const octant *view, int depth, float low, float high) {
    scan(view, depth, low, high, false, scan_to_bytes);
}

grid_fog *grid_fog_make(const grid_index *map, bool as_bits) {
    size_t tiles = (size_t)(map->pitch * (map->height + 2 * (ptrdiff_t)GRID_MARGIN));
    size_t word_count = tiles / (as_bits ? 64 : sizeof(uint64_t)) + 1;
    grid_fog *fog = allocate(1, sizeof *fog + word_count * sizeof(uint64_t));
    fog->map = map;
    fog->as_bits = as_bits;
    fog->word_count = word_count;
    for (int depth = 1; depth < GRID_MARGIN; depth++) {
        for (int offset = 0; offset <= depth; offset++) {
            float d = (float)depth, o = (float)offset;
            fog->slopes[depth][offset] =
                (tile_slopes){(o - 0.5F) / (d + 0.5F), o / d, (o + 0.5F) / (d - 0.5F)};
        }
    }
    return fog;
}

static void set_range(grid_fog *fog, int range) {
    fog->range = range;
    for (int depth = 1; depth <= range; depth++) {
        fog->last_offset[depth] = (int)fmin(depth, sqrt(range * range - depth * depth));
    }
}

void grid_shadowcast(grid_fog *fog, const grid_fog_job *job) {
    const grid_index *map = fog->map;
    const ptrdiff_t steps[] = {1, map->pitch, -1, -map->pitch};
    const float overlap = 0.001F; /* takes in the centres on an octant's borders */
    const wedge_scan start = fog->as_bits ? scan_to_bits : scan_to_bytes;
    if (fog->range != job->range) {
        set_range(fog, job->range);
    }
    memset(fog->lit, 0, fog->word_count * sizeof *fog->lit);
    for (size_t i = 0; i < job->count; i++) {
        ptrdiff_t eye =
            map->solid - map->padded + (ptrdiff_t)job->y[i] * map->pitch + (ptrdiff_t)job->x[i];
        light(fog->lit, (size_t)eye, true, fog->as_bits);
        for (size_t k = 0; k < 8; k++) {
            const octant view = {fog, map->padded,  fog->lit,
                                 eye, steps[k / 2], steps[(k / 2 + 1 + 2 * (k % 2)) % 4]};
            start(&view, 1, -overlap, 1 + overlap);
        }
    }
}

bool grid_fog_is_lit(const grid_fog *fog, size_t column, size_t row) {
    const grid_index *map = fog->map;
    size_t tile = (size_t)(map->solid - map->padded) + row * (size_t)map->pitch + column;
    return fog->as_bits ? has_bit(fog->lit, tile) : ((const uint8_t *)fog->lit)[tile] != 0;
}
