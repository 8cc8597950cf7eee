#include "cli/layers.h"

#include "cli/sightings.h"

#include <math.h>

enum { NORMAL_LENGTH = 10, LONGEST_CONE = 26 }; /* in pixels */
enum { FEW_AGENTS = 16 };

/* The point in a column and the one after it. */
static spot spot_in(const io_table *table, size_t x_column, size_t row) {
    return (spot){io_floats(table, x_column)[row], io_floats(table, x_column + 1)[row]};
}

static double value_or(const io_table *table, size_t column, size_t row, double fallback) {
    return io_has(table, column) ? io_floats(table, column)[row] : fallback;
}

static void draw_dots(const canvas *c, const io_table *table, size_t x_column, double pixels) {
    for (size_t i = 0; i < table->count; i++) {
        canvas_circle(c, spot_in(table, x_column, i), pixels * c->pixel);
    }
}

void draw_walls(const canvas *c, const io_table *walls) {
    canvas_layer(c, "walls", "stroke=\"#2b2f36\" stroke-width=\"1.5\"");
    for (size_t i = 0; i < walls->count && !c->out->failed; i++) {
        spot a = spot_in(walls, WALL_AX, i), b = spot_in(walls, WALL_BX, i);
        double radius = value_or(walls, WALL_RADIUS, i, 0);
        if (radius > 0) {
            canvas_capsule(c, a, b, radius);
        } else {
            canvas_line(c, a, b);
        }
    }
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

/* A crowd's cones would hide the level, so they are cut short. An agent that sees all has none. */
static void draw_cone(const canvas *c, const io_table *crowd, size_t i) {
    const double radians_per_degree = 3.14159265358979323846 / 180;
    double range = value_or(crowd, AGENT_RANGE, i, INFINITY),
           fov = value_or(crowd, AGENT_FOV, i, 360);
    double x = value_or(crowd, AGENT_FACING_X, i, 0), y = value_or(crowd, AGENT_FACING_Y, i, 0);
    double most = crowd->count <= FEW_AGENTS ? INFINITY : LONGEST_CONE * c->pixel;
    if (fov < 360 && (x != 0 || y != 0)) {
        canvas_sector(c, spot_in(crowd, AGENT_X, i), fmin(range, most), atan2(y, x),
                      fov * radians_per_degree);
    } else if (range < INFINITY) {
        canvas_circle(c, spot_in(crowd, AGENT_X, i), fmin(range, most));
    }
}

typedef struct crowd_picture {
    const canvas *c;
    const io_table *crowd;
} crowd_picture;

static bool draw_sight_line(void *user, size_t observer, size_t target) {
    const crowd_picture *p = user;
    canvas_line(p->c, spot_in(p->crowd, AGENT_X, observer), spot_in(p->crowd, AGENT_X, target));
    return !p->c->out->failed;
}

bool draw_agents(const canvas *c, const query *q, const io_table *crowd, io_report *report) {
    canvas_layer(c, "cones", "fill=\"#1f6feb\" fill-opacity=\"0.12\"");
    for (size_t i = 0; i < crowd->count; i++) {
        draw_cone(c, crowd, i);
    }
    canvas_end_layer(c);

    double seconds = 0;
    canvas_layer(c, "sight", "stroke=\"#1a9850\" stroke-opacity=\"0.6\"");
    bool ok =
        sightings_visit(q, crowd, draw_sight_line, &(crowd_picture){c, crowd}, &seconds, report);
    canvas_end_layer(c);

    canvas_layer(c, "agents", "fill=\"#1f6feb\"");
    draw_dots(c, crowd, AGENT_X, 3);
    canvas_end_layer(c);
    return ok;
}
