#include "cli/commands.h"
#include "cli/layers.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_COUNT = 1000 };

static void keep_first(session *s, io_table *table) {
    size_t most = number_or(&s->args, OPTION_COUNT, DEFAULT_COUNT);
    if (table->count > most && !given(&s->args, OPTION_COUNT)) {
        io_warn(&s->report, "only the first %zu of %zu %s are drawn; --count draws more", most,
                table->count, table->schema->noun);
    }
    table->count = table->count < most ? table->count : most;
}

static void include(io_bounds *box, float x, float y, float radius) {
    *box = (io_bounds){fminf(box->low_x, x - radius), fminf(box->low_y, y - radius),
                       fmaxf(box->high_x, x + radius), fmaxf(box->high_y, y + radius)};
}

/* The points in a column and the one after it. `radii` may be NULL. */
static void include_all(io_bounds *box, const io_table *table, size_t x_column,
                        const float *radii) {
    for (size_t i = 0; i < table->count; i++) {
        include(box, io_floats(table, x_column)[i], io_floats(table, x_column + 1)[i],
                radii != NULL ? radii[i] : 0);
    }
}

static io_bounds choose_view(const session *s) {
    const io_table *walls = &s->place.level.walls;
    io_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    include_all(&box, walls, WALL_AX, io_floats(walls, WALL_RADIUS));
    include_all(&box, walls, WALL_BX, io_floats(walls, WALL_RADIUS));
    include_all(&box, &s->rays, RAY_X, NULL);
    include_all(&box, &s->agents, AGENT_X, NULL);
    return box.low_x <= box.high_x ? box : (io_bounds){0};
}

static const char *base_name(const char *path) {
    for (const char *c = path; *c != '\0'; c++) {
        path = *c == '/' || *c == '\\' ? c + 1 : path;
    }
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static canvas open_canvas(session *s) {
    char caption[1024];
    snprintf(caption, sizeof caption, "%.512s", base_name(s->args.operands[0]));
    const io_table *tables[] = {&s->place.level.walls, &s->rays, &s->agents};
    for (size_t i = 0; i < 3; i++) {
        size_t used = strlen(caption);
        if (tables[i]->schema != NULL) {
            const char *noun = tables[i]->schema->noun;
            snprintf(caption + used, sizeof caption - used, "%s %zu %.*s", i == 0 ? ":" : ",",
                     tables[i]->count, (int)strlen(noun) - (tables[i]->count == 1), noun);
        }
    }
    return canvas_open(&s->out, choose_view(s), s->place.level.y_down, caption);
}

static bool run(session *s) {
    const char *rays = s->args.text[OPTION_RAYS], *agents = s->args.text[OPTION_AGENTS];
    if (s->asked.mode == MODE_ANY) {
        return MISUSE(s, "--mode any has no contacts to draw; use closest or all");
    }
    if (!session_load(s, rays, agents) || !session_build(s)) {
        return false;
    }
    keep_first(s, &s->rays);
    keep_first(s, &s->agents);
    canvas c = open_canvas(s);
    draw_walls(&c, &s->place.level.walls);
    bool ok = (rays == NULL || draw_rays(&c, &s->asked, &s->rays, &s->report)) &&
              (agents == NULL || draw_agents(&c, &s->asked, &s->agents, &s->report));
    canvas_close(&c);
    return ok;
}

const command draw_command = {
    .name = "draw",
    .operands = {"WALLS"},
    .options =
        WITH(RAYS) | WITH(AGENTS) | MODE_OPTIONS | SKIP_OPTIONS | WITH(COLUMNS) | WITH(COUNT),
    .summary = "Draw a level as SVG, with rays or agents on it",
    .details = "Walls are black, rays orange, contacts and their normals red, agents and their\n"
               "cones blue, and sight lines green. It draws the first --count rays and agents\n"
               "(default 1000). --mode is closest or all.",
    .example = "level.csv --rays rays.csv --output level.svg",
    .run = run,
};
