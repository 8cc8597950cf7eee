#include "cli/commands.h"
#include "cli/layers.h"
#include "cli/vision.h"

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

static const char *base_name(const char *path) {
    for (const char *c = path; *c != '\0'; c++) {
        path = *c == '/' || *c == '\\' ? c + 1 : path;
    }
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static canvas open_canvas(session *s, io_bounds view) {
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
    return canvas_open(&s->out, view, s->place.level.y_down, caption);
}

typedef enum shown { SHOW_SIGHT, SHOW_VIEW, SHOW_SCAN, SHOW_FOG, SHOWS } shown;

/* --beams and --cell say by themselves what to show. */
static bool choose_shown(session *s, shown *what) {
    static const char *const names[SHOWS] = {"sight", "view", "scan", "fog"};
    bool beams = given(&s->args, OPTION_BEAMS), cell = given(&s->args, OPTION_CELL);
    size_t choice = cell ? SHOW_FOG : SHOW_SIGHT;
    choice = beams ? SHOW_SCAN : choice;
    if (!session_choose(s, OPTION_SHOW, names, SHOWS, &choice)) {
        return false;
    }
    *what = (shown)choice;
    if ((beams || cell || given(&s->args, OPTION_SHOW)) && !given(&s->args, OPTION_AGENTS)) {
        return MISUSE(s, "--show, --beams and --cell need --agents");
    }
    if (beams != (choice == SHOW_SCAN)) {
        return MISUSE(s, "%s", beams ? "--beams is for --show scan" : "--beams N is missing");
    }
    if (given(&s->args, OPTION_SKIP_END) && !given(&s->args, OPTION_RAYS) && choice != SHOW_SIGHT) {
        return MISUSE(s, "--skip-end is for --rays and for sight lines");
    }
    return !(cell || given(&s->args, OPTION_Z)) || choice == SHOW_FOG ||
           MISUSE(s, "--%s is for --show fog", cell ? "cell" : "z");
}

static bool draw_vision(session *s, const canvas *c, shown what) {
    query asked = query_for_views(&s->asked);
    switch (what) {
    case SHOW_SIGHT:
        asked.options.skip_end = s->asked.options.skip_end;
        return draw_sight(c, &asked, &s->agents, &s->report);
    case SHOW_VIEW:
        return draw_views(c, &asked, &s->agents, &s->report);
    case SHOW_SCAN:
        return draw_scans(c, &asked, &s->agents, s->args.number[OPTION_BEAMS], &s->report);
    default:
        return true;
    }
}

/* `fog` is NULL unless it is shown. It lies under the walls, and all else over them. */
static bool draw_all(session *s, shown what, const cells *fog) {
    io_bounds view = session_bounds(s);
    const io_grid *grid = &s->place.level.grid;
    if (fog != NULL && fog->tiles.solid != NULL) {
        view = (io_bounds){fminf(view.low_x, 0), fminf(view.low_y, 0),
                           fmaxf(view.high_x, (float)grid->width),
                           fmaxf(view.high_y, (float)grid->height)};
    }
    canvas c = open_canvas(s, view);
    if (fog != NULL) {
        draw_fog(&c, fog);
    }
    draw_walls(&c, &s->place.level.walls);
    bool ok = !given(&s->args, OPTION_RAYS) || draw_rays(&c, &s->asked, &s->rays, &s->report);
    if (ok && given(&s->args, OPTION_AGENTS)) {
        ok = draw_vision(s, &c, what);
        draw_agents(&c, &s->agents);
    }
    canvas_close(&c);
    return ok;
}

static bool run(session *s) {
    const char *rays = s->args.text[OPTION_RAYS], *agents = s->args.text[OPTION_AGENTS];
    if (s->asked.mode == MODE_ANY || s->asked.mode == MODE_ABSORPTION) {
        return MISUSE(s, "--mode %s has no contacts to draw; use closest or all",
                      mode_names[s->asked.mode]);
    }
    shown what = SHOW_SIGHT;
    if (!choose_shown(s, &what) || !session_load(s, rays, agents) ||
        !session_build(s, agents != NULL ? WITH_MESH : WITHOUT_MESH)) {
        return false;
    }
    keep_first(s, &s->rays);
    keep_first(s, &s->agents);
    if (what != SHOW_FOG) {
        return draw_all(s, what, NULL);
    }
    cells fog = {0};
    double seconds = 0;
    bool ok = cells_open(&fog, s) && cells_light(&fog, s, &seconds) && draw_all(s, what, &fog);
    cells_free(&fog);
    return ok;
}

const command draw_command = {
    .name = "draw",
    .operands = {"WALLS"},
    .options = EVERY_LEVEL | WITH(RAYS) | WITH(AGENTS) | WITH(SHOW) | WITH(BEAMS) | WITH(CELL) |
               WITH(Z) | WITH(HEADING) | MODE_OPTIONS | SKIP_OPTIONS | WITH(SKIP_LEAVING) |
               WITH(COLUMNS) | WITH(COUNT),
    .summary = "Draw a level as SVG, with rays or agents on it",
    .details = "Walls are black, or brown if they have a bottom or a top. Rays are orange,\n"
               "contacts and their normals red, agents and their cones blue, and sight lines\n"
               "green. --show draws the agents' whole polygons, scans of --beams rays or fog\n"
               "instead. It draws the first --count rays and agents (default 1000). --mode is\n"
               "closest or all.",
    .example = "level.csv --rays rays.csv --output level.svg",
    .run = run,
};
