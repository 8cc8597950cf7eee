#include "draw.h"

#include <math.h>
#include <string.h>

/* The picture's units in a tile, and the height of its legend. */
enum { UNIT = 20, LEGEND = 64 };

typedef struct canvas {
    FILE *out;
    const game *g;
    int left, top, width, height; /* in tiles */
} canvas;

static const char *const team_colours[TEAMS] = {"#58a6ff", "#ff6b6b", "#c792ea", "#f0f3f6"};
static const char light_colour[] = "#ffbe55", fog_colour[] = "#172a47", lidar_colour[] = "#3ff0a8";
static const char stone_colour[] = "#4c586e", glass_colour[] = "#8be0ff", door_colour[] = "#ff8a3d";
static const char bullet_colour[] = "#ffe9b0", smoke_colour[] = "#aab3c2";

static long across(const canvas *c, float x) {
    return lroundf((x - (float)c->left) * UNIT);
}

static long down(const canvas *c, float y) {
    return lroundf((y - (float)c->top) * UNIT);
}

static bool shows(const canvas *c, float x, float y) {
    return x >= (float)c->left && x < (float)(c->left + c->width) && y >= (float)c->top &&
           y < (float)(c->top + c->height);
}

static void begin_lines(const canvas *c, const char *colour, double width, double opacity) {
    fprintf(c->out, "<path fill='none' stroke='%s' stroke-width='%g' opacity='%g' d='", colour,
            width * UNIT, opacity);
}

/* With round caps, a line of no length is a disc. */
static void line(const canvas *c, float x, float y, float end_x, float end_y) {
    if (shows(c, x, y) || shows(c, end_x, end_y)) {
        fprintf(c->out, "M%ld %ldl%ld %ld", across(c, x), down(c, y),
                across(c, end_x) - across(c, x), down(c, end_y) - down(c, y));
    }
}

static void end_path(const canvas *c) {
    fputs("'/>\n", c->out);
}

static bool is_stone(const game *g, size_t x, size_t y) {
    return g->town.tile[y * g->town.side + x] == TOWN_STONE;
}

static bool is_glass(const game *g, size_t x, size_t y) {
    return g->town.tile[y * g->town.side + x] == TOWN_GLASS;
}

static bool is_crate(const game *g, size_t x, size_t y) {
    return g->town.tile[y * g->town.side + x] == CRATE;
}

static bool is_clear_of_fog(const game *g, size_t x, size_t y) {
    size_t bit = (y - g->fog_window.window.row) * TOWN_WINDOW + x - g->fog_window.window.column;
    return (g->fog[bit / 64] >> bit % 64 & 1) != 0;
}

/* One rectangle for each run of such tiles in a row. */
static void draw_tiles(const canvas *c, bool (*is_such)(const game *g, size_t x, size_t y),
                       const char *colour, double opacity) {
    fprintf(c->out, "<path fill='%s' opacity='%g' d='", colour, opacity);
    for (int y = 0; y < c->height; y++) {
        for (int x = 0, run = 0; x <= c->width; x++) {
            int column = c->left + x, row = c->top + y;
            if (x < c->width && is_such(c->g, (size_t)column, (size_t)row)) {
                run++;
            } else if (run > 0) {
                fprintf(c->out, "M%d %dh-%dv%dh%dz", x * UNIT, y * UNIT, run * UNIT, UNIT,
                        run * UNIT);
                run = 0;
            }
        }
    }
    end_path(c);
}

/* A gradient of that radius round the origin. */
static void define_glow(const canvas *c, const char *name, const char *colour, float radius,
                        double strength) {
    fprintf(c->out,
            "<radialGradient id='%s' gradientUnits='userSpaceOnUse' cx='0' cy='0' r='%g'>"
            "<stop stop-color='%s' stop-opacity='%g'/>"
            "<stop offset='.4' stop-color='%s' stop-opacity='%g'/>"
            "<stop offset='1' stop-color='%s' stop-opacity='0'/></radialGradient>\n",
            name, radius * UNIT, colour, strength, colour, strength * 0.4, colour);
}

static void begin_glow(const canvas *c, const char *name, float x, float y) {
    fprintf(c->out, "<path fill='url(#%s)' transform='translate(%ld %ld)' d='M", name, across(c, x),
            down(c, y));
}

static void draw_light(const canvas *c) {
    const game *g = c->g;
    const vector *vertices = g->light_vertices.items;
    define_glow(c, "torch", "#fff1cf", g->lamps[0].range, 0.85);
    define_glow(c, "lamp", light_colour, g->lamps[1].range, 0.5);
    for (size_t i = 0; i < LAMPS; i++) {
        const lamp *light = &g->lamps[i];
        begin_glow(c, i == 0 ? "torch" : "lamp", light->x, light->y);
        for (size_t k = g->light_offsets[i]; k < g->light_offsets[i + 1]; k++) {
            fprintf(c->out, "%ld %ld ", lroundf((vertices[k].x - light->x) * UNIT),
                    lroundf((vertices[k].y - light->y) * UNIT));
        }
        fputs(g->light_offsets[i] == g->light_offsets[i + 1] ? "0 0" : "", c->out);
        end_path(c);
    }
}

/* Every few beams of the first robot. A frame keeps only distances, so this asks for the points. */
static segcast_status draw_lidar(const canvas *c) {
    enum { BEAMS_PER_LINE = 6 };
    static float x[BEAMS], y[BEAMS];
    segcast_agents robot = lidars(c->g);
    robot.count = 1;
    segcast_status status =
        segcast_scan(c->g->scene, &robot, &(segcast_beams){.count = BEAMS},
                     &(segcast_scans){.hits = {.x = x, .y = y}}, &c->g->options);
    begin_lines(c, lidar_colour, 0.06, 0.5);
    for (size_t i = 0; i < BEAMS && status == SEGCAST_OK; i += BEAMS_PER_LINE) {
        line(c, *robot.x, *robot.y, x[i], y[i]);
    }
    end_path(c);
    return status;
}

static void draw_bullets(const canvas *c) {
    const float trail = 0.4F;
    begin_lines(c, bullet_colour, 0.07, 0.55);
    for (const bullet *shot = c->g->bullets; shot < c->g->bullets + BULLETS; shot++) {
        if (shot->flags == 0) {
            line(c, shot->x, shot->y, shot->x - trail * shot->dx, shot->y - trail * shot->dy);
        }
    }
    end_path(c);
}

/* The lines from the player's team to their targets. */
static void draw_targets(const canvas *c) {
    begin_lines(c, team_colours[0], 0.08, 0.8);
    for (size_t i = 0; i < BODIES; i += TEAMS) {
        const entity *body = &c->g->entities[i];
        const entity *enemy = body->target != SEGCAST_NONE ? &c->g->entities[body->target] : NULL;
        if (enemy != NULL && shows(c, body->x, body->y) && shows(c, enemy->x, enemy->y)) {
            line(c, body->x, body->y, enemy->x, enemy->y);
        }
    }
    end_path(c);
}

static void draw_entities(const canvas *c, size_t first, size_t end, size_t step,
                          const char *colour, double opacity) {
    const entity *all = c->g->entities;
    begin_lines(c, colour, all[first].radius > 0 ? 2 * all[first].radius : 0.3, opacity);
    for (size_t i = first; i < end; i += step) {
        line(c, all[i].tip_x, all[i].tip_y, all[i].radius > 0 ? all[i].tip_x : all[i].x,
             all[i].radius > 0 ? all[i].tip_y : all[i].y);
    }
    end_path(c);
}

static void draw_legend(const canvas *c) {
    const struct {
        const char *label, *colour;
    } keys[] = {{"light", light_colour},    {"clear of fog", fog_colour},
                {"lidar", lidar_colour},    {"nearest enemy", team_colours[0]},
                {"bullets", bullet_colour}, {"doors", door_colour},
                {"glass", glass_colour},    {"smoke", smoke_colour}};
    int x = UNIT, y = c->height * UNIT;
    fprintf(c->out, "<path fill='#0a0e16' d='M0 %dh%dv%dH0z'/>\n", y, c->width * UNIT, LEGEND);
    fputs("<g font-family='sans-serif' font-size='26' fill='#c9d1d9'>\n", c->out);
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        fprintf(c->out, "<path fill='%s' d='M%d %dh22v22h-22z'/>", keys[i].colour, x, y + 21);
        fprintf(c->out, "<text x='%d' y='%d'>%s</text>\n", x + 32, y + 41, keys[i].label);
        x += 90 + 14 * (int)strlen(keys[i].label);
    }
    fputs("</g>\n", c->out);
}

segcast_status draw_frame(const game *g, FILE *out) {
    const segcast_tiles screen = level_screen(g);
    const canvas c = {out,
                      g,
                      (int)screen.window.column,
                      (int)screen.window.row,
                      (int)screen.window.width,
                      (int)screen.window.height};
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d' role='img' "
            "stroke-linecap='round'>\n"
            "<title>One frame of the game example</title>\n"
            "<rect width='100%%' height='100%%' fill='#0a0e16'/>\n",
            c.width * UNIT, c.height * UNIT + LEGEND, c.width * UNIT / 2);
    draw_tiles(&c, is_clear_of_fog, fog_colour, 1);
    draw_light(&c);
    segcast_status status = draw_lidar(&c);
    draw_bullets(&c);
    draw_tiles(&c, is_stone, stone_colour, 1);
    if (g->has_cover) {
        draw_tiles(&c, is_crate, door_colour, 0.5);
    }
    draw_tiles(&c, is_glass, glass_colour, 0.7);
    draw_entities(&c, BODIES + CLOUDS, g->entity_count, 1, door_colour, 1);
    draw_targets(&c);
    for (size_t team = 0; team < TEAMS; team++) {
        draw_entities(&c, team, BODIES, TEAMS, team_colours[team], 1);
    }
    draw_entities(&c, BODIES, BODIES + CLOUDS, 1, smoke_colour, 0.5);
    draw_legend(&c);
    fputs("</svg>\n", out);
    return status;
}
