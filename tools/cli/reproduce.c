#include "cli/reproduce.h"

enum {
    TESTS_FOR_SHRINKING = 500000000,
    TESTS_PER_WORKLOAD = 1000,
    TESTS_PER_INDEXED_WALL = 32 /* what indexing a wall costs, counted in tests of a ray */
};

typedef struct small_case {
    const query *suspect;
    io_table walls, rays;
    double budget; /* of tests */
    io_report *report;
} small_case;

/* The suspect's query on the case's walls. The caller destroys *scene. */
static bool prepare(const small_case *c, query *q, segcast_scene **scene) {
    segcast_segments segments = io_segments(&c->walls);
    const segcast_scene_options options = {.mesh = SEGCAST_MESH_OFF};
    bool ok = c->suspect->scene == NULL ||
              succeeded(segcast_scene_create(&segments, &options, scene), c->report);
    *q = *c->suspect;
    q->walls = &c->walls;
    q->scene = *scene;
    return ok;
}

static bool still_differs(small_case *c) {
    c->budget -= (double)c->walls.count * (double)(c->rays.count + TESTS_PER_INDEXED_WALL) +
                 TESTS_PER_WORKLOAD;
    query q;
    segcast_scene *scene = NULL;
    comparison workload = {.queries = &q, .count = 1, .rays = &c->rays};
    bool ok = prepare(c, &q, &scene) && compare_with_reference(&workload, c->report);
    segcast_scene_destroy(scene);
    return ok && workload.differing != NULL;
}

/* Takes rows out of one of the case's tables, provided that the difference stays. */
static bool try_without(small_case *c, io_table *table, size_t first, size_t count) {
    io_table whole = *table;
    size_t end = first + count < whole.count ? first + count : whole.count;
    io_table before = io_table_slice(&whole, 0, first),
             after = io_table_slice(&whole, end, SIZE_MAX);
    *table = io_table_of(whole.schema, whole.present);
    bool stays = io_table_append(table, &before, c->report) &&
                 io_table_append(table, &after, c->report) && still_differs(c);
    io_table_free(stays ? &whole : table);
    if (!stays) {
        *table = whole;
    }
    return stays;
}

static void shrink(small_case *c, io_table *table) {
    for (size_t run = table->count; run > 1;) {
        run = (run + 1) / 2;
        for (size_t first = 0; first < table->count && c->budget > 0;) {
            first += try_without(c, table, first, run) ? 0 : run;
        }
    }
}

static void write_file(output *out, const char *name, const io_table *table) {
    output_format(out, "cat > %s <<END\n", name);
    output_table(out, table);
    output_text(out, "END\n");
}

/* The command that asks `q`, and then what it prints, as lines that the shell skips. */
static bool write_run(output *out, const query *q, const small_case *c) {
    output_format(out,
                  "segcast cast case-walls.csv case-rays.csv --origin 0,0 --mode %s --backend "
                  "%s%s%s%s\n: <<END\n",
                  mode_names[q->mode], segcast_backend_name(q->options.backend),
                  q->scene == NULL ? " --flat" : "", q->options.skip_start ? " --skip-start" : "",
                  q->options.skip_end ? " --skip-end" : "");
    answers_write_header(out, q, &c->rays);
    answers batch = {0};
    bool ok = true;
    for (size_t first = 0; ok && first < c->rays.count; first += batch.rays) {
        ok = answers_cast(&batch, q, &c->rays, first, c->report);
        if (ok) {
            answers_write(out, &batch);
        }
    }
    answers_free(&batch);
    output_text(out, "END\n");
    return ok;
}

static bool write_case(output *out, const small_case *c) {
    out->origin = (io_origin){{0, 0}}; /* the case has the very floats that were cast */
    output_text(
        out,
        "# The two commands below should print the same. Each is followed by what it printed.\n");
    write_file(out, "case-walls.csv", &c->walls);
    write_file(out, "case-rays.csv", &c->rays);
    query q;
    segcast_scene *scene = NULL;
    bool ok = prepare(c, &q, &scene);
    query reference = reference_for(&q);
    ok = ok && write_run(out, &reference, c) && write_run(out, &q, c);
    segcast_scene_destroy(scene);
    return ok;
}

bool reproduce_difference(output *out, const comparison *found, io_report *report) {
    const io_table *walls = found->differing->walls, *rays = found->rays;
    small_case c = {.suspect = found->differing,
                    .walls = io_table_of(walls->schema, walls->present),
                    .rays = io_table_of(rays->schema, rays->present),
                    .budget = TESTS_FOR_SHRINKING,
                    .report = report};
    io_table one = io_table_slice(rays, found->ray, 1);
    bool ok = io_table_append(&c.walls, walls, report) && io_table_append(&c.rays, &one, report);
    if (ok && !still_differs(&c)) { /* it depends on the ray's neighbours in the batch */
        c.rays.count = 0;
        ok = io_table_append(&c.rays, rays, report);
    }
    if (ok) {
        shrink(&c, &c.rays);
        shrink(&c, &c.walls);
        ok = write_case(out, &c);
    }
    io_table_free(&c.walls);
    io_table_free(&c.rays);
    return ok;
}
