#include "index/solid/raster.h"

enum { LEAST_FACES = 16, CELLS_PER_FACE = 32, MOST_CELLS = 1 << 22, RIM = 2 };

/* In cells. No coordinate here is above 2^18 cells, so this covers all rounding in double. */
#define SLACK 0x1p-10

static void mark_face(const sc_solid_raster *raster, sc_line line) {
    line = line.ay <= line.by ? line : sc_reversed(line);
    const double ax = (line.ax - raster->low_x) * raster->scale,
                 ay = (line.ay - raster->low_y) * raster->scale;
    const double bx = (line.bx - raster->low_x) * raster->scale,
                 by = (line.by - raster->low_y) * raster->scale;
    const bool level = by - ay < SLACK;
    const double slope = level ? 0 : (bx - ax) / (by - ay);
    for (uint32_t row = (uint32_t)(ay - SLACK); row <= by + SLACK; row++) {
        const double from = ax + sc_maxd(row - SLACK - ay, 0) * slope;
        const double until = bx - sc_maxd(by - (row + 1 + SLACK), 0) * slope;
        const size_t first = (uint32_t)(sc_mind(from, until) - SLACK),
                     last = (uint32_t)(sc_maxd(from, until) + SLACK);
        memset(raster->cells + (size_t)row * raster->width + first, SC_MIXED, last + 1 - first);
    }
}

bool sc_raster_outline(sc_solid_raster *raster, const sc_set *set, sc_memory *memory) {
    sc_box box = sc_empty_box();
    double faces = 0, length = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->flags[i] & SC_FACE) {
            const sc_line line = set->lines[i];
            box = sc_box_union(box, sc_line_box(line));
            length += sc_larger_axis(line.bx - line.ax, line.by - line.ay);
            faces++;
        }
    }
    const double width = (double)box.high_x - box.low_x, height = (double)box.high_y - box.low_y;
    const double cells = sc_mind(faces * CELLS_PER_FACE, MOST_CELLS);
    const double side = sc_maxd(width, height);
    const double cell = sc_maxd(sqrt(side * sc_maxd(sc_mind(width, height), side / 64) / cells),
                                sc_box_magnitude(box) * 0x1p-18);
    if (faces < LEAST_FACES || cell < 0x1p-60 || length > cells * cell) {
        return true;
    }
    *raster = (sc_solid_raster){.width = (uint32_t)(width / cell) + 2 * RIM + 1,
                                .height = (uint32_t)(height / cell) + 2 * RIM + 1,
                                .low_x = box.low_x - (RIM - 0.25) * cell,
                                .low_y = box.low_y - (RIM - 0.25) * cell,
                                .scale = 1 / cell};
    const size_t count = (size_t)raster->width * raster->height;
    raster->grounds = sc_allocate(memory, SC_UNFILLED * sizeof(sc_ground) + count);
    if (!raster->grounds) {
        return false;
    }
    raster->grounds[SC_MIXED] = (sc_ground){0, SEGCAST_NONE};
    raster->cells = memset(raster->grounds + SC_UNFILLED, SC_UNFILLED, count);
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->flags[i] & SC_FACE) {
            mark_face(raster, set->lines[i]);
        }
    }
    return true;
}
