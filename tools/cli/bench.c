#include "cli/commands.h"
#include "cli/cpu.h"
#include "cli/escape.h"
#include "cli/measure.h"
#include "cli/progress.h"

typedef struct figures {
    const char *level;
    size_t walls, threads, count;
    segcast_backend backends[MOST_BACKENDS];
    double per_millisecond[MOST_BACKENDS][WORKLOAD_TIMED];
    double scalar_rays;
} figures;

static bool measure_all(session *s, workload *load, figures *f) {
    double steps = (double)f->count * WORKLOAD_TIMED;
    double seconds = number_or(&s->args, OPTION_SECONDS, 10) / steps;
    for (size_t i = 0; i < f->count; i++) {
        for (workload_job job = WORKLOAD_RAYS; job < WORKLOAD_TIMED; job++) {
            progress_show("timing", (double)(i * WORKLOAD_TIMED + job), steps);
            if (!measure_speed(load, job, f->backends[i], seconds, &f->per_millisecond[i][job],
                               &s->report)) {
                return false;
            }
        }
        if (f->backends[i] == SEGCAST_BACKEND_SCALAR) {
            f->scalar_rays = f->per_millisecond[i][WORKLOAD_RAYS];
        }
    }
    return true;
}

enum { FIELDS = 7 };

static const char *const field_names[FIELDS] = {
    "rays_per_second", "speedup_over_scalar", "rays_in_1_ms",    "bullets_in_1_ms",
    "agents_in_1_ms",  "polygons_per_second", "scans_per_second"};

static void write_field(output *out, const figures *f, size_t backend, size_t field) {
    const double *speed = f->per_millisecond[backend];
    const double values[FIELDS] = {
        1000 * speed[WORKLOAD_RAYS], speed[WORKLOAD_RAYS] / f->scalar_rays,
        speed[WORKLOAD_RAYS],        speed[WORKLOAD_BULLETS],
        speed[WORKLOAD_AGENTS],      1000 * speed[WORKLOAD_POLYGONS],
        1000 * speed[WORKLOAD_SCANS]};
    output_format(out, field == 1 ? "%.1f" : "%.0f", values[field]);
}

static void write_csv(output *out, const figures *f) {
    cpu_name cpu = cpu_describe();
    output_text(out, "# cpu: ");
    output_as_line(out, cpu.text);
    output_text(out, "\n# level: ");
    output_as_line(out, f->level);
    output_format(out, "\n# walls: %zu\n# threads: %zu\nbackend", f->walls, f->threads);
    for (size_t field = 0; field < FIELDS; field++) {
        output_format(out, ",%s", field_names[field]);
    }
    for (size_t i = 0; i < f->count; i++) {
        output_format(out, "\n%s", segcast_backend_name(f->backends[i]));
        for (size_t field = 0; field < FIELDS; field++) {
            output_char(out, ',');
            write_field(out, f, i, field);
        }
    }
    output_char(out, '\n');
}

static void write_json(output *out, const figures *f) {
    cpu_name cpu = cpu_describe();
    output_format(out, "{\n  \"version\": \"%s\",\n  \"cpu\": ", segcast_version_string());
    output_as_json(out, cpu.text);
    output_text(out, ",\n  \"level\": ");
    output_as_json(out, f->level);
    output_format(out, ",\n  \"walls\": %zu,\n  \"threads\": %zu,\n  \"backends\": [", f->walls,
                  f->threads);
    for (size_t i = 0; i < f->count; i++) {
        output_format(out, "%s\n    {\"backend\": \"%s\"", i > 0 ? "," : "",
                      segcast_backend_name(f->backends[i]));
        for (size_t field = 0; field < FIELDS; field++) {
            output_format(out, ", \"%s\": ", field_names[field]);
            write_field(out, f, i, field);
        }
        output_char(out, '}');
    }
    output_text(out, "\n  ]\n}\n");
}

static bool run(session *s) {
    const char *path = s->args.operands[0];
    if (path == NULL && given(&s->args, OPTION_HEIGHTS)) {
        return MISUSE(s, "--heights needs WALLS");
    }
    bool loaded = path != NULL ? session_load(s, NULL, NULL)
                               : world_dungeon(WORLD_DUNGEON_WALLS, 1, &s->place, &s->report);
    if (!loaded || !world_find_open_space(&s->place, &s->report) || !session_build(s, WITH_MESH)) {
        return false;
    }
    figures f = {.level = path != NULL ? path : "a generated dungeon",
                 .walls = s->place.level.walls.count,
                 .threads = number_or(&s->args, OPTION_THREADS, 1)};
    f.count = session_backends(s, f.backends);
    workload load = {0};
    bool ok = workload_open(&load, &s->place, &s->asked, &s->report) &&
              measure_check(&load, WORKLOAD_RAYS, WORKLOAD_TIMED, f.backends, f.count,
                            ", so nothing was timed; try 'segcast check'", &s->report) &&
              measure_all(s, &load, &f);
    workload_close(&load);
    if (ok) {
        (given(&s->args, OPTION_JSON) ? write_json : write_csv)(&s->out, &f);
    }
    return ok;
}

const command bench_command = {
    .name = "bench",
    .operands = {"[WALLS]"},
    .options = EVERY_LEVEL | WITH(SECONDS) | WITH(JSON) | WITH(THREADS),
    .summary = "Measure every back end on this CPU",
    .details = "Checks the answers against the reference, then times long rays, one frame of\n"
               "bouncing bullets, a crowd in which all look at all, visibility polygons, and\n"
               "scans of 360 beams. Without WALLS it uses a generated dungeon. The scalar\n"
               "reference has no index: it tests every wall.",
    .example = "level.csv --seconds 1 --json",
    .run = run,
};
