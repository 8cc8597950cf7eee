#include "cli/commands.h"
#include "cli/measure.h"
#include "cli/reproduce.h"
#include "worlds/loads.h"

enum { REFERENCE_TESTS = 20000000, MOST_GENERATED = 100000, AIMS = 6 };

static void set_point(const io_table *rays, size_t column, size_t row, const io_table *walls,
                      size_t wall_column, size_t wall) {
    for (size_t axis = 0; axis < 2; axis++) {
        io_floats(rays, column + axis)[row] = io_floats(walls, wall_column + axis)[wall];
    }
}

/* Doubles the ray's length, if that stays in range. */
static void go_as_far_again(const io_table *rays, size_t row) {
    for (size_t axis = 0; axis < 2; axis++) {
        float *end = &io_floats(rays, RAY_END_X + axis)[row];
        float further = *end + (*end - io_floats(rays, RAY_X + axis)[row]);
        *end = further >= -SEGCAST_MAX_COORDINATE && further <= SEGCAST_MAX_COORDINATE ? further
                                                                                       : *end;
    }
}

/* Of every six rays, five are turned to where faults hide: from a corner, to one, through one,
 * from one to another, and along a wall. */
static void aim_at_corners(const io_table *rays, const io_table *walls, uint64_t seed) {
    world_random random = {seed};
    for (size_t i = 0; i < rays->count && walls->count > 0; i++) {
        size_t wall = world_random_below(&random, (uint32_t)walls->count);
        size_t other = world_random_below(&random, (uint32_t)walls->count);
        size_t aim = i % AIMS;
        if (aim == 1 || aim >= 4) {
            set_point(rays, RAY_X, i, walls, WALL_AX, aim == 4 ? other : wall);
        }
        if (aim >= 2) {
            set_point(rays, RAY_END_X, i, walls, WALL_BX, wall);
        }
        if (aim == 3 || aim == 5) {
            go_as_far_again(rays, i);
        }
    }
}

static bool generate_rays(session *s, size_t affordable) {
    uint64_t seed = number_or(&s->args, OPTION_SEED, 1);
    size_t count = number_or(&s->args, OPTION_COUNT,
                             (uint32_t)(affordable < MOST_GENERATED ? affordable : MOST_GENERATED));
    if (!world_rays(&s->place, WORLD_SIGHT, count, seed, &s->rays, &s->report)) {
        return false;
    }
    aim_at_corners(&s->rays, &s->place.level.walls, seed);
    return world_raise(&s->place, &s->rays, seed, &s->report);
}

static void limit_rays(session *s, size_t affordable) {
    size_t most = number_or(&s->args, OPTION_COUNT, (uint32_t)affordable);
    if (s->rays.count > most && !given(&s->args, OPTION_COUNT)) {
        io_warn(&s->report,
                "the reference is slow, so only the first %zu of %zu rays are checked; --count "
                "checks more",
                most, s->rays.count);
    }
    s->rays.count = s->rays.count < most ? s->rays.count : most;
}

static const char *form_of(const query *q) {
    return q->scene != NULL ? "indexed" : "flat";
}

/* Every back end, indexed and flat, except the reference itself. */
static size_t list_queries(const session *s, cast_mode mode, query *queries) {
    segcast_backend backends[MOST_BACKENDS];
    size_t count = 0;
    for (size_t i = 0, usable = segcast_backend_list(backends, MOST_BACKENDS);
         i < usable && i < MOST_BACKENDS; i++) {
        query q = s->asked;
        q.mode = mode;
        q.options.backend = backends[i];
        if (mode == MODE_ABSORPTION) {
            q.options.skip_start = q.options.skip_end = 0;
        }
        bool is_scalar = backends[i] == SEGCAST_BACKEND_SCALAR;
        bool reference_is_flat = reference_for(&q).scene == NULL;
        if (!is_scalar || reference_is_flat) {
            queries[count++] = q;
        }
        if (mode != MODE_ABSORPTION && !(is_scalar && reference_is_flat)) {
            q.scene = NULL;
            queries[count++] = q;
        }
    }
    return count;
}

static bool report_difference(session *s, const comparison *found) {
    const query *q = found->differing;
    s->keeps_output = reproduce_difference(&s->out, found, &s->report);
    return IO_FAIL(&s->report,
                   "%s, %s, differs from the reference in mode %s, first on ray %zu; the output is "
                   "a script that shows it",
                   segcast_backend_name(q->options.backend), form_of(q), mode_names[q->mode],
                   found->ray);
}

static bool check_other_queries(session *s) {
    segcast_backend backends[MOST_BACKENDS];
    size_t count = session_backends(s, backends);
    workload load = {0};
    bool ok =
        world_find_open_space(&s->place, &s->report) &&
        workload_open(&load, &s->place, &s->asked, &s->report) &&
        measure_check(&load, WORKLOAD_BULLETS, WORKLOAD_JOBS, backends, count, "", &s->report);
    workload_close(&load);
    return ok;
}

static bool run(session *s) {
    const char *path = s->args.operands[1];
    if (!session_load(s, path, NULL)) {
        return false;
    }
    size_t affordable = affordable_rays(s->asked.walls, REFERENCE_TESTS);
    if (path != NULL) {
        limit_rays(s, affordable);
    }
    if ((path == NULL && !generate_rays(s, affordable)) ||
        !session_build(s, path == NULL ? WITH_MESH : WITHOUT_MESH)) {
        return false;
    }
    query queries[2 * MOST_BACKENDS];
    comparison c = {.queries = queries, .rays = &s->rays};
    /* Among faces, a flat cast from a corner goes through all the walls many times. */
    if (io_has(s->asked.walls, WALL_SOLID) && path == NULL && !given(&s->args, OPTION_COUNT)) {
        size_t few = affordable_rays(s->asked.walls, affordable);
        c.not_flat = s->rays.count > few ? s->rays.count - few : 0;
    }
    cast_mode end = io_has(&s->rays, RAY_RADIUS) ? MODE_ABSORPTION : MODES;
    for (cast_mode mode = MODE_CLOSEST; mode < end; mode++) {
        c.count = list_queries(s, mode, queries);
        if (!compare_with_reference(&c, &s->report)) {
            return false;
        }
        if (c.differing != NULL) {
            return report_difference(s, &c);
        }
    }
    if (path == NULL && !check_other_queries(s)) {
        return false;
    }
    output_text(&s->out, "backend,form,rays,result\n");
    for (size_t i = 0, count = list_queries(s, MODE_CLOSEST, queries); i < count; i++) {
        output_format(&s->out, "%s,%s,%zu,same\n", segcast_backend_name(queries[i].options.backend),
                      form_of(&queries[i]),
                      s->rays.count - (queries[i].scene == NULL ? c.not_flat : 0));
    }
    return true;
}

const command check_command = {
    .name = "check",
    .operands = {"WALLS", "[RAYS]"},
    .options =
        EVERY_LEVEL | SKIP_OPTIONS | WITH(COLUMNS) | WITH(COUNT) | WITH(SEED) | WITH(THREADS),
    .summary = "Compare every back end with the reference on your own level",
    .details = "Casts in all four modes, indexed and flat, and compares every bit. Without RAYS\n"
               "it makes its own, most of them through corners and along walls, and also compares\n"
               "a sample of every other query. It takes --count rays; by default, as many as the\n"
               "reference answers in a few seconds.\n"
               "Prints backend,form,rays,result. On a difference the exit status is 1, and for\n"
               "rays it prints instead a small case that shows it, as a shell script.",
    .example = "level.csv --count 200",
    .run = run,
};
