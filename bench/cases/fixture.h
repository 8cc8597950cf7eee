/* A cell together with its level. Everything here lasts until the cell closes. */
#ifndef BENCH_FIXTURE_H
#define BENCH_FIXTURE_H

#include "candidates/own.h"
#include "cases/recipe.h"
#include "worlds/loads.h"
#include "worlds/town.h"

enum { STANDARD_RAYS = 65536, CROWD_SIZE = 4096 };

typedef struct fixture {
    cell *open;
    world *place;           /* as it was read or made */
    placement placed;       /* applies to `walls` and to fixture_rays */
    segcast_segments walls; /* thin and two-sided, with no ids or layers */
    bool is_town;
} fixture;

typedef struct load {
    const char *name;
    world_ray_kind kind;
    question asked;
} load;

enum { LOAD_COUNT = 3 };
extern const load standard_loads[LOAD_COUNT];

/* False if the command line leaves this row out. Finish with cell_close(set->open). */
bool fixture_open(fixture *set, result_table *results, const recipe *level, const char *load_name);
/* A further level for a cell that is open. */
fixture fixture_make(cell *open, const recipe *level);

segcast_rays fixture_rays(const fixture *set, world_ray_kind kind, size_t count);
/* They have a range of L / 2 and cones of 120 degrees. */
segcast_agents fixture_agents(const fixture *set, size_t count, uint64_t seed);
/* Agents that see all round. The range may be infinite. */
segcast_agents fixture_crowd(const fixture *set, size_t count, float range);
/* Start points, each moved by up to `spread` on each axis. The spread changes nothing else. */
segcast_points fixture_points(const fixture *set, size_t count, float spread);
/* Which tiles are solid, in a level that was made of tiles. */
segcast_tiles fixture_tiles(const fixture *set);
/* The town, with so many blocks along it. That of recipe_town is its first corner. */
town *fixture_town(scope *owner, size_t blocks);
/* The load's rays, against a new scene of the walls. */
own_cast *fixture_cast(const fixture *set, const load *kind);

typedef void (*fixture_measure)(const fixture *set, own_cast *ours);

/* Calls `measure` for each level with each standard load, and then closes the cell. */
void fixture_each(result_table *results, const recipe_list *levels, fixture_measure measure);
void fixture_each_standard(result_table *results, fixture_measure measure);

typedef void (*fixture_row)(const fixture *set, size_t parameter);

/* Likewise for one load of the case's own, on one level or on each of the maps. */
void fixture_one(result_table *results, recipe level, const char *load_name, fixture_row measure,
                 size_t parameter);
void fixture_each_map(result_table *results, const char *load_name, fixture_row measure,
                      size_t parameter);

#endif
