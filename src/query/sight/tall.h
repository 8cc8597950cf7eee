/* A mesh of only the walls that span all the agents' heights, made for one query. In the scene's
 * own mesh every end of a lower wall splits the wedges that pass it, and these never join again. */
#ifndef SEGCAST_QUERY_SIGHT_TALL_H
#define SEGCAST_QUERY_SIGHT_TALL_H

#include "query/sight/sight.h"

/* Walks, and counts the steps into or beyond clutter. */
size_t sc_count_cluttered_steps(sc_walk *walk);

/* The memory that it takes, or 0 if the query has no use for one. */
uint64_t sc_tall_bytes(const sc_sight *sight);

/* A world of those walls, for walks alone. It is the query's own if that is no slower, or if the
 * mesh does not fit. */
const sc_world *sc_tall_world(const sc_sight *sight, sc_arena memory);

#endif
