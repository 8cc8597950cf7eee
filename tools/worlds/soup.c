#include "worlds/world.h"

#include <math.h>

bool world_soup(size_t walls, uint64_t seed, world *out, io_report *report) {
    float side = (float)(10 * sqrt((double)walls));
    *out = (world){.level = io_empty_level(), .bounds = {0, 0, side, side}, .length = 256};
    if (!io_table_resize(&out->level.walls, walls, "soup", report)) {
        return false;
    }
    world_random random = {seed};
    for (size_t i = 0; i < walls; i++) {
        float x = 0, y = 0, dx = 0, dy = 0;
        world_start(out, &random, &x, &y);
        world_random_direction(&random, world_random_between(&random, 1, 8), &dx, &dy);
        io_set_row(&out->level.walls, i, x, y, x + dx, y + dy);
    }
    return true;
}
