#include "cli/batches.h"
#include "cli/commands.h"

#include <math.h>

enum { NEAREST_COLUMNS = 4, OVERLAP_COLUMNS = 7 };

static segcast_probes probes_in(const session *s, const row_batch *b) {
    segcast_probes probes = io_probes(&b->rows);
    if (given(&s->args, OPTION_RADIUS)) {
        probes.radius = &s->args.real[OPTION_RADIUS];
        probes.stride.radius = SEGCAST_CONSTANT;
    }
    return probes;
}

static segcast_neighbors nearest_in(const row_batch *b) {
    return (segcast_neighbors){.segment = batch_column(b, 0),
                               .distance = batch_column(b, 1),
                               .x = batch_column(b, 2),
                               .y = batch_column(b, 3)};
}

static segcast_neighbors overlaps_in(const row_batch *b) {
    segcast_neighbors found = nearest_in(b);
    found.depth = batch_column(b, 4);
    found.nx = batch_column(b, 5);
    found.ny = batch_column(b, 6);
    return found;
}

static void write_neighbor(output *out, size_t point, const segcast_neighbors *found, size_t i,
                           char after) {
    output_whole(out, point, ',');
    output_optional(out, found->segment[i], ',');
    output_float(out, found->distance[i], ',');
    output_point(out, found->x[i], found->y[i], after);
}

static segcast_status ask_nearest(void *user, row_batch *b) {
    const session *s = user;
    segcast_probes probes = probes_in(s, b);
    segcast_neighbors found = nearest_in(b);
    return segcast_nearest(s->scene, &probes, &found, &s->asked.options);
}

static bool write_nearest(void *user, const row_batch *b) {
    output *out = &((session *)user)->out;
    segcast_neighbors found = nearest_in(b);
    for (size_t row = 0; row < b->rows.count; row++) {
        write_neighbor(out, b->first + row, &found, row, '\n');
    }
    return !out->failed;
}

static segcast_status ask_overlaps(void *user, row_batch *b) {
    const session *s = user;
    segcast_probes probes = probes_in(s, b);
    segcast_overlap_list list = {
        .capacity = b->capacity, .offsets = b->offsets, .neighbors = overlaps_in(b)};
    return segcast_overlaps(s->scene, &probes, &list, &b->count, &s->asked.options);
}

static bool write_overlaps(void *user, const row_batch *b) {
    output *out = &((session *)user)->out;
    segcast_neighbors found = overlaps_in(b);
    for (size_t row = 0; row < b->rows.count; row++) {
        for (size_t i = b->offsets[row]; i < b->offsets[row + 1]; i++) {
            write_neighbor(out, b->first + row, &found, i, ',');
            output_float(out, found.depth[i], ',');
            output_float(out, found.nx[i], ',');
            output_float(out, found.ny[i], '\n');
        }
    }
    return !out->failed;
}

static segcast_status ask_inside(void *user, row_batch *b) {
    const session *s = user;
    segcast_probes probes = probes_in(s, b);
    return segcast_inside(s->scene, &probes, batch_column(b, 0), &s->asked.options);
}

static bool write_inside(void *user, const row_batch *b) {
    output *out = &((session *)user)->out;
    const uint8_t *inside = batch_column(b, 0);
    for (size_t row = 0; row < b->rows.count; row++) {
        output_whole(out, b->first + row, ',');
        output_whole(out, inside[row], '\n');
    }
    return !out->failed;
}

static segcast_status ask_free(void *user, row_batch *b) {
    const session *s = user;
    segcast_probes probes = probes_in(s, b);
    return segcast_nearest_free(s->scene, &probes, batch_column(b, 0), batch_column(b, 1),
                                &s->asked.options);
}

static bool write_free(void *user, const row_batch *b) {
    output *out = &((session *)user)->out;
    const float *x = batch_column(b, 0), *y = batch_column(b, 1);
    for (size_t row = 0; row < b->rows.count; row++) {
        output_whole(out, b->first + row, ',');
        if (isnan(x[row])) {
            output_text(out, ",\n");
        } else {
            output_point(out, x[row], y[row], '\n');
        }
    }
    return !out->failed;
}

static bool check_columns(session *s) {
    const io_table *walls = &s->place.level.walls;
    if (io_has(&s->rays, PROBE_Z) && io_has_heights(walls)) {
        return IO_FAIL(
            &s->report,
            "%s: points have no z, since near takes every wall as endless; leave that column out",
            s->args.operands[1]);
    }
    return !given(&s->args, OPTION_RADIUS) || !io_has(&s->rays, PROBE_RADIUS) ||
           MISUSE(s, "%s has a radius column: leave out either that or --radius",
                  s->args.operands[1]);
}

static bool answer(session *s, const char *header, const batch_job *job) {
    output_text(&s->out, header);
    double seconds = 0;
    if (!batches_run(job, s, &s->rays, &seconds, &s->report)) {
        return false;
    }
    session_stats(s, (double)s->rays.count, "points", seconds);
    return true;
}

static bool run(session *s) {
    bool all = given(&s->args, OPTION_ALL), inside = given(&s->args, OPTION_INSIDE);
    bool radius = given(&s->args, OPTION_RADIUS);
    if (inside && (all || radius)) {
        return MISUSE(s, "--inside goes with neither --all nor --radius");
    }
    if (given(&s->args, OPTION_FREE) && (all || inside)) {
        return MISUSE(s, "--free goes with neither --all nor --inside");
    }
    if (!session_load_as(s, &io_probe_schema) || !check_columns(s)) {
        return false;
    }
    if (all && !radius && !io_has(&s->rays, PROBE_RADIUS)) {
        io_warn(&s->report, "with neither --radius nor a radius column, --all lists only the walls "
                            "that a point touches");
    }
    if (!session_build(s, WITHOUT_MESH)) {
        return false;
    }
    if (inside) {
        return answer(s, "point,inside\n", &(batch_job){"probing", 1, ask_inside, write_inside});
    }
    if (given(&s->args, OPTION_FREE)) {
        return answer(s, "point,x,y\n", &(batch_job){"probing", 2, ask_free, write_free});
    }
    if (all) {
        return answer(s, "point,segment,distance,x,y,depth,nx,ny\n",
                      &(batch_job){"probing", OVERLAP_COLUMNS, ask_overlaps, write_overlaps});
    }
    return answer(s, "point,segment,distance,x,y\n",
                  &(batch_job){"probing", NEAREST_COLUMNS, ask_nearest, write_nearest});
}

const command near_command = {
    .name = "near",
    .operands = {"WALLS", "POINTS"},
    .options = EVERY_QUERY | WITH(RADIUS) | WITH(ALL) | WITH(INSIDE) | WITH(FREE),
    .summary = "Find the walls near points, or the way out of solid",
    .details = "POINTS is CSV: x,y; optionally radius (how far to look),mask,ignore,ignore2.\n"
               "Prints point,segment,distance,x,y for each point's nearest wall, where x,y is\n"
               "the nearest place on it. --all has a row for every wall within the radius, and\n"
               "adds depth,nx,ny: how far and which way to move clear. --inside prints only\n"
               "point,inside, and needs walls with a solid column. --free prints point,x,y: the\n"
               "nearest place where a circle of the radius (default 0) is clear.",
    .example = "level.csv points.csv --all --radius 2",
    .run = run,
};
