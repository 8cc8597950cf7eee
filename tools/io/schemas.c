#include "io/schemas.h"

#include "io/caps.h"
#include "io/facing.h"

#include <math.h>

static unsigned wall_lacks(unsigned present) {
    return WALL_ENDS & ~present;
}

static const char *wall_fault(const io_table *walls, size_t row, size_t *column) {
    float bottom = io_has(walls, WALL_BOTTOM) ? io_floats(walls, WALL_BOTTOM)[row] : -INFINITY;
    *column = WALL_TOP;
    return io_has(walls, WALL_TOP) && io_floats(walls, WALL_TOP)[row] < bottom
               ? "is below the bottom"
               : NULL;
}

static unsigned ray_lacks(unsigned present) {
    bool by_ends = (present & RAY_END) != 0 && (present & RAY_DELTA) == 0;
    unsigned needed = RAY_START | (by_ends ? RAY_END : RAY_DELTA);
    if ((present & (IO_BIT(RAY_DZ) | IO_BIT(RAY_END_Z))) != 0) {
        needed |= IO_BIT(RAY_Z);
    } else if ((present & IO_BIT(RAY_Z)) != 0) {
        needed |= by_ends ? IO_BIT(RAY_END_Z) : IO_BIT(RAY_DZ);
    }
    return needed & ~present;
}

static unsigned ray_clashes(unsigned present) {
    return ((present & RAY_DELTA) != 0 ? present & RAY_END : 0) |
           ((present & IO_BIT(RAY_DZ)) != 0 ? present & IO_BIT(RAY_END_Z) : 0);
}

static const char *ray_fault(const io_table *rays, size_t row, size_t *column) {
    static const size_t starts[] = {RAY_X, RAY_Y, RAY_Z}, deltas[] = {RAY_DX, RAY_DY, RAY_DZ};
    for (size_t axis = 0; axis < 3; axis++) {
        *column = deltas[axis];
        if (io_has(rays, *column) &&
            fabsf(io_floats(rays, starts[axis])[row] + io_floats(rays, *column)[row]) >
                SEGCAST_MAX_COORDINATE) {
            return "puts the end out of range: the limit is 2^40";
        }
    }
    return NULL;
}

static unsigned agent_lacks(unsigned present) {
    return (unsigned)(AGENT_PLACE | ((present & AGENT_FACING) != 0 ? AGENT_FACING : 0)) & ~present;
}

static unsigned agent_clashes(unsigned present) {
    return (present & AGENT_FACING) != 0 ? present & IO_BIT(AGENT_HEADING) : 0;
}

static unsigned probe_lacks(unsigned present) {
    return PROBE_PLACE & ~present;
}

const io_schema io_wall_schema = {
    .noun = "walls",
    .limit = IO_MAX_WALLS,
    .count = WALL_COLUMNS,
    .columns = {{"ax", IO_X, IO_LENGTH, "x1 startx xstart fromx"},
                {"ay", IO_Y, IO_LENGTH, "y1 starty ystart fromy"},
                {"bx", IO_X, IO_LENGTH, "x2 endx xend tox"},
                {"by", IO_Y, IO_LENGTH, "y2 endy yend toy"},
                {"id", IO_REFERENCE, IO_PLAIN, NULL},
                {"layers", IO_WHOLE, IO_PLAIN, NULL},
                {"radius", IO_RADIUS, IO_LENGTH, NULL},
                {"one_sided", IO_FLAG, IO_PLAIN, NULL},
                {"move_x", IO_OFFSET, IO_LENGTH, NULL},
                {"move_y", IO_OFFSET, IO_LENGTH, NULL},
                {"solid", IO_SIDE, IO_PLAIN, NULL},
                {"bottom", IO_SPAN, IO_LENGTH, NULL},
                {"top", IO_SPAN, IO_LENGTH, NULL},
                {"density", IO_RADIUS, IO_PLAIN, NULL}},
    .needs = "ax,ay,bx,by",
    .unnamed = "ax,ay,bx,by",
    .lacks = wall_lacks,
    .fault = wall_fault,
};

#define COLUMNS_OF_RAYS                                                                            \
    {"x", IO_X, IO_LENGTH, "x1 startx xstart fromx ax"},                                           \
        {"y", IO_Y, IO_LENGTH, "y1 starty ystart fromy ay"}, {"dx", IO_OFFSET, IO_LENGTH, NULL},   \
        {"dy", IO_OFFSET, IO_LENGTH, NULL}, {"end_x", IO_X, IO_LENGTH, "x2 xend tox bx"},          \
        {"end_y", IO_Y, IO_LENGTH, "y2 yend toy by"}, {"mask", IO_WHOLE, IO_PLAIN, NULL},          \
        {"ignore", IO_REFERENCE, IO_PLAIN, NULL}, {"ignore2", IO_REFERENCE, IO_PLAIN, NULL},       \
        {"radius", IO_RADIUS, IO_LENGTH, NULL},                                                    \
        {"z", IO_Z, IO_LENGTH, "z1 startz zstart fromz az"}, {"dz", IO_OFFSET, IO_LENGTH, NULL},   \
        {"end_z", IO_Z, IO_LENGTH, "z2 zend toz bz"},

static const char ray_needs[] =
    "x,y with either dx,dy or end_x,end_y; and with z, either dz or end_z";

const io_schema io_ray_schema = {
    .noun = "rays",
    .limit = IO_MAX_RAYS,
    .count = RAY_COLUMNS,
    .columns = {COLUMNS_OF_RAYS},
    .needs = ray_needs,
    .lacks = ray_lacks,
    .clashes = ray_clashes,
    .fault = ray_fault,
};

const io_schema io_bullet_schema = {
    .noun = "bullets",
    .limit = IO_MAX_RAYS,
    .count = BULLET_COLUMNS,
    .columns = {COLUMNS_OF_RAYS{"pierce_mask", IO_WHOLE, IO_PLAIN, NULL},
                {"pierces_left", IO_WHOLE, IO_PLAIN, NULL},
                {"bounce_mask", IO_WHOLE, IO_PLAIN, NULL},
                {"bounces_left", IO_WHOLE, IO_PLAIN, NULL},
                {"loss", IO_SHARE, IO_PLAIN, NULL}},
    .needs = ray_needs,
    .lacks = ray_lacks,
    .clashes = ray_clashes,
    .fault = ray_fault,
};

const io_schema io_agent_schema = {
    .noun = "agents",
    .limit = IO_MAX_AGENTS,
    .count = AGENT_COLUMNS,
    .columns = {{"x", IO_X, IO_LENGTH, NULL},
                {"y", IO_Y, IO_LENGTH, NULL},
                {"range", IO_REACH, IO_LENGTH, NULL},
                {"facing_x", IO_OFFSET, IO_PLAIN, NULL},
                {"facing_y", IO_OFFSET, IO_PLAIN, NULL},
                {"fov", IO_REACH, IO_ANGLE, NULL},
                {"id", IO_REFERENCE, IO_PLAIN, NULL},
                {"mask", IO_WHOLE, IO_PLAIN, NULL},
                {"target_radius", IO_RADIUS, IO_LENGTH, NULL},
                {"target_layers", IO_WHOLE, IO_PLAIN, NULL},
                {"target_mask", IO_WHOLE, IO_PLAIN, NULL},
                {"z", IO_Z, IO_LENGTH, NULL},
                {"heading", IO_HEADING, IO_ANGLE,
                 "yaw theta angle facing direction orientation rotation bearing azimuth"}},
    .needs = "x,y; and to face anywhere, either facing_x,facing_y or heading",
    .unnamed = "x,y",
    .lacks = agent_lacks,
    .clashes = agent_clashes,
    .finish = io_finish_agents,
};

const io_schema io_probe_schema = {
    .noun = "points",
    .limit = IO_MAX_RAYS,
    .count = PROBE_COLUMNS,
    .columns = {{"x", IO_X, IO_LENGTH, NULL},
                {"y", IO_Y, IO_LENGTH, NULL},
                {"radius", IO_REACH, IO_LENGTH, NULL},
                {"mask", IO_WHOLE, IO_PLAIN, NULL},
                {"ignore", IO_REFERENCE, IO_PLAIN, NULL},
                {"ignore2", IO_REFERENCE, IO_PLAIN, NULL},
                {"z", IO_Z, IO_LENGTH, NULL}},
    .needs = "x,y",
    .unnamed = "x,y",
    .lacks = probe_lacks,
};

const io_schema io_floor_schema = {
    .noun = "edges of floors",
    .limit = IO_MAX_WALLS,
    .count = FLOOR_COLUMNS,
    .columns = {{"ax", IO_X, IO_LENGTH, NULL},
                {"ay", IO_Y, IO_LENGTH, NULL},
                {"bx", IO_X, IO_LENGTH, NULL},
                {"by", IO_Y, IO_LENGTH, NULL},
                {"front", IO_Z, IO_LENGTH, NULL},
                {"back", IO_Z, IO_LENGTH, NULL}},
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
                             .bounce_mask = io_wholes(rays, BULLET_BOUNCE_MASK),
                             .bounces_left = io_wholes(rays, BULLET_BOUNCES_LEFT),
                             .loss = io_floats(rays, BULLET_LOSS),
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
