#include "cases/cliffs.h"

#include "cases/cases.h"

segcast_segments cliffs_bodies(const fixture *set, size_t count, uint64_t seed) {
    static const float radius = 1;
    const segcast_agents places = fixture_agents(set, count, seed);
    return own_circles(count, places.x, places.y, &radius);
}

segcast_segments cliffs_crates(scope *owner, size_t chunk, size_t side, size_t crates,
                               world_random *random) {
    float *ends[4];
    for (size_t k = 0; k < 4; k++) {
        ends[k] = scope_floats(owner, 4 * crates);
    }
    for (size_t i = 0; i < crates; i++) {
        const size_t column = chunk % side * 4 + i % 4, row = chunk / side * 4 + i / 4;
        const float x = 4 * (float)column + world_random_between(random, 0, 2),
                    y = 4 * (float)row + world_random_between(random, 0, 2);
        for (size_t k = 0; k < 4; k++) {
            ends[0][4 * i + k] = ends[2][4 * i + (k + 3) % 4] = x + (k == 1 || k == 2 ? 2.0F : 0);
            ends[1][4 * i + k] = ends[3][4 * i + (k + 3) % 4] = y + (k >= 2 ? 2.0F : 0);
        }
    }
    return (segcast_segments){4 * crates, ends[0], ends[1], ends[2], .by = ends[3]};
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
