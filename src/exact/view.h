/* An agent's range and cone. */
#ifndef SEGCAST_EXACT_VIEW_H
#define SEGCAST_EXACT_VIEW_H

#include "base/column.h"
#include "base/geometry.h"

typedef struct sc_observer {
    float x, y, range;
    uint32_t id, mask;
    bool has_cone;
    float facing_x, facing_y;
    double sine, cosine; /* of half the cone's angle */
    float fov;           /* that they were found for */
    bool has_z;
    /* The heights that it looks at, its own included. They are read as `z` and `z`; with no `z`, as
     * infinity and -infinity, which every wall spans. */
    float z, low_z, high_z;
} sc_observer;

/* A target as sight sees it: a point, or with a radius a body. */
typedef struct sc_target {
    float x, y, radius;
} sc_target;

static inline float sc_agent_range(const segcast_agents *agents, size_t index) {
    return sc_get_float_or(SC_COLUMN(agents, range), index, INFINITY);
}

static inline float sc_agent_z(const segcast_agents *agents, size_t index) {
    return sc_get_float_or(SC_COLUMN(agents, z), index, 0);
}

static inline sc_box sc_agent_spot(const segcast_agents *agents, size_t index) {
    float x = sc_get_float(SC_COLUMN(agents, x), index),
          y = sc_get_float(SC_COLUMN(agents, y), index);
    return (sc_box){x, y, x, y};
}

static inline sc_target sc_read_target(const segcast_agents *agents, size_t index) {
    sc_box spot = sc_agent_spot(agents, index);
    return (sc_target){spot.low_x, spot.low_y,
                       sc_get_float_or(SC_COLUMN(agents, target_radius), index, 0)};
}

/* Checks everything but the values in the columns. */
segcast_status sc_check_agents(const segcast_agents *agents);
/* The index of the first bad agent, or SIZE_MAX. */
size_t sc_first_bad_agent(const segcast_agents *agents);
bool sc_agent_is_good(const segcast_agents *agents, size_t index);
bool sc_agent_has_cone(const segcast_agents *agents, size_t index);
/* For a good agent. */
sc_observer sc_read_observer(const segcast_agents *agents, size_t index);
/* The same into an observer that is all zero or has been read before. It is quicker if that one had
 * a cone of the same angle. */
void sc_reread_observer(sc_observer *observer, const segcast_agents *agents, size_t index);

/* Whether a target's edge is within range, exactly. */
bool sc_in_range(const sc_observer *observer, sc_target target);
/* Whether a point is within the cone, exactly. */
bool sc_in_cone(const sc_observer *observer, float x, float y);

/* Whether a point is within range and cone, exactly. */
bool sc_in_view(const sc_observer *observer, float x, float y);
/* The sign of |first|^2 - |second|^2, exactly. */
int sc_compare_lengths(sc_line first, sc_line second);

#endif
