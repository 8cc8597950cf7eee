/* Asking for visibility polygons, in every way that must give the same bits. */
#ifndef SEGCAST_TESTS_VIEWS_H
#define SEGCAST_TESTS_VIEWS_H

#include "support/crowd.h"
#include "support/polygon_rules.h"

/* The walls up to `end` as a scene, with one of the SEGCAST_MESH_ options. Destroy it
 * after use. */
segcast_scene *scene_with_mesh(const world *subject, size_t end, uint32_t mesh);

/* Asks once for the room and again with exactly that much. `settings` gives the tolerance and the
 * box. It and `options` may be NULL. */
segcast_polygons view_of(const segcast_scene *scene, const crowd *observers,
                         const segcast_polygons *settings, const segcast_query_options *options);
void expect_same_polygons(const segcast_polygons *got, const segcast_polygons *wanted,
                          const crowd *observers);

/* Every back end, with and without the mesh and with the walls held in every way, gives the same
 * polygons, and they keep all the rules. `tally` may be NULL too. */
segcast_polygons expect_views(const world *subject, const crowd *observers,
                              const segcast_polygons *settings,
                              const segcast_query_options *options, sight_tally *tally);

/* Observers as observers_on_rays gives them, at the heights at which the rays start. */
crowd observers_at_heights(const world *subject);

void print_polygon(const agent *observer, polygon shape);

#endif
