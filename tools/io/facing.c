#include "io/facing.h"

#include "io/schemas.h"

#include <math.h>

/* Exact at multiples of 45 degrees, where the vector is of whole numbers. */
static void face(double degrees, float *x, float *y) {
    static const float steps[8] = {1, 1, 0, -1, -1, -1, 0, 1};
    double eighths = fmod(degrees, 360) / 45;
    if (eighths == floor(eighths)) {
        *x = steps[((int)eighths + 8) % 8];
        *y = steps[((int)eighths + 14) % 8];
    } else {
        *x = (float)cos(eighths * atan(1));
        *y = (float)sin(eighths * atan(1));
    }
}

static bool check_cones(const io_table *table, const io_source *source) {
    const segcast_agents agents = io_agents(table);
    for (size_t i = 0; i < agents.count && agents.fov != NULL; i++) {
        bool faces =
            agents.facing_x != NULL && (agents.facing_x[i] != 0 || agents.facing_y[i] != 0);
        if (agents.fov[i] < 360 && !faces) {
            return IO_FAIL(source->report,
                           "%s: agent %zu has an fov below 360, and no facing; give it a heading, "
                           "or facing_x,facing_y other than 0,0",
                           source->name, i);
        }
    }
    return true;
}

bool io_finish_agents(io_table *agents, const io_source *source) {
    if (!io_has(agents, AGENT_HEADING)) {
        return check_cones(agents, source);
    }
    if (!io_table_add_column(agents, AGENT_FACING_X, 0, source->report) ||
        !io_table_add_column(agents, AGENT_FACING_Y, 0, source->report)) {
        return false;
    }
    for (size_t i = 0; i < agents->count; i++) {
        double heading = io_floats(agents, AGENT_HEADING)[i];
        face(source->options->heading == IO_COMPASS ? 90 - heading : heading,
             &io_floats(agents, AGENT_FACING_X)[i], &io_floats(agents, AGENT_FACING_Y)[i]);
    }
    return true;
}
