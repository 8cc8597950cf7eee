#include "cli/layers.h"

#include <math.h>
#include <stdlib.h>

enum { NORMAL_LENGTH = 10 }; /* in pixels */

double value_or(const io_table *table, size_t column, size_t row, double fallback) {
    return io_has(table, column) ? io_floats(table, column)[row] : fallback;
}

void draw_dots(const canvas *c, const io_table *table, size_t x_column, double pixels) {
    for (size_t i = 0; i < table->count; i++) {
        canvas_circle(c, spot_in(table, x_column, i), pixels * c->pixel);
    }
}

/* Those that are endless, or the others. Nothing meets a seam, so none is drawn. */
static void draw_some_walls(const canvas *c, const io_table *walls, bool endless) {
    for (size_t i = 0; i < walls->count && !c->out->failed; i++) {
        bool is_endless = value_or(walls, WALL_BOTTOM, i, -INFINITY) == -INFINITY &&
                          value_or(walls, WALL_TOP, i, INFINITY) == INFINITY;
        if (is_endless != endless || (io_has(walls, WALL_SOLID) &&
                                      abs(io_sides(walls, WALL_SOLID)[i]) == SEGCAST_SEAM_BEHIND)) {
            continue;
        }
        spot a = spot_in(walls, WALL_AX, i), b = spot_in(walls, WALL_BX, i);
        double radius = value_or(walls, WALL_RADIUS, i, 0);
        if (radius > 0) {
            canvas_capsule(c, a, b, radius);
        } else {
            canvas_line(c, a, b);
        }
    }
}

void draw_walls(const canvas *c, const io_table *walls) {
    if (io_has_heights(walls)) {
        canvas_layer(c, "low-walls", "stroke=\"#b08968\" stroke-width=\"1.5\"");
        draw_some_walls(c, walls, false);
        canvas_end_layer(c);
    }
    canvas_layer(c, "walls", "stroke=\"#2b2f36\" stroke-width=\"1.5\"");
    draw_some_walls(c, walls, true);
    canvas_end_layer(c);
}

static spot contact(const answers *a, size_t entry) {
    return (spot){a->hits.x[entry], a->hits.y[entry]};
}

/* A ray runs to its closest contact; where all are shown, to its end. */
static void draw_paths(const canvas *c, const answers *a, const io_table *rays) {
    canvas_layer(c, "rays", "stroke=\"#e8930c\" stroke-opacity=\"0.6\"");
    for (size_t ray = a->first; ray < a->first + a->rays; ray++) {
        float end_x = 0, end_y = 0;
        io_ray_end(rays, ray, &end_x, &end_y);
        spot end = a->mode == MODE_ALL ? (spot){end_x, end_y} : contact(a, ray - a->first);
        canvas_capsule(c, spot_in(rays, RAY_X, ray), end, value_or(rays, RAY_RADIUS, ray, 0));
    }
    canvas_end_layer(c);
}

static void draw_contacts(const canvas *c, const answers *a) {
    double length = NORMAL_LENGTH * c->pixel;
    canvas_layer(c, "contacts", "stroke=\"#d1242f\" fill=\"#d1242f\"");
    for (size_t i = 0; i < a->count; i++) {
        if (a->hits.segment[i] != SEGCAST_NONE) {
            spot at = contact(a, i);
            canvas_circle(c, at, 1.5 * c->pixel);
            canvas_line(c, at,
                        (spot){at.x + length * a->hits.nx[i], at.y + length * a->hits.ny[i]});
        }
    }
    canvas_end_layer(c);
}

bool draw_rays(const canvas *c, const query *q, const io_table *rays, io_report *report) {
    answers batch = {0};
    bool ok = true;
    for (size_t first = 0; ok && first < rays->count; first += batch.rays) {
        ok = answers_cast(&batch, q, rays, first, report) && !c->out->failed;
        if (ok) {
            draw_paths(c, &batch, rays);
            draw_contacts(c, &batch);
        }
    }
    answers_free(&batch);
    canvas_layer(c, "starts", "fill=\"#b36b00\"");
    draw_dots(c, rays, RAY_X, 1.5);
    canvas_end_layer(c);
    return ok;
}
