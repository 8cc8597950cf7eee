#include "cli/commands.h"
#include "io/caps.h"
#include "worlds/loads.h"

#include <string.h>

enum { DEFAULT_LOAD = 1000 };

typedef struct level_kind {
    const char *name;
    bool (*make)(size_t walls, uint64_t seed, world *out, io_report *report);
    uint32_t walls;
} level_kind;

static bool write_level(session *s, const level_kind *kind, uint64_t seed) {
    size_t walls = number_or(&s->args, OPTION_COUNT, kind->walls);
    if (s->args.operands[1] != NULL) {
        return MISUSE(s, "a %s is made from nothing: leave out '%s'", kind->name,
                      s->args.operands[1]);
    }
    if (given(&s->args, OPTION_HEIGHTS)) {
        return MISUSE(s, "a %s has no heights: leave out --heights", kind->name);
    }
    if (walls > IO_MAX_WALLS) {
        return MISUSE(s, "--count is more than the limit of %d walls", IO_MAX_WALLS);
    }
    if (!kind->make(walls, seed, &s->place, &s->report)) {
        return false;
    }
    output_table(&s->out, &s->place.level.walls);
    return true;
}

static bool write_load(session *s, const char *kind, uint64_t seed) {
    size_t count = number_or(&s->args, OPTION_COUNT, DEFAULT_LOAD);
    if (s->args.operands[1] == NULL) {
        return MISUSE(s, "WALLS is missing: %s need a level to start in", kind);
    }
    if (!session_load_level(s, s->args.operands[1]) ||
        !world_find_open_space(&s->place, &s->report)) {
        return false;
    }
    bool points = strcmp(kind, "points") == 0, agents = points || strcmp(kind, "agents") == 0;
    world_ray_kind length = strcmp(kind, "rays") == 0 ? WORLD_LONG : WORLD_STEP;
    bool ok = agents ? world_agents(&s->place, count, seed, &s->agents, &s->report)
                     : world_rays(&s->place, length, count, seed, &s->rays, &s->report);
    if (points) {
        s->agents.present = AGENT_PLACE;
    } else {
        ok = ok && world_raise(&s->place, agents ? &s->agents : &s->rays, seed, &s->report);
    }
    if (ok) {
        output_table(&s->out, agents ? &s->agents : &s->rays);
    }
    return ok;
}

static bool run(session *s) {
    static const level_kind levels[] = {{"dungeon", world_dungeon, WORLD_DUNGEON_WALLS},
                                        {"city", world_city, WORLD_CITY_WALLS},
                                        {"town", world_town, WORLD_TOWN_WALLS},
                                        {"soup", world_soup, WORLD_SOUP_WALLS}};
    const char *kind = s->args.operands[0];
    uint64_t seed = number_or(&s->args, OPTION_SEED, 1);
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        if (strcmp(kind, levels[i].name) == 0) {
            return write_level(s, &levels[i], seed);
        }
    }
    if (strcmp(kind, "rays") == 0 || strcmp(kind, "bullets") == 0 || strcmp(kind, "agents") == 0 ||
        strcmp(kind, "points") == 0) {
        return write_load(s, kind, seed);
    }
    return MISUSE(s, "KIND is dungeon, city, town, soup, rays, bullets, agents or points, not '%s'",
                  kind);
}

const command generate_command = {
    .name = "generate",
    .operands = {"KIND", "[WALLS]"},
    .options = EVERY_LEVEL | WITH(COUNT) | WITH(SEED),
    .summary = "Write a random level, or rays, bullets, agents or points for one",
    .details = "KIND is dungeon, city, town or soup for a level of about --count walls (by\n"
               "default 4000, 3000, 11000 and 100000). It is rays, bullets, agents or points for\n"
               "--count of those (default 1000) in the level WALLS. A seed gives the same file\n"
               "on every platform. In a level with heights, all but points have z.",
    .example = "rays level.csv --count 500 --output rays.csv",
    .run = run,
};
