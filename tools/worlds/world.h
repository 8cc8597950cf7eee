/* A level, with where rays start in it and how long they are. */
#ifndef SEGCAST_WORLDS_WORLD_H
#define SEGCAST_WORLDS_WORLD_H

#include "io/level.h"
#include "worlds/random.h"

typedef struct world {
    io_level level; /* io_segments(&level.walls) gives the walls */
    io_bounds bounds;
    float length; /* of a long ray */
} world;

/* Sizes like those of real levels. */
enum {
    WORLD_DUNGEON_WALLS = 4000,
    WORLD_CITY_WALLS = 3000,
    WORLD_TOWN_WALLS = 11000,
    WORLD_SOUP_WALLS = 100000
};

/* Each of these fills *out, which the caller frees in any case. All but a soup and CSV have
 * faces. */

/* A level from a file, as for io_load_level. Its length is half its longer side. */
bool world_load_with(const char *path, const io_options *options, world *out, io_report *report);
/* The same as the benchmark takes it: of a WAD, only the one-sided lines. */
bool world_load(const char *path, world *out, io_report *report);
/* Closed rooms with pillars, joined by corridors: roughly `walls` walls. Length 2,048. */
bool world_dungeon(size_t walls, uint64_t seed, world *out, io_report *report);
/* Blocks of houses on a closed grid of cells: roughly `walls` walls. Length 128. */
bool world_city(size_t walls, uint64_t seed, world *out, io_report *report);
/* The walls of town.h, with their layers and without its doors: roughly `walls`. Length 128. */
bool world_town(size_t walls, uint64_t seed, world *out, io_report *report);
/* Exactly `walls` loose walls, 1 to 8 long, in a square of side 10 sqrt(walls). Length 256. */
bool world_soup(size_t walls, uint64_t seed, world *out, io_report *report);

/* Gives start points to a level that has none, if it has faces, or its walls close off rooms and
 * face into them. */
bool world_find_open_space(world *place, io_report *report);

/* The height of the floor under each point: 0, except in a WAD that was loaded with heights. */
bool world_floors(const world *place, size_t count, const float *x, const float *y, float *floors,
                  io_report *report);

void world_free(world *place);

/* A point near a random one of the level's start points; if it has none, anywhere in its bounds. */
void world_start(const world *place, world_random *random, float *x, float *y);

#endif
