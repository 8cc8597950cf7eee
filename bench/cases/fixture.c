#include "cases/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORLD_SEED = 1, RAY_SEED = 2 };

const load standard_loads[LOAD_COUNT] = {[WORLD_LONG] = {"long", WORLD_LONG, ASK_CLOSEST},
                                         [WORLD_STEP] = {"step", WORLD_STEP, ASK_CLOSEST},
                                         [WORLD_SIGHT] = {"sight", WORLD_SIGHT, ASK_BLOCKED}};

static void insist(bool succeeded, const io_report *report) {
    if (!succeeded) {
        fail(EXIT_FAILURE, "%s", report->error);
    }
    fputs(report->warnings, stderr);
}

static void release_world(void *place) {
    world_free(place);
}

static void release_table(void *rows) {
    io_table_free(rows);
}

static io_table *new_table(cell *open) {
    return scope_own(&open->memory, scope_allocate(&open->memory, 1, sizeof(io_table)),
                     release_table);
}

/* Points the two columns at placed copies of themselves, if they are there. */
static void place_columns(cell *open, placement placed, size_t count, const float **x,
                          const float **y) {
    if (placed.scale == 0 || *x == NULL) {
        return;
    }
    double angle = placed.degrees * atan(1) / 45;
    double cosine = placed.scale * cos(angle), sine = placed.scale * sin(angle);
    float *new_x = scope_floats(&open->memory, count), *new_y = scope_floats(&open->memory, count);
    for (size_t i = 0; i < count; i++) {
        new_x[i] = (float)(cosine * (*x)[i] - sine * (*y)[i] + placed.shift);
        new_y[i] = (float)(sine * (*x)[i] + cosine * (*y)[i] + placed.shift);
    }
    *x = new_x;
    *y = new_y;
}

fixture fixture_make(cell *open, const recipe *level) {
    world *place = scope_allocate(&open->memory, 1, sizeof *place);
    scope_own(&open->memory, place, release_world);
    io_report report = {0};
    insist(level->make != NULL ? level->make(level->walls, WORLD_SEED, place, &report)
                               : world_load(level->path, place, &report),
           &report);
    const segcast_segments read = io_segments(&place->level.walls);
    if (read.count == 0) {
        fail(EXIT_FAILURE, "%s has no walls", level->name);
    }
    place->length = level->length > 0 ? level->length : place->length;

    segcast_segments walls = {
        .count = read.count, .ax = read.ax, .ay = read.ay, .bx = read.bx, .by = read.by};
    place_columns(open, level->placed, walls.count, &walls.ax, &walls.ay);
    place_columns(open, level->placed, walls.count, &walls.bx, &walls.by);
    return (fixture){open, place, level->placed, walls, level->make == world_town};
}

bool fixture_open(fixture *set, result_table *results, const recipe *level, const char *load_name) {
    cell *open = cell_open(results, level->name, load_name);
    if (open != NULL) {
        *set = fixture_make(open, level);
        open->line->is_extra = level->make == world_soup || set->is_town;
    }
    return open != NULL;
}

segcast_rays fixture_rays(const fixture *set, world_ray_kind kind, size_t count) {
    io_table *rows = new_table(set->open);
    io_report report = {0};
    insist(world_rays(set->place, kind, count, RAY_SEED, rows, &report), &report);
    segcast_rays rays = io_rays(rows);
    placement turned = {set->placed.degrees, set->placed.scale, 0};
    place_columns(set->open, set->placed, count, &rays.x, &rays.y);
    place_columns(set->open, set->placed, count, &rays.end_x, &rays.end_y);
    place_columns(set->open, turned, count, &rays.dx, &rays.dy);
    return rays;
}

segcast_agents fixture_agents(const fixture *set, size_t count, uint64_t seed) {
    io_table *rows = new_table(set->open);
    io_report report = {0};
    insist(world_agents(set->place, count, seed, rows, &report), &report);
    return io_agents(rows);
}

segcast_agents fixture_crowd(const fixture *set, size_t count, float range) {
    const segcast_agents all = fixture_agents(set, count, 6);
    float *kept = scope_floats(&set->open->memory, 1);
    *kept = range;
    return (segcast_agents){.count = count,
                            .x = all.x,
                            .y = all.y,
                            .range = isinf(range) ? NULL : kept,
                            .stride.range = SEGCAST_CONSTANT};
}

segcast_points fixture_points(const fixture *set, size_t count, float spread) {
    float *x = scope_floats(&set->open->memory, count),
          *y = scope_floats(&set->open->memory, count);
    world_random random = {18};
    for (size_t i = 0; i < count; i++) {
        world_start(set->place, &random, &x[i], &y[i]);
        x[i] += world_random_between(&random, -spread, spread);
        y[i] += world_random_between(&random, -spread, spread);
    }
    return (segcast_points){.count = count, .x = x, .y = y};
}

/* Such a level's start points are the centres of its free tiles. */
segcast_tiles fixture_tiles(const fixture *set) {
    size_t width = (size_t)set->place->bounds.high_x, height = (size_t)set->place->bounds.high_y;
    uint8_t *solid = memset(scope_allocate(&set->open->memory, width, height), 1, width * height);
    const segcast_points centres = io_points(&set->place->level.starts);
    for (size_t i = 0; i < centres.count; i++) {
        solid[(size_t)centres.y[i] * width + (size_t)centres.x[i]] = 0;
    }
    return (segcast_tiles){.width = width, .height = height, .solid = solid};
}

static void release_town(void *place) {
    town_free(place);
}

town *fixture_town(scope *owner, size_t blocks) {
    town *place = scope_own(owner, scope_allocate(owner, 1, sizeof *place), release_town);
    if (!town_make(blocks, WORLD_SEED, place)) {
        fail(EXIT_FAILURE, "out of memory for the town");
    }
    return place;
}

own_cast *fixture_cast(const fixture *set, const load *kind) {
    segcast_rays rays = fixture_rays(set, kind->kind, STANDARD_RAYS);
    return own_cast_make(set->open, own_scene(set->open, &set->walls), &rays, kind->asked);
}

void fixture_each(result_table *results, const recipe_list *levels, fixture_measure measure) {
    for (size_t i = 0; i < levels->count; i++) {
        for (const load *kind = standard_loads; kind < standard_loads + LOAD_COUNT; kind++) {
            fixture set;
            if (fixture_open(&set, results, &levels->item[i], kind->name)) {
                measure(&set, fixture_cast(&set, kind));
                cell_close(set.open);
            }
        }
    }
}

void fixture_each_standard(result_table *results, fixture_measure measure) {
    recipe_list levels;
    recipe_list_standard(results->chosen, &levels);
    fixture_each(results, &levels, measure);
}

void fixture_one(result_table *results, recipe level, const char *load_name, fixture_row measure,
                 size_t parameter) {
    fixture set;
    if (fixture_open(&set, results, &level, load_name)) {
        measure(&set, parameter);
        cell_close(set.open);
    }
}

void fixture_each_map(result_table *results, const char *load_name, fixture_row measure,
                      size_t parameter) {
    recipe_list levels;
    recipe_list_maps(results->chosen, &levels);
    for (size_t i = 0; i < levels.count; i++) {
        fixture_one(results, levels.item[i], load_name, measure, parameter);
    }
}
