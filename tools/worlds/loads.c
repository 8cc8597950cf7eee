#include "worlds/loads.h"

#include <math.h>

enum { SIGHT_POINTS = 4096, MOST_TRIES = 1 << 20, STEPS_PER_LENGTH = 64, CONE_DEGREES = 120 };

/* Turns back a delta that would carry its ray out of the library's range. */
static float keep_in_range(float start, float delta) {
    return fabsf(start + delta) > SEGCAST_MAX_COORDINATE ? -delta : delta;
}

static void aim_anywhere(const world *place, float length, world_random *random,
                         const io_table *rays) {
    for (size_t i = 0; i < rays->count; i++) {
        float x = 0, y = 0, dx = 0, dy = 0;
        world_start(place, random, &x, &y);
        world_random_direction(random, length, &dx, &dy);
        io_set_row(rays, i, x, y, keep_in_range(x, dx), keep_in_range(y, dy));
    }
}

static void aim_at_each_other(const world *place, world_random *random, const io_table *rays) {
    float x[SIGHT_POINTS], y[SIGHT_POINTS];
    for (size_t i = 0; i < SIGHT_POINTS; i++) {
        world_start(place, random, &x[i], &y[i]);
    }
    double reach = place->length / 2;
    for (size_t i = 0; i < rays->count; i++) {
        uint32_t from = 0, to = 0;
        bool near = false;
        for (int tries = 0; !near && tries < MOST_TRIES; tries++) {
            from = world_random_below(random, SIGHT_POINTS);
            to = world_random_below(random, SIGHT_POINTS);
            double dx = x[to] - x[from], dy = y[to] - y[from];
            near = from != to && dx * dx + dy * dy <= reach * reach;
        }
        io_floats(rays, RAY_X)[i] = x[from];
        io_floats(rays, RAY_Y)[i] = y[from];
        io_floats(rays, RAY_END_X)[i] = x[to];
        io_floats(rays, RAY_END_Y)[i] = y[to];
    }
}

/* Keeps a load from repeating the numbers that made a world of the same seed. */
static world_random stream(uint64_t seed) {
    world_random random = {~seed};
    return (world_random){world_random_bits(&random)};
}

bool world_rays(const world *place, world_ray_kind kind, size_t count, uint64_t seed,
                io_table *rays, io_report *report) {
    *rays = io_table_of(&io_ray_schema, RAY_START | (kind == WORLD_SIGHT ? RAY_END : RAY_DELTA));
    if (!io_table_resize(rays, count, "generated rays", report)) {
        return false;
    }
    world_random random = stream(seed);
    if (kind == WORLD_SIGHT) {
        aim_at_each_other(place, &random, rays);
    } else {
        float length = kind == WORLD_STEP ? place->length / STEPS_PER_LENGTH : place->length;
        aim_anywhere(place, length, &random, rays);
    }
    return true;
}

bool world_agents(const world *place, size_t count, uint64_t seed, io_table *agents,
                  io_report *report) {
    *agents = io_table_of(&io_agent_schema,
                          AGENT_PLACE | IO_BIT(AGENT_RANGE) | AGENT_FACING | IO_BIT(AGENT_FOV));
    if (!io_table_resize(agents, count, "generated agents", report)) {
        return false;
    }
    world_random random = stream(seed);
    for (size_t i = 0; i < count; i++) {
        world_start(place, &random, &io_floats(agents, AGENT_X)[i], &io_floats(agents, AGENT_Y)[i]);
        world_random_direction(&random, 1, &io_floats(agents, AGENT_FACING_X)[i],
                               &io_floats(agents, AGENT_FACING_Y)[i]);
        io_floats(agents, AGENT_RANGE)[i] = place->length / 2;
        io_floats(agents, AGENT_FOV)[i] = CONE_DEGREES;
    }
    return true;
}
