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
           sc_valid_point(sc_agent_z(agents, index), 0) && sc_agent_range(agents, index) >= 0 &&
           fov_of(agents, index) >= 0 &&
           sc_valid_radius(sc_get_float_or(SC_COLUMN(agents, target_radius), index, 0));
}

segcast_status sc_check_agents(const segcast_agents *agents) {
    if (agents->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    bool whole = agents->x && agents->y;
    return whole || agents->count == 0 ? SEGCAST_OK : SEGCAST_MISSING_COLUMN;
}

/* Whether all values' bits, less those that `kept` clears, are at most those of `most`. The loop
 * has no way out, so that compilers turn it into vector code. */
SC_INLINE bool all_at_most(sc_column column, size_t count, size_t step, uint32_t kept, float most) {
    uint32_t excess = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = sc_get_u32((sc_column){column.base, step}, i) & kept;
        excess |= bits | (sc_float_bits(most) - bits);
    }
    return excess >> 31 == 0;
}

static bool values_are_good(sc_column column, size_t count, bool is_signed, float most) {
    const uint32_t kept = is_signed ? 0x7FFFFFFFU : 0xFFFFFFFFU;
    return column.step == sizeof(float)
               ? all_at_most(column, count, sizeof(float), kept, most)
               : all_at_most(column, column.step == 0 ? count > 0 : count, column.step, kept, most);
}

/* For a column that may be left out. */
static bool column_is_good(sc_column column, size_t count, bool is_signed, float most) {
    return !column.base || values_are_good(column, count, is_signed, most);
}

/* The quick look takes -0 for negative, which only costs the slow one. */
size_t sc_first_bad_agent(const segcast_agents *agents) {
    const size_t count = agents->count;
    const float most = SEGCAST_MAX_COORDINATE;
    if (values_are_good(SC_COLUMN(agents, x), count, true, most) &&
        values_are_good(SC_COLUMN(agents, y), count, true, most) &&
        column_is_good(SC_COLUMN(agents, z), count, true, most) &&
        column_is_good(SC_COLUMN(agents, facing_x), count, true, most) &&
        column_is_good(SC_COLUMN(agents, facing_y), count, true, most) &&
        column_is_good(SC_COLUMN(agents, range), count, false, INFINITY) &&
        column_is_good(SC_COLUMN(agents, fov), count, false, INFINITY) &&
        column_is_good(SC_COLUMN(agents, target_radius), count, false, most)) {
        return SIZE_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        if (!sc_agent_is_good(agents, i)) {
            return i;
        }
    }
    return SIZE_MAX;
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

void sc_reread_observer(sc_observer *observer, const segcast_agents *agents, size_t index) {
    const sc_box spot = sc_agent_spot(agents, index);
    const float fov = fov_of(agents, index);
    const bool knows_angle = observer->has_cone && observer->fov == fov;
    observer->x = spot.low_x;
    observer->y = spot.low_y;
    observer->range = sc_agent_range(agents, index);
    observer->id = sc_get_u32_or(SC_COLUMN(agents, id), index, SEGCAST_NONE);
    observer->mask = sc_get_u32_or(SC_COLUMN(agents, mask), index, SEGCAST_ALL_LAYERS);
    observer->has_cone = sc_agent_has_cone(agents, index);
    observer->fov = fov;
    observer->has_z = agents->z != NULL;
    observer->z = sc_agent_z(agents, index);
    observer->low_z = agents->z ? observer->z : INFINITY;
    observer->high_z = agents->z ? observer->z : -INFINITY;
    if (!observer->has_cone) {
        observer->facing_x = observer->facing_y = 0;
        observer->sine = observer->cosine = 0;
        return;
    }
    observer->facing_x = facing_of(agents, index).bx;
    observer->facing_y = facing_of(agents, index).by;
    if (!knows_angle) {
        double half = (double)fov / 2;
        observer->sine = sine_of(sc_mind(half, 180 - half));
        observer->cosine = sine_of(90 - half);
    }
}

sc_observer sc_read_observer(const segcast_agents *agents, size_t index) {
    sc_observer observer = {0};
    sc_reread_observer(&observer, agents, index);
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
static bool in_cone_exactly(const sc_observer *observer, sc_line path) {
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

/* In double, the same test is off by less than 8 roundings of |f| |d|, in taxicab lengths. */
bool sc_in_cone(const sc_observer *observer, float x, float y) {
    if (!observer->has_cone) {
        return true;
    }
    double dx = (double)x - observer->x, dy = (double)y - observer->y;
    double fx = observer->facing_x, fy = observer->facing_y;
    double margin =
        observer->sine * (fx * dx + fy * dy) - observer->cosine * fabs(fx * dy - fy * dx);
    if (fabs(margin) > (fabs(fx) + fabs(fy)) * (fabs(dx) + fabs(dy)) * 0x1p-48) {
        return margin > 0;
    }
    return in_cone_exactly(observer, (sc_line){observer->x, observer->y, x, y});
}

bool sc_in_range(const sc_observer *observer, sc_target target) {
    return observer->range == INFINITY ||
           sc_compare_lengths((sc_line){observer->x, observer->y, target.x, target.y},
                              (sc_line){-target.radius, 0, observer->range, 0}) <= 0;
}

bool sc_in_view(const sc_observer *observer, float x, float y) {
    return sc_in_range(observer, (sc_target){x, y, 0}) && sc_in_cone(observer, x, y);
}
