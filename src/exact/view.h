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
} sc_observer;

static inline float sc_agent_range(const segcast_agents *agents, size_t index) {
    return sc_get_float_or(SC_COLUMN(agents, range), index, INFINITY);
}

static inline sc_box sc_agent_spot(const segcast_agents *agents, size_t index) {
    float x = sc_get_float(SC_COLUMN(agents, x), index),
          y = sc_get_float(SC_COLUMN(agents, y), index);
    return (sc_box){x, y, x, y};
}

bool sc_agent_is_good(const segcast_agents *agents, size_t index);
bool sc_agent_has_cone(const segcast_agents *agents, size_t index);
/* For a good agent. */
sc_observer sc_read_observer(const segcast_agents *agents, size_t index);

/* Whether a point is within range and cone, exactly. */
bool sc_in_view(const sc_observer *observer, float x, float y);
/* The sign of |first|^2 - |second|^2, exactly. */
int sc_compare_lengths(sc_line first, sc_line second);

#endif
