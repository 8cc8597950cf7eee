/* What the proximity queries share: checking their structs, reading probes and writing neighbors.
 */
#ifndef SEGCAST_QUERY_NEAR_PROBES_H
#define SEGCAST_QUERY_NEAR_PROBES_H

#include "engine/near.h"

/* Probes in a job: some tens of microseconds of work. */
enum { SC_PROBE_GRAIN = 2 * SC_PROBES };

/* Checks the options and the probes' struct. A probe has no course and no time, so it refuses the
 * options that speak of those. */
segcast_status sc_open_proximity(sc_world *world, const segcast_scene *scene,
                                 const segcast_probes *probes,
                                 const segcast_query_options *options);
segcast_status sc_check_neighbors(const segcast_neighbors *neighbors);

/* Fills a wave with probes `first` onward, but not past `end`. `radius` is for those that have
 * none. Returns the index of the first bad one, or SIZE_MAX. */
size_t sc_load_probes(sc_probe_wave *wave, const segcast_probes *probes, size_t first, size_t end,
                      float radius);

/* Writes the first `count` rows to elements `first` onward. */
void sc_put_neighbors(const segcast_neighbors *to, size_t first, const sc_neighbor_rows *rows,
                      size_t count);

static inline bool sc_wants_description(const segcast_neighbors *neighbors) {
    return neighbors->x || neighbors->y || neighbors->nx || neighbors->ny;
}

#endif
