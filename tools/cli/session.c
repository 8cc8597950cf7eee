#include "cli/session.h"

#include "cli/progress.h"
#include "io/csv.h"
#include "io/number.h"
#include "pool/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool session_choose(session *s, option_id id, const char *const *names, size_t count,
                    size_t *choice) {
    const char *name = s->args.text[id];
    char list[256] = "";
    for (size_t i = 0; i < count && name != NULL; i++) {
        if (strcmp(name, names[i]) == 0) {
            *choice = i;
            return true;
        }
        size_t used = strlen(list);
        const char *joint = i + 1 < count ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? joint : "", names[i]);
    }
    return name == NULL || MISUSE(s, "--%s is %s, not '%s'", option_table[id].name, list, name);
}

static bool choose_mesh(session *s) {
    static const char *const names[] = {
        [SEGCAST_MESH_AUTO] = "auto", [SEGCAST_MESH_ON] = "on", [SEGCAST_MESH_OFF] = "off"};
    size_t mesh = SEGCAST_MESH_AUTO;
    bool ok = session_choose(s, OPTION_MESH, names, sizeof names / sizeof *names, &mesh);
    s->mesh = (uint32_t)mesh;
    return ok;
}

static bool choose_mode(session *s) {
    size_t mode = MODE_CLOSEST;
    if (!session_choose(s, OPTION_MODE, mode_names, MODES, &mode)) {
        return false;
    }
    s->asked.mode = (cast_mode)mode;
    bool lists = given(&s->args, OPTION_MAX_PER_RAY) || given(&s->args, OPTION_ONE_PER_COLLIDABLE);
    if (s->asked.entering && mode != MODE_CLOSEST && mode != MODE_ALL) {
        return MISUSE(s, "--entering belongs to contacts: it needs --mode closest or all");
    }
    return !lists || mode == MODE_ALL ||
           MISUSE(s, "--max-per-ray and --one-per-collidable need --mode all");
}

static bool choose_origin(session *s) {
    const char *text = s->args.text[OPTION_ORIGIN];
    if (text == NULL) {
        return true;
    }
    size_t comma = strcspn(text, ",");
    const io_text parts[] = {{text, comma}, io_text_of(text + comma + (text[comma] != '\0'))};
    for (size_t axis = 0; axis < 2; axis++) {
        io_number number;
        if (!io_parse_number(parts[axis], &number) || number.mark == ',' ||
            fabs(number.finer) > SEGCAST_MAX_COORDINATE) {
            return MISUSE(s, "--origin takes two numbers such as 500000,-2.5, not '%s'", text);
        }
        s->frame.origin.at[axis] = number.finer;
    }
    s->frame.is_placed = s->frame.is_given = true;
    return true;
}

static bool choose_reading(session *s) {
    static const char *const marks[] = {"point", "comma"}, *const doubts[] = {"read", "skip"},
                             *const angles[] = {"degrees", "radians", "compass"};
    size_t mark = 2, doubt = 2, angle = 3;
    bool ok = session_choose(s, OPTION_DECIMAL, marks, 2, &mark) &&
              session_choose(s, OPTION_DOUBTFUL, doubts, 2, &doubt) &&
              session_choose(s, OPTION_HEADING, angles, 3, &angle);
    s->reading = (io_options){
        .frame = &s->frame,
        .decimal = ".,"[mark],
        .doubtful = (const io_doubt[]){IO_READ, IO_SKIP, IO_REFUSE}[doubt],
        .heading = (const io_angles[]){IO_DEGREES, IO_RADIANS, IO_COMPASS, IO_UNSAID}[angle],
        .heights = given(&s->args, OPTION_HEIGHTS)};
    return ok && choose_origin(s);
}

static bool choose_backend(session *s) {
    const char *name = s->args.text[OPTION_BACKEND];
    bool named = name != NULL && strcmp(name, "auto") != 0;
    segcast_backend *backend = &s->asked.options.backend;
    segcast_status status =
        named ? segcast_backend_find(name, backend) : segcast_backend_chosen(backend);
    if (status == SEGCAST_OK) {
        return true;
    }
    segcast_backend usable[MOST_BACKENDS];
    char list[256] = "";
    for (size_t i = 0, count = session_backends(s, usable); i < count; i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, " %s", segcast_backend_name(usable[i]));
    }
    name = named ? name : getenv("SEGCAST_BACKEND");
    return MISUSE(s, "%s%s: %s; this CPU can run:%s",
                  named ? "--backend " : "SEGCAST_BACKEND=", name != NULL ? name : "",
                  status == SEGCAST_UNKNOWN_BACKEND ? "no such back end" : "it cannot run here",
                  list);
}

static bool start_threads(session *s) {
    size_t threads = number_or(&s->args, OPTION_THREADS, 1);
    if (threads == 1) {
        return true;
    }
    s->workers = pool_create(threads);
    s->asked.options.parallel_for = pool_parallel_for;
    s->asked.options.parallel_user = s->workers;
    return s->workers != NULL || IO_FAIL(&s->report, "cannot start %zu threads", threads);
}

bool session_apply_options(session *s) {
    const uint32_t *number = s->args.number;
    s->asked = (query){.walls = &s->place.level.walls,
                       .entering = given(&s->args, OPTION_ENTERING),
                       .exposure = given(&s->args, OPTION_EXPOSURE),
                       .options = {.skip_start = number[OPTION_SKIP_START],
                                   .skip_end = number[OPTION_SKIP_END],
                                   .skip_leaving = number[OPTION_SKIP_LEAVING],
                                   .max_per_ray = number[OPTION_MAX_PER_RAY],
                                   .one_per_collidable = number[OPTION_ONE_PER_COLLIDABLE]}};
    return choose_mode(s) && choose_mesh(s) && choose_reading(s) && choose_backend(s) &&
           start_threads(s);
}

void session_free(session *s) {
    pool_destroy(s->workers);
    segcast_scene_destroy(s->scene);
    io_table_free(&s->agents);
    io_table_free(&s->rays);
    world_free(&s->place);
}

static int reads_standard_input(const char *path) {
    return path != NULL && path[0] == '-' && (path[1] == '\0' || path[1] == ':');
}

bool session_load_level(session *s, const char *path) {
    bool ok = world_load_with(path, &s->reading, &s->place, &s->report);
    s->out.origin = s->frame.origin;
    return ok;
}

static bool load(session *s, const io_schema *schema, const char *rays, const char *agents) {
    const char *walls = s->args.operands[0], *names = s->args.text[OPTION_COLUMNS];
    if (reads_standard_input(walls) + reads_standard_input(rays) + reads_standard_input(agents) >
        1) {
        return MISUSE(s, "only one file can be '-', standard input");
    }
    if (names != NULL && rays == NULL && agents == NULL) {
        return MISUSE(s, "--columns is for a file of rays or agents, and none is given");
    }
    bool ok =
        session_load_level(s, walls) &&
        (rays == NULL || io_load_csv(rays, &s->reading, schema, names, &s->rays, &s->report)) &&
        (agents == NULL || io_load_csv(agents, &s->reading, &io_agent_schema,
                                       rays == NULL ? names : NULL, &s->agents, &s->report));
    s->out.origin = s->frame.origin; /* with no walls, the next file has set it */
    bool lacks_z = (rays != NULL && !io_has(&s->rays, RAY_Z)) ||
                   (agents != NULL && !io_has(&s->agents, AGENT_Z));
    if (ok && s->reading.heights && lacks_z) {
        io_warn(&s->report, "with no z column, every step and lintel is an endless wall");
    }
    return ok;
}

bool session_load(session *s, const char *rays, const char *agents) {
    return load(s, &io_ray_schema, rays, agents);
}

bool session_load_as(session *s, const io_schema *schema) {
    return load(s, schema, s->args.operands[1], NULL);
}

io_bounds session_bounds(const session *s) {
    const io_table *walls = &s->place.level.walls;
    io_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    io_bounds_include(&box, walls, WALL_AX, io_floats(walls, WALL_RADIUS));
    io_bounds_include(&box, walls, WALL_BX, io_floats(walls, WALL_RADIUS));
    io_bounds_include(&box, &s->rays, RAY_X, NULL);
    io_bounds_include(&box, &s->agents, AGENT_X, NULL);
    return box.low_x <= box.high_x ? box : (io_bounds){0};
}

bool session_build(session *s, mesh_use use) {
    return session_build_from(s, &s->place.level.walls, use);
}

bool session_build_from(session *s, const io_table *table, mesh_use use) {
    session_warn(s);
    if (given(&s->args, OPTION_FLAT)) {
        return true;
    }
    segcast_segments walls = io_segments(table);
    segcast_scene_options options = {.mesh = use == WITH_MESH ? s->mesh : SEGCAST_MESH_OFF};
    double start = clock_seconds();
    segcast_status status = segcast_scene_create(&walls, &options, &s->scene);
    s->build_seconds = clock_seconds() - start;
    s->asked.scene = s->scene;
    return status == SEGCAST_OK || IO_FAIL(&s->report, "cannot index %zu walls: %s", walls.count,
                                           segcast_status_message(status));
}

void session_warn(session *s) {
    progress_clear();
    for (const char *line = s->report.warnings; *line != '\0';) {
        size_t length = strcspn(line, "\n") + 1;
        fprintf(stderr, "segcast: warning: %.*s", (int)length, line);
        line += length;
    }
    s->report.warnings[0] = '\0';
}

void session_stats(const session *s, double count, const char *noun, double seconds) {
    if (!given(&s->args, OPTION_STATS) || s->out.failed) {
        return;
    }
    progress_clear();
    fprintf(stderr, "%s: %.0f %s in %.3g s, %.0f %s per second; %zu walls",
            segcast_backend_name(s->asked.options.backend), count, noun, seconds,
            seconds > 0 ? count / seconds : 0, noun, s->place.level.walls.count);
    if (s->scene != NULL) {
        fprintf(stderr, " indexed in %.3g s", s->build_seconds);
    }
    fputc('\n', stderr);
}

size_t session_backends(const session *s, segcast_backend backends[MOST_BACKENDS]) {
    size_t count = segcast_backend_list(backends, MOST_BACKENDS);
    count = count < MOST_BACKENDS ? count : MOST_BACKENDS;
    for (size_t i = 1; i < count; i++) {
        if (backends[i] == s->asked.options.backend) {
            memmove(backends + 1, backends, i * sizeof *backends);
            backends[0] = s->asked.options.backend;
        }
    }
    return count;
}
