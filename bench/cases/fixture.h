/* A cell together with its level. Everything here lasts until the cell closes. */
#ifndef BENCH_FIXTURE_H
#define BENCH_FIXTURE_H

#include "candidates/own.h"
#include "cases/recipe.h"
#include "worlds/loads.h"

enum { STANDARD_RAYS = 65536 };

typedef struct fixture {
    cell *open;
    world *place;           /* as it was read or made */
    placement placed;       /* applies to `walls` and to fixture_rays */
    segcast_segments walls; /* thin and two-sided, with no ids or layers */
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
/* The load's rays, against a new scene of the walls. */
own_cast *fixture_cast(const fixture *set, const load *kind);

typedef void (*fixture_measure)(const fixture *set, own_cast *ours);

/* Calls `measure` for each level with each standard load, and then closes the cell. */
void fixture_each(result_table *results, const recipe_list *levels, fixture_measure measure);
void fixture_each_standard(result_table *results, fixture_measure measure);

#endif
