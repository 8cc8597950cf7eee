/* Seeded worlds of overlapping polygons, holes and rooms on a lattice, with an oracle that knows
 * them as shapes and nothing of faces. */
#ifndef SEGCAST_TESTS_ESTATES_H
#define SEGCAST_TESTS_ESTATES_H

#include "support/shapes.h"

enum { ESTATE_SIDE = 48, MOST_PLOTS = 16, MOST_CORNERS = 40 };

typedef struct polygon {
    size_t count;
    float points[2 * MOST_CORNERS];
} polygon;

/* A room, or a solid with perhaps a hole. */
typedef struct plot {
    polygon shell, hole;
    bool room, hole_first;
    uint32_t id, layers;
    float density;
    size_t first_wall, wall_count;
} plot;

typedef struct estate {
    world subject;
    plot plots[MOST_PLOTS];
    size_t count;
} estate;

/* With room for a few more walls, and so many probes. */
estate *generate_estate(size_t probes);

typedef enum verdict { VERDICT_FREE, VERDICT_SOLID, VERDICT_UNSURE } verdict;

/* Judges a point by a probe's filters. It is exact on a lattice, and unsure only on the boundaries
 * of two rooms. Sums the density of what has the point, unless `density` is NULL. */
verdict judge_point(const estate *land, const ray *probe, double x, double y, double *density);

/* Each plot as a chunk, in a random order. */
segcast_scene *scene_of_plots(const estate *land);

#endif
