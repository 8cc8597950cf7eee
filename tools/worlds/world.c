#include "worlds/world.h"

bool world_load(const char *path, world *out, io_report *report) {
    return world_load_with(path, &(io_options){.open_doors = true}, out, report);
}

bool world_load_with(const char *path, const io_options *options, world *out, io_report *report) {
    bool ok = io_load_level(path, options, &out->level, report);
    out->bounds = io_table_bounds(&out->level.walls);
    float extent = io_extent(out->bounds);
    out->length = extent > 0 ? extent / 2 : 1;
    return ok;
}

void world_free(world *place) {
    io_level_free(&place->level);
}

void world_start(const world *place, world_random *random, float *x, float *y) {
    io_bounds box = place->bounds;
    segcast_points starts = io_points(&place->level.starts);
    if (starts.count > 0) {
        uint32_t i = world_random_below(random, (uint32_t)starts.count);
        float spread = place->level.start_spread;
        box = (io_bounds){starts.x[i] - spread, starts.y[i] - spread, starts.x[i] + spread,
                          starts.y[i] + spread};
    }
    *x = world_random_between(random, box.low_x, box.high_x);
    *y = world_random_between(random, box.low_y, box.high_y);
}
