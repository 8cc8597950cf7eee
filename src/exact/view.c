#include "exact/view.h"

#include "base/check.h"
#include "exact/expansion.h"

static float fov_of(const segcast_agents *agents, size_t index) {
    return sc_get_float_or(SC_COLUMN(agents, fov), index, 360);
}

static sc_line facing_of(const segcast_agents *agents, size_t index) {
    return (sc_line){0, 0, sc_get_float_or(SC_COLUMN(agents, facing_x), index, 0),
                     sc_get_float_or(SC_COLUMN(agents, facing_y), index, 0)};
}

bool sc_agent_is_good(const segcast_agents *agents, size_t index) {
    sc_box spot = sc_agent_spot(agents, index);
    sc_line facing = facing_of(agents, index);
    return sc_valid_point(spot.low_x, spot.low_y) && sc_valid_point(facing.bx, facing.by) &&
           sc_agent_range(agents, index) >= 0 && fov_of(agents, index) >= 0;
}

bool sc_agent_has_cone(const segcast_agents *agents, size_t index) {
    return fov_of(agents, index) < 360 && !sc_is_point(facing_of(agents, index));
}

/* Taylor's series to the 21st power, for -90 to 90 degrees. It is odd and gives 0 at 0, so half
 * angles of 0, 45, 90 and 135 degrees get a sine and cosine in exactly the right ratio. */
static double sine_of(double degrees) {
    static const double ratios[] = {1.0 / 420, 1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156,
                                    1.0 / 110, 1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    double angle = degrees * 0.017453292519943295, square = angle * angle, sum = 1;
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++) {
        sum = 1 - square * ratios[i] * sum;
    }
    return angle * sum;
}

sc_observer sc_read_observer(const segcast_agents *agents, size_t index) {
    sc_box spot = sc_agent_spot(agents, index);
    sc_observer observer = {.x = spot.low_x,
                            .y = spot.low_y,
                            .range = sc_agent_range(agents, index),
                            .id = sc_get_u32_or(SC_COLUMN(agents, id), index, SEGCAST_NONE),
                            .mask =
                                sc_get_u32_or(SC_COLUMN(agents, mask), index, SEGCAST_ALL_LAYERS),
                            .has_cone = sc_agent_has_cone(agents, index)};
    if (observer.has_cone) {
        double half = (double)fov_of(agents, index) / 2;
        observer.facing_x = facing_of(agents, index).bx;
        observer.facing_y = facing_of(agents, index).by;
        observer.sine = sine_of(sc_mind(half, 180 - half));
        observer.cosine = sine_of(90 - half);
    }
    return observer;
}

static double length2_of(sc_line line) {
    double dx = (double)line.bx - line.ax, dy = (double)line.by - line.ay;
    return dx * dx + dy * dy;
}

static void exact_dot(sc_line p, sc_line q, sc_exact *dot) {
    sc_line turned = sc_turned(q);
    sc_exact_cross(&p, &turned, dot);
}

int sc_compare_lengths(sc_line first, sc_line second) {
    double one = length2_of(first), other = length2_of(second);
    if (fabs(one - other) > (one + other) * 0x1p-50) {
        return sc_sign(one - other);
    }
    sc_exact exact_one, exact_other, unit;
    exact_dot(first, first, &exact_one);
    exact_dot(second, second, &exact_other);
    sc_exact_difference(1, 0, &unit);
    return sc_exact_compare_products(&exact_one, &unit, &exact_other, &unit);
}

/* The angle a to the target is at most the half angle h when sin(h - a) >= 0, which is
 * sin h (f . d) >= cos h |f x d|. With h = 0 that also holds straight behind. */
static bool in_cone(const sc_observer *observer, sc_line path) {
    sc_line facing = {0, 0, observer->facing_x, observer->facing_y};
    sc_exact along, across, sine, cosine;
    exact_dot(facing, path, &along);
    sc_exact_cross(&facing, &path, &across);
    if (sc_exact_sign(&across) == 0) {
        return sc_exact_sign(&along) >= 0;
    }
    sc_exact_difference(observer->sine, 0, &sine);
    sc_exact_difference(observer->cosine * sc_exact_sign(&across), 0, &cosine);
    return sc_exact_compare_products(&sine, &along, &cosine, &across) >= 0;
}

bool sc_in_view(const sc_observer *observer, float x, float y) {
    sc_line path = {observer->x, observer->y, x, y};
    return (observer->range == INFINITY ||
            sc_compare_lengths(path, (sc_line){0, 0, observer->range, 0}) <= 0) &&
           (!observer->has_cone || in_cone(observer, path));
}
