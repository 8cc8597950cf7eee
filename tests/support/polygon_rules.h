/* What every visibility polygon must satisfy. The fuzzer shares this, so it needs no cmocka. */
#ifndef SEGCAST_TESTS_POLYGON_RULES_H
#define SEGCAST_TESTS_POLYGON_RULES_H

#include <segcast/segcast.h>

#include <stdbool.h>

typedef struct polygon {
    size_t count;
    const float *x, *y;
    const uint32_t *segment;
} polygon;

/* How a polygon was asked for. */
typedef struct viewing {
    const segcast_scene *scene;
    const segcast_query_options *options;
    const segcast_segments *walls;   /* all of them by number, in packed columns */
    const segcast_agents *observers; /* in packed columns */
    const segcast_polygons *asked;   /* for the tolerance and the box */
} viewing;

/* Points that were far enough from the outline to be compared with sight. */
typedef struct sight_tally {
    size_t inside, outside;
} sight_tally;

polygon polygon_at(const segcast_polygons *polygons, size_t observer);
bool same_polygon(polygon first, polygon second);
double polygon_area(polygon shape);

/* These return the rule that is broken, or NULL. */

/* It is a fan that goes round at most once, has no idle vertex, and names the right segments. */
const char *polygon_fault(const viewing *how, size_t observer, polygon shape);
/* Points away from the outline are inside exactly when sight sees them. */
const char *sight_fault(const viewing *how, size_t observer, polygon shape, sight_tally *tally);

#endif
