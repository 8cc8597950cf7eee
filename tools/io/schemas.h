/* The kinds of table, and the library's view of each. */
#ifndef SEGCAST_IO_SCHEMAS_H
#define SEGCAST_IO_SCHEMAS_H

#include "io/table.h"

#include <segcast/segcast.h>

enum {
    WALL_AX,
    WALL_AY,
    WALL_BX,
    WALL_BY,
    WALL_ID,
    WALL_LAYERS,
    WALL_RADIUS,
    WALL_ONE_SIDED,
    WALL_MOVE_X,
    WALL_MOVE_Y,
    WALL_SOLID,
    WALL_BOTTOM,
    WALL_TOP,
    WALL_DENSITY,
    WALL_COLUMNS
};
enum {
    RAY_X,
    RAY_Y,
    RAY_DX,
    RAY_DY,
    RAY_END_X,
    RAY_END_Y,
    RAY_MASK,
    RAY_IGNORE,
    RAY_IGNORE2,
    RAY_RADIUS,
    RAY_Z,
    RAY_DZ,
    RAY_END_Z,
    RAY_COLUMNS
};
/* Bullets have the columns of rays, and then these. */
enum {
    BULLET_PIERCE_MASK = RAY_COLUMNS,
    BULLET_PIERCES_LEFT,
    BULLET_BOUNCE_MASK,
    BULLET_BOUNCES_LEFT,
    BULLET_LOSS,
    BULLET_COLUMNS
};
enum {
    AGENT_X,
    AGENT_Y,
    AGENT_RANGE,
    AGENT_FACING_X,
    AGENT_FACING_Y,
    AGENT_FOV,
    AGENT_ID,
    AGENT_MASK,
    AGENT_TARGET_RADIUS,
    AGENT_TARGET_LAYERS,
    AGENT_TARGET_MASK,
    AGENT_Z,
    AGENT_HEADING, /* it gives the facing */
    AGENT_COLUMNS
};
enum {
    PROBE_X,
    PROBE_Y,
    PROBE_RADIUS,
    PROBE_MASK,
    PROBE_IGNORE,
    PROBE_IGNORE2,
    PROBE_Z,
    PROBE_COLUMNS
};
/* The edges of floors have the ends of walls, and then the floor's height on either side. */
enum { FLOOR_FRONT = WALL_BY + 1, FLOOR_BACK, FLOOR_COLUMNS };

/* Sets of columns. */
enum {
    WALL_ENDS = IO_BIT(WALL_AX) | IO_BIT(WALL_AY) | IO_BIT(WALL_BX) | IO_BIT(WALL_BY),
    WALL_SPAN = IO_BIT(WALL_BOTTOM) | IO_BIT(WALL_TOP),
    RAY_START = IO_BIT(RAY_X) | IO_BIT(RAY_Y),
    RAY_DELTA = IO_BIT(RAY_DX) | IO_BIT(RAY_DY),
    RAY_END = IO_BIT(RAY_END_X) | IO_BIT(RAY_END_Y),
    AGENT_PLACE = IO_BIT(AGENT_X) | IO_BIT(AGENT_Y),
    AGENT_FACING = IO_BIT(AGENT_FACING_X) | IO_BIT(AGENT_FACING_Y),
    PROBE_PLACE = IO_BIT(PROBE_X) | IO_BIT(PROBE_Y)
};

extern const io_schema io_wall_schema, io_ray_schema, io_bullet_schema, io_agent_schema,
    io_probe_schema, io_floor_schema;

/* Views point into the table, and last until it is resized or freed. */
segcast_segments io_segments(const io_table *walls); /* without their motion */
segcast_rays io_rays(const io_table *rays);
segcast_bullets io_bullets(const io_table *rays); /* which are given by deltas */
segcast_agents io_agents(const io_table *agents);
/* Agents with their teams and bodies. */
segcast_agents io_crowd(const io_table *agents);
segcast_points io_points(const io_table *agents);
segcast_probes io_probes(const io_table *points);

static inline bool io_has_heights(const io_table *walls) {
    return (walls->present & WALL_SPAN) != 0;
}

/* Sets the first four columns of a row: a wall's ends, or a ray's start and delta. */
void io_set_row(const io_table *table, size_t row, float x, float y, float u, float v);
/* Where a ray ends, whichever way it is given. */
void io_ray_end(const io_table *rays, size_t row, float *x, float *y);

#endif
