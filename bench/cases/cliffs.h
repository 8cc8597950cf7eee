/* Unusual requests that could cost far more than ordinary ones. A row times the request as
 * "segcast", its everyday counterpart as "ordinary", and where that is quick enough the scalar back
 * end as "reference". Each is timed for one item: a ray, a change, an agent or a call. */
#ifndef BENCH_CLIFFS_H
#define BENCH_CLIFFS_H

#include "cases/fixture.h"

enum { CLIFF_SEGMENTS = 10000 };

void cliffs_of_casts(result_table *results);
void cliffs_of_changes(result_table *results);
void cliffs_of_sight(result_table *results);
void cliffs_of_polygons(result_table *results);
void cliffs_of_scans(result_table *results);
void cliffs_of_fog(result_table *results);

/* So many circles of radius 1, at start points of the level. */
segcast_segments cliffs_bodies(const fixture *set, size_t count, uint64_t seed);

/* A square of chunks, so many along each side. One has up to 16 crates, in a square of side 16. */
segcast_segments cliffs_crates(scope *owner, size_t chunk, size_t side, size_t crates,
                               world_random *random);

#endif
