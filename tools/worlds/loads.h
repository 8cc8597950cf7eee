/* Seeded rays and agents for a world. Each call fills a table that the caller frees in any case. */
#ifndef SEGCAST_WORLDS_LOADS_H
#define SEGCAST_WORLDS_LOADS_H

#include "worlds/world.h"

typedef enum world_ray_kind {
    WORLD_LONG, /* deltas in a random direction, of the world's length */
    WORLD_STEP, /* likewise, of a 64th of it */
    WORLD_SIGHT /* ends: between two of 4,096 start points that are within half its length */
} world_ray_kind;

/* See io_rays. */
bool world_rays(const world *place, world_ray_kind kind, size_t count, uint64_t seed,
                io_table *rays, io_report *report);

/* See io_agents. They stand at start points and face anywhere, with a range of half the world's
 * length and a cone of 120 degrees. Set a view's columns to NULL to do without those. */
bool world_agents(const world *place, size_t count, uint64_t seed, io_table *agents,
                  io_report *report);

/* If the level has heights, gives z to both ends of such rays, or to such agents: in a WAD that of
 * a player's eyes, and else anywhere among the walls' bottoms and tops. */
bool world_raise(const world *place, io_table *table, uint64_t seed, io_report *report);

#endif
