#include "io/schemas.h"

#include "io/caps.h"

#include <math.h>

static unsigned wall_lacks(unsigned present) {
    return WALL_ENDS & ~present;
}

static unsigned ray_lacks(unsigned present) {
    bool by_ends = (present & RAY_END) != 0 && (present & RAY_DELTA) == 0;
    return (unsigned)(RAY_START | (by_ends ? RAY_END : RAY_DELTA)) & ~present;
}

static unsigned ray_clashes(unsigned present) {
    return (present & RAY_DELTA) != 0 ? present & RAY_END : 0;
}

static unsigned ray_overflows(const io_table *rays, size_t row) {
    float x = 0, y = 0;
    io_ray_end(rays, row, &x, &y);
    return (fabsf(x) > SEGCAST_MAX_COORDINATE ? IO_BIT(RAY_DX) : 0) |
           (fabsf(y) > SEGCAST_MAX_COORDINATE ? IO_BIT(RAY_DY) : 0);
}

static unsigned agent_lacks(unsigned present) {
    return (unsigned)(AGENT_PLACE | ((present & AGENT_FACING) != 0 ? AGENT_FACING : 0)) & ~present;
}

static unsigned probe_lacks(unsigned present) {
    return PROBE_PLACE & ~present;
}

const io_schema io_wall_schema = {
    .noun = "walls",
    .limit = IO_MAX_WALLS,
    .count = WALL_COLUMNS,
    .columns = {{"ax", IO_X, {"x1", "startx"}},
                {"ay", IO_Y, {"y1", "starty"}},
                {"bx", IO_X, {"x2", "endx"}},
                {"by", IO_Y, {"y2", "endy"}},
                {"id", IO_WHOLE, {0}},
                {"layers", IO_WHOLE, {0}},
                {"radius", IO_RADIUS, {0}},
                {"one_sided", IO_FLAG, {0}},
                {"move_x", IO_OFFSET, {0}},
                {"move_y", IO_OFFSET, {0}},
                {"solid", IO_SIDE, {0}},
                {"bottom", IO_SPAN, {0}},
                {"top", IO_SPAN, {0}},
                {"density", IO_RADIUS, {0}}},
    .needs = "ax,ay,bx,by",
    .unnamed = WALL_ENDS,
    .lacks = wall_lacks,
};

#define COLUMNS_OF_RAYS                                                                            \
    {"x", IO_X, {"x1", "startx", "ax"}}, {"y", IO_Y, {"y1", "starty", "ay"}},                      \
        {"dx", IO_OFFSET, {0}}, {"dy", IO_OFFSET, {0}}, {"end_x", IO_X, {"x2", "bx"}},             \
        {"end_y", IO_Y, {"y2", "by"}}, {"mask", IO_WHOLE, {0}}, {"ignore", IO_REFERENCE, {0}},     \
        {"ignore2", IO_REFERENCE, {0}}, {"radius", IO_RADIUS, {0}}, {"z", IO_Z, {0}},              \
        {"dz", IO_OFFSET, {0}}, {"end_z", IO_Z, {0}},

static const char ray_needs[] = "x,y with either dx,dy or end_x,end_y";

const io_schema io_ray_schema = {
    .noun = "rays",
    .limit = IO_MAX_RAYS,
    .count = RAY_COLUMNS,
    .columns = {COLUMNS_OF_RAYS},
    .needs = ray_needs,
    .lacks = ray_lacks,
    .clashes = ray_clashes,
    .overflows = ray_overflows,
};

const io_schema io_bullet_schema = {
    .noun = "bullets",
    .limit = IO_MAX_RAYS,
    .count = BULLET_COLUMNS,
    .columns = {COLUMNS_OF_RAYS{"pierce_mask", IO_WHOLE, {0}}, {"pierces_left", IO_WHOLE, {0}}},
    .needs = ray_needs,
    .lacks = ray_lacks,
    .clashes = ray_clashes,
    .overflows = ray_overflows,
};

const io_schema io_agent_schema = {
    .noun = "agents",
    .limit = IO_MAX_AGENTS,
    .count = AGENT_COLUMNS,
    .columns = {{"x", IO_X, {0}},
                {"y", IO_Y, {0}},
                {"range", IO_REACH, {0}},
                {"facing_x", IO_OFFSET, {0}},
                {"facing_y", IO_OFFSET, {0}},
                {"fov", IO_REACH, {0}},
                {"id", IO_REFERENCE, {0}},
                {"mask", IO_WHOLE, {0}},
                {"target_radius", IO_RADIUS, {0}},
                {"target_layers", IO_WHOLE, {0}},
                {"target_mask", IO_WHOLE, {0}},
                {"z", IO_Z, {0}}},
    .needs = "x,y, and both or neither of facing_x,facing_y",
    .unnamed = AGENT_PLACE,
    .lacks = agent_lacks,
};

const io_schema io_probe_schema = {
    .noun = "points",
    .limit = IO_MAX_RAYS,
    .count = PROBE_COLUMNS,
    .columns = {{"x", IO_X, {0}},
                {"y", IO_Y, {0}},
                {"radius", IO_REACH, {0}},
                {"mask", IO_WHOLE, {0}},
                {"ignore", IO_REFERENCE, {0}},
                {"ignore2", IO_REFERENCE, {0}}},
    .needs = "x,y",
    .unnamed = PROBE_PLACE,
    .lacks = probe_lacks,
};

const io_schema io_floor_schema = {
    .noun = "edges of floors",
    .limit = IO_MAX_WALLS,
    .count = FLOOR_COLUMNS,
    .columns = {{"ax", IO_X, {0}},
                {"ay", IO_Y, {0}},
                {"bx", IO_X, {0}},
                {"by", IO_Y, {0}},
                {"front", IO_Z, {0}},
                {"back", IO_Z, {0}}},
};

segcast_segments io_segments(const io_table *walls) {
    return (segcast_segments){.count = walls->count,
                              .ax = io_floats(walls, WALL_AX),
                              .ay = io_floats(walls, WALL_AY),
                              .bx = io_floats(walls, WALL_BX),
                              .by = io_floats(walls, WALL_BY),
                              .id = io_wholes(walls, WALL_ID),
                              .layers = io_wholes(walls, WALL_LAYERS),
                              .radius = io_floats(walls, WALL_RADIUS),
                              .one_sided = io_flags(walls, WALL_ONE_SIDED),
                              .solid = io_sides(walls, WALL_SOLID),
                              .bottom = io_floats(walls, WALL_BOTTOM),
                              .top = io_floats(walls, WALL_TOP),
                              .density = io_floats(walls, WALL_DENSITY)};
}

segcast_rays io_rays(const io_table *rays) {
    return (segcast_rays){.count = rays->count,
                          .x = io_floats(rays, RAY_X),
                          .y = io_floats(rays, RAY_Y),
                          .dx = io_floats(rays, RAY_DX),
                          .dy = io_floats(rays, RAY_DY),
                          .end_x = io_floats(rays, RAY_END_X),
                          .end_y = io_floats(rays, RAY_END_Y),
                          .mask = io_wholes(rays, RAY_MASK),
                          .ignore = io_wholes(rays, RAY_IGNORE),
                          .ignore2 = io_wholes(rays, RAY_IGNORE2),
                          .radius = io_floats(rays, RAY_RADIUS),
                          .z = io_floats(rays, RAY_Z),
                          .dz = io_floats(rays, RAY_DZ),
                          .end_z = io_floats(rays, RAY_END_Z)};
}

segcast_bullets io_bullets(const io_table *rays) {
    segcast_rays r = io_rays(rays);
    return (segcast_bullets){.count = r.count,
                             .x = r.x,
                             .y = r.y,
                             .dx = r.dx,
                             .dy = r.dy,
                             .mask = r.mask,
                             .ignore = r.ignore,
                             .ignore2 = r.ignore2,
                             .radius = r.radius,
                             .pierce_mask = io_wholes(rays, BULLET_PIERCE_MASK),
                             .pierces_left = io_wholes(rays, BULLET_PIERCES_LEFT),
                             .z = r.z,
                             .dz = r.dz};
}

segcast_agents io_agents(const io_table *agents) {
    return (segcast_agents){.count = agents->count,
                            .x = io_floats(agents, AGENT_X),
                            .y = io_floats(agents, AGENT_Y),
                            .range = io_floats(agents, AGENT_RANGE),
                            .facing_x = io_floats(agents, AGENT_FACING_X),
                            .facing_y = io_floats(agents, AGENT_FACING_Y),
                            .fov = io_floats(agents, AGENT_FOV),
                            .id = io_wholes(agents, AGENT_ID),
                            .mask = io_wholes(agents, AGENT_MASK),
                            .z = io_floats(agents, AGENT_Z)};
}

segcast_agents io_crowd(const io_table *agents) {
    segcast_agents crowd = io_agents(agents);
    crowd.target_radius = io_floats(agents, AGENT_TARGET_RADIUS);
    crowd.target_layers = io_wholes(agents, AGENT_TARGET_LAYERS);
    crowd.target_mask = io_wholes(agents, AGENT_TARGET_MASK);
    return crowd;
}

segcast_points io_points(const io_table *agents) {
    return (segcast_points){
        .count = agents->count, .x = io_floats(agents, AGENT_X), .y = io_floats(agents, AGENT_Y)};
}

segcast_probes io_probes(const io_table *points) {
    return (segcast_probes){.count = points->count,
                            .x = io_floats(points, PROBE_X),
                            .y = io_floats(points, PROBE_Y),
                            .radius = io_floats(points, PROBE_RADIUS),
                            .mask = io_wholes(points, PROBE_MASK),
                            .ignore = io_wholes(points, PROBE_IGNORE),
                            .ignore2 = io_wholes(points, PROBE_IGNORE2)};
}

void io_set_row(const io_table *table, size_t row, float x, float y, float u, float v) {
    const float values[] = {x, y, u, v};
    for (size_t column = 0; column < 4; column++) {
        io_floats(table, column)[row] = values[column];
    }
}

void io_ray_end(const io_table *rays, size_t row, float *x, float *y) {
    if (io_has(rays, RAY_DX)) {
        *x = io_floats(rays, RAY_X)[row] + io_floats(rays, RAY_DX)[row];
        *y = io_floats(rays, RAY_Y)[row] + io_floats(rays, RAY_DY)[row];
    } else {
        *x = io_floats(rays, RAY_END_X)[row];
        *y = io_floats(rays, RAY_END_Y)[row];
    }
}
