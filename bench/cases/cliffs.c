#include "cases/cliffs.h"

#include "cases/cases.h"

segcast_segments cliffs_bodies(const fixture *set, size_t count, uint64_t seed) {
    static const float radius = 1;
    const segcast_agents places = fixture_agents(set, count, seed);
    return own_circles(count, places.x, places.y, &radius);
}

void run_cliffs(result_table *results) {
    results->has_no_mean = true;
    cliffs_of_casts(results);
    cliffs_of_changes(results);
    cliffs_of_sight(results);
    cliffs_of_polygons(results);
    cliffs_of_scans(results);
    cliffs_of_fog(results);
}
