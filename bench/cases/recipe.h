/* Which levels the workloads run on. A recipe is cheap: nothing is read or made until it is used.
 */
#ifndef BENCH_RECIPE_H
#define BENCH_RECIPE_H

#include "harness/settings.h"
#include "harness/support.h"
#include "worlds/world.h"

enum { PATH_SIZE = 4096, MAX_RECIPES = MAX_NAMES + 1 };

typedef bool (*world_maker)(size_t walls, uint64_t seed, world *out, io_report *report);

/* Turns about the origin, scales, and then moves along both axes. All zero changes nothing. */
typedef struct placement {
    double degrees, scale, shift;
} placement;

typedef struct recipe {
    char name[NAME_SIZE];
    char path[PATH_SIZE]; /* of a level, if there is no `make` */
    world_maker make;
    size_t walls;
    float length; /* 0: the world's own */
    placement placed;
} recipe;

typedef enum map_role { SMALL_GAME_MAP, LARGE_GAME_MAP, FLOOR_PLAN, CITY_GRID, MAP_ROLES } map_role;

/* The real map in that role, or else its generated stand-in. */
recipe recipe_map(const settings *chosen, map_role role);
/* A level of Freedoom 1 or 2, or else a dungeon with so many walls. */
recipe recipe_freedoom(const settings *chosen, const char *level, size_t walls);
/* Named `kind`-`walls`. */
recipe recipe_generated(const char *kind, world_maker make, size_t walls);
recipe recipe_soup(size_t walls);
/* A soup under another name, for a case that wants only its bounds and brings its own contents. */
recipe recipe_blank(const char *kind, size_t walls);
/* As much of the town as a game keeps loaded. */
recipe recipe_town(void);

typedef struct recipe_list {
    size_t count;
    recipe item[MAX_RECIPES];
} recipe_list;

/* The levels on the command line, if any; if not, the four maps, and perhaps the town or the soup.
 */
void recipe_list_maps(const settings *chosen, recipe_list *list);
void recipe_list_maps_and_town(const settings *chosen, recipe_list *list);
void recipe_list_standard(const settings *chosen, recipe_list *list);

#endif
