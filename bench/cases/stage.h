/* A cell together with its level. Everything here lasts until the cell closes. */
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include "cases/recipe.h"
#include "entrants/own.h"
#include "worlds/loads.h"

enum { STANDARD_RAYS = 65536 };

typedef struct stage {
    cell *open;
    world *place;           /* as it was read or made */
    placement placed;       /* applies to `walls` and to stage_rays */
    segcast_segments walls; /* thin and two-sided, with no ids or layers */
} stage;

typedef struct load {
    const char *name;
    world_ray_kind kind;
    question asked;
} load;

enum { LOAD_COUNT = 3 };
extern const load standard_loads[LOAD_COUNT];

/* False if the command line leaves this row out. Finish with cell_close(set->open). */
bool stage_open(stage *set, result_table *results, const recipe *level, const char *load_name);
/* A further level for a cell that is open. */
stage stage_make(cell *open, const recipe *level);

segcast_rays stage_rays(const stage *set, world_ray_kind kind, size_t count);
/* They have a range of L / 2 and cones of 120 degrees. */
segcast_agents stage_agents(const stage *set, size_t count, uint64_t seed);
/* The load's rays, against a new scene of the walls. */
own_cast *stage_cast(const stage *set, const load *kind);

typedef void (*stage_measure)(const stage *set, own_cast *ours);

/* Calls `measure` for each level with each standard load, and then closes the cell. */
void stage_each(result_table *results, const recipe_list *levels, stage_measure measure);
void stage_each_standard(result_table *results, stage_measure measure);

#endif
