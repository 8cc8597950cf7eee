/* Visibility polygons by CGAL's triangular expansion, with its exact kernel. */
#ifndef BENCH_CGAL_H
#define BENCH_CGAL_H

#include "peers/peer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arranges and triangulates the walls inside the box of `clip`, and finds each observer's face. */
void *cgal_create(const segcast_segments *walls, const segcast_polygons *clip,
                  const segcast_agents *observers);
void cgal_destroy(void *index);
/* Makes every observer's polygon. `areas` may be NULL. An observer on a wall has no area: NaN. */
void cgal_view(void *index, double *areas);

#ifdef __cplusplus
}
#endif

#endif
