/* The proximity queries on plain structs. A probe is the start of a ray, with its radius and its
 * filters. Every call checks the status and the index of the first bad probe. */
#ifndef SEGCAST_TESTS_NEIGHBORS_H
#define SEGCAST_TESTS_NEIGHBORS_H

#include "support/caster.h"

typedef struct neighbor {
    uint32_t segment, id;
    float distance, depth, x, y, nx, ny;
} neighbor;

typedef struct neighbor_list {
    neighbor *neighbors;
    size_t *offsets;
    size_t count;
} neighbor_list;

/* A ray of no length. */
ray *add_probe(world *to, double x, double y, double radius);
segcast_probes lay_probes(const world *subject, column_layout layout);

/* Every back end with every holding that has a scene. The last is the reference, all static. */
caster_set every_prober(const world *subject, const segcast_query_options *options);

neighbor *find_nearest(const caster *asker, const world *subject);
/* Asked once for the room, and again with exactly that much. */
neighbor_list find_overlaps(const caster *asker, const world *subject);
uint8_t *find_inside(const caster *asker, const world *subject);
/* The probes, moved to their nearest free places. */
ray *find_free(const caster *asker, const world *subject);

/* All the walls in one call: static, moving and extra. */
enum { WHOLE_HOLDINGS = 3 };
caster hold_whole(const world *subject, size_t holding_index);

/* Bit for bit; a failure prints the case. */
void expect_nearest(const caster *asker, const world *subject, const neighbor *wanted);
void expect_overlaps(const caster *asker, const world *subject, const neighbor_list *wanted);
void expect_inside(const caster *asker, const world *subject, const uint8_t *wanted);

/* These check that every prober agrees with the reference, and return its answer. */
neighbor *nearest_everywhere(const world *subject, const segcast_query_options *options);
neighbor_list overlaps_everywhere(const world *subject, const segcast_query_options *options);
uint8_t *inside_everywhere(const world *subject, const segcast_query_options *options);

#endif
