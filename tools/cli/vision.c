#include "cli/vision.h"

#include "cli/layers.h"
#include "cli/sightings.h"
#include "cli/views.h"

#include <math.h>
#include <stdlib.h>

enum { FEW_AGENTS = 16, LONGEST_CONE = 26 /* pixels, in a crowd */ };

typedef struct crowd_picture {
    const canvas *c;
    const query *q;
    const io_table *crowd;
    size_t beams;
    float tolerance;
} crowd_picture;

void draw_agents(const canvas *c, const io_table *crowd) {
    canvas_layer(c, "agents", "fill=\"#1f6feb\"");
    draw_dots(c, crowd, AGENT_X, 3);
    canvas_end_layer(c);
}

static segcast_status ask_for_polygons(void *user, row_batch *b) {
    const crowd_picture *p = user;
    query level = query_for_views(p->q);
    return ask_polygons(&level, p->tolerance, b);
}

static bool draw_polygon_batch(void *user, const row_batch *b) {
    const crowd_picture *p = user;
    segcast_polygons polygons = polygons_in(b);
    for (size_t row = 0; row < b->rows.count; row++) {
        size_t first = b->offsets[row];
        canvas_polygon(p->c, polygons.x + first, polygons.y + first, b->offsets[row + 1] - first);
    }
    return !p->c->out->failed;
}

static bool has_cone(const io_table *crowd, size_t i) {
    return value_or(crowd, AGENT_FOV, i, 360) < 360 &&
           (value_or(crowd, AGENT_FACING_X, i, 0) != 0 ||
            value_or(crowd, AGENT_FACING_Y, i, 0) != 0);
}

/* Where cones are cut short, an agent with neither cone nor range has none. */
static bool draw_polygons(const canvas *c, const query *q, const io_table *crowd, bool cut_short,
                          io_report *report) {
    static const batch_job job = {"drawing", POLYGON_COLUMNS, ask_for_polygons, draw_polygon_batch};
    float *ranges = calloc(crowd->count + 1, sizeof *ranges);
    if (ranges == NULL) {
        return succeeded(SEGCAST_NO_MEMORY, report);
    }
    double most = cut_short ? LONGEST_CONE * c->pixel : canvas_far(c), seconds = 0;
    for (size_t i = 0; i < crowd->count; i++) {
        double range = value_or(crowd, AGENT_RANGE, i, INFINITY);
        if (!cut_short || range < INFINITY || has_cone(crowd, i)) {
            ranges[i] = (float)fmin(range, most);
        }
    }
    io_table limited = *crowd;
    limited.present |= IO_BIT(AGENT_RANGE);
    limited.columns[AGENT_RANGE] = ranges;
    crowd_picture p = {.c = c, .q = q, .tolerance = cut_short ? 0.01F : 0.001F};
    bool ok = batches_run(&job, &p, &limited, &seconds, report);
    free(ranges);
    return ok;
}

bool draw_views(const canvas *c, const query *q, const io_table *crowd, io_report *report) {
    canvas_layer(c, "views",
                 "fill=\"#1f6feb\" fill-opacity=\"0.2\" stroke=\"#1f6feb\" stroke-opacity=\"0.5\" "
                 "stroke-linejoin=\"round\"");
    bool ok = draw_polygons(c, q, crowd, false, report);
    canvas_end_layer(c);
    return ok;
}

static bool draw_sight_line(void *user, size_t observer, size_t target, float exposure) {
    (void)exposure;
    const crowd_picture *p = user;
    canvas_line(p->c, spot_in(p->crowd, AGENT_X, observer), spot_in(p->crowd, AGENT_X, target));
    return !p->c->out->failed;
}

/* A crowd's whole cones would hide the level. */
bool draw_sight(const canvas *c, const query *q, const io_table *crowd, io_report *report) {
    canvas_layer(c, "cones", "fill=\"#1f6feb\" fill-opacity=\"0.12\"");
    bool ok = draw_polygons(c, q, crowd, crowd->count > FEW_AGENTS, report);
    canvas_end_layer(c);

    double seconds = 0;
    canvas_layer(c, "sight", "stroke=\"#1a9850\" stroke-opacity=\"0.6\"");
    ok = ok && sightings_visit(q, crowd, draw_sight_line, &(crowd_picture){.c = c, .crowd = crowd},
                               &seconds, report);
    canvas_end_layer(c);
    return ok;
}

static segcast_status ask_for_scans(void *user, row_batch *b) {
    const crowd_picture *p = user;
    return ask_scans(p->q, p->beams, b);
}

static spot beam_stop(spot eye, const segcast_scans *scans, size_t i) {
    double t = scans->hits.t[i];
    return (spot){eye.x + t * (scans->end_x[i] - eye.x), eye.y + t * (scans->end_y[i] - eye.y)};
}

static bool draw_scan_batch(void *user, const row_batch *b) {
    const crowd_picture *p = user;
    segcast_scans scans = scans_in(b);
    canvas_layer(p->c, "beams", "stroke=\"#e8930c\" stroke-opacity=\"0.6\"");
    for (size_t i = 0; i < b->count; i++) {
        spot eye = spot_in(&b->rows, AGENT_X, i / p->beams);
        canvas_line(p->c, eye, beam_stop(eye, &scans, i));
    }
    canvas_end_layer(p->c);
    canvas_layer(p->c, "echoes", "fill=\"#d1242f\"");
    for (size_t i = 0; i < b->count; i++) {
        if (scans.hits.segment[i] != SEGCAST_NONE) {
            spot eye = spot_in(&b->rows, AGENT_X, i / p->beams);
            canvas_circle(p->c, beam_stop(eye, &scans, i), 2 * p->c->pixel);
        }
    }
    canvas_end_layer(p->c);
    return !p->c->out->failed;
}

bool draw_scans(const canvas *c, const query *q, const io_table *crowd, size_t beams,
                io_report *report) {
    static const batch_job job = {"drawing", SCAN_COLUMNS, ask_for_scans, draw_scan_batch};
    double seconds = 0;
    return batches_run(&job, &(crowd_picture){.c = c, .q = q, .beams = beams}, crowd, &seconds,
                       report);
}

static spot corner(const segcast_tiles *tiles, size_t column, size_t row) {
    return (spot){tiles->origin_x + (double)column * tiles->tile_width,
                  tiles->origin_y + (double)row * tiles->tile_width};
}

static bool is_lit_as(const cells *fog, size_t tile, bool solid) {
    return cell_is_lit(fog, tile) &&
           solid == (fog->tiles.solid != NULL && fog->tiles.solid[tile] != 0);
}

/* One box for each run of cells in a row. */
static void draw_lit(const canvas *c, const cells *fog, bool solid) {
    const segcast_tiles *tiles = &fog->tiles;
    for (size_t row = 0; row < tiles->height && !c->out->failed; row++) {
        for (size_t end = 0; end < tiles->width; end++) {
            size_t start = end;
            while (end < tiles->width && is_lit_as(fog, row * tiles->width + end, solid)) {
                end++;
            }
            if (end > start) {
                canvas_box(c, corner(tiles, start, row), corner(tiles, end, row + 1));
            }
        }
    }
}

void draw_fog(const canvas *c, const cells *fog) {
    const segcast_tiles *tiles = &fog->tiles;
    canvas_layer(c, "fog", "fill=\"#c3c8d0\"");
    canvas_box(c, corner(tiles, 0, 0), corner(tiles, tiles->width, tiles->height));
    canvas_end_layer(c);
    /* The outline closes the seams between rows. */
    canvas_layer(c, "lit", "fill=\"#fff3bf\" stroke=\"#fff3bf\" stroke-width=\"0.7\"");
    draw_lit(c, fog, false);
    canvas_end_layer(c);
    canvas_layer(c, "lit-solid", "fill=\"#d9a521\" stroke=\"#d9a521\" stroke-width=\"0.7\"");
    draw_lit(c, fog, true);
    canvas_end_layer(c);
}
