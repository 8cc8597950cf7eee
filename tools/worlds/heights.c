#include "worlds/loads.h"

#include <math.h>

enum { EYES = 41 }; /* above the floor, in Doom */

/* The finite bottoms and tops, with 0 and a margin. */
static void find_span(const io_table *walls, float *low, float *high) {
    for (size_t column = WALL_BOTTOM; column <= WALL_TOP; column++) {
        for (size_t row = 0; row < walls->count && io_has(walls, column); row++) {
            float height = io_floats(walls, column)[row];
            *low = isfinite(height) ? fminf(*low, 1.25F * height) : *low;
            *high = isfinite(height) ? fmaxf(*high, 1.25F * height) : *high;
        }
    }
    *low = fmaxf(*low, -SEGCAST_MAX_COORDINATE);
    *high = fminf(*high, SEGCAST_MAX_COORDINATE);
}

static bool raise_points(const world *place, io_table *table, size_t x_column, size_t z_column,
                         world_random *random, io_report *report) {
    if (!io_table_add_column(table, z_column, 0, report)) {
        return false;
    }
    float *z = io_floats(table, z_column), low = 0, high = 0;
    if (place->level.floors.count > 0) {
        low = high = EYES;
        if (!world_floors(place, table->count, io_floats(table, x_column),
                          io_floats(table, x_column + 1), z, report)) {
            return false;
        }
    } else {
        find_span(&place->level.walls, &low, &high);
    }
    for (size_t i = 0; i < table->count; i++) {
        z[i] += world_random_between(random, low, high);
    }
    return true;
}

bool world_raise(const world *place, io_table *table, uint64_t seed, io_report *report) {
    world_random random = {seed};
    if (!io_has_heights(&place->level.walls)) {
        return true;
    }
    if (table->schema == &io_agent_schema) {
        return raise_points(place, table, AGENT_X, AGENT_Z, &random, report);
    }
    return raise_points(place, table, RAY_X, RAY_Z, &random, report) &&
           (io_has(table, RAY_END_X)
                ? raise_points(place, table, RAY_END_X, RAY_END_Z, &random, report)
                : io_table_add_column(table, RAY_DZ, 0, report));
}
