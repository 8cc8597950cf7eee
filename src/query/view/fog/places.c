/* A track holds the points p with p x s = c, where s is its direction and c = start x s. */
#include "query/view/fog/places.h"

static double value_of(sc_limit limit) {
    return limit.value - limit.less;
}

static void exact_component(sc_line line, int axis, double sign, sc_exact *out) {
    sc_exact_difference(sign * (axis == 0 ? line.bx : line.by),
                        sign * (axis == 0 ? line.ax : line.ay), out);
}

static double component(sc_line line, int axis) {
    return axis == 0 ? sc_direction(line).x : sc_direction(line).y;
}

/* Two tracks cross at (c2 s1 - c1 s2) / (s1 x s2). Returns the sign of that, less a limit. */
static int compare_junction(const sc_junction *at, int axis, sc_limit limit) {
    const sc_track p = at->first, q = at->second;
    const int turn = sc_cross_sign(p.along, q.along);
    double errors[3];
    const double crosses[3] = {sc_cross_estimate(q.start, q.along, &errors[0]),
                               sc_cross_estimate(p.start, p.along, &errors[1]),
                               sc_cross_estimate(p.along, q.along, &errors[2])};
    const double factors[3] = {component(p.along, axis), -component(q.along, axis),
                               -value_of(limit)};
    double sum = 0, error = 0;
    for (size_t i = 0; i < 3; i++) {
        sum += crosses[i] * factors[i];
        error += errors[i] * fabs(factors[i]);
    }
    if (fabs(sum) > 4 * error) {
        return sc_sign(sum) * turn;
    }
    sc_exact left[3], right[3];
    sc_exact_cross(&q.start, &q.along, &left[0]);
    sc_exact_cross(&p.start, &p.along, &left[1]);
    sc_exact_cross(&p.along, &q.along, &left[2]);
    exact_component(p.along, axis, 1, &right[0]);
    exact_component(q.along, axis, -1, &right[1]);
    sc_exact_difference(limit.less, limit.value, &right[2]);
    return sc_sign(sc_exact_sum_products(left, right, 3)) * turn;
}

/* The sign of (x, y) x s - c. */
static int side_of_track(sc_track track, sc_limit x, sc_limit y) {
    const sc_offset corner = {value_of(x), value_of(y)}, along = sc_direction(track.along);
    double error;
    const double c = sc_cross_estimate(track.start, track.along, &error);
    const double side = sc_cross(corner, along) - c;
    if (fabs(side) > 4 * error + sc_cross_size(corner, along) * 0x1p-49) {
        return sc_sign(side);
    }
    sc_exact left[3], right[3];
    sc_exact_difference(x.value, x.less, &left[0]);
    exact_component(track.along, 1, 1, &right[0]);
    sc_exact_difference(y.value, y.less, &left[1]);
    exact_component(track.along, 0, -1, &right[1]);
    sc_exact_cross(&track.start, &track.along, &left[2]);
    sc_exact_difference(0, 1, &right[2]);
    return sc_sign(sc_exact_sum_products(left, right, 3));
}

/* The track has its nearest point at c (sy, -sx) / s.s, and meets the circle
 * sqrt(r^2 s.s - c^2) / s.s times s to either side of that. One axis is enough to tell. */
bool sc_limit_part(sc_wall_part *part, float range) {
    const sc_offset s = sc_direction(part->track.along);
    const int axis = fabs(s.x) < fabs(s.y);
    part->low[0] = part->low[1] = (sc_limit){-0x1p50, 0};
    part->high[0] = part->high[1] = (sc_limit){0x1p50, 0};
    if (range >= 0x1p42F) {
        return true;
    }
    const double c = sc_cross_value(part->track.start, part->track.along),
                 length2 = sc_offset_dot(s, s);
    const double room = (double)range * range * length2 - c * c;
    const double middle = axis == 0 ? c * s.y : -c * s.x;
    const double half = sqrt(sc_maxd(room, 0)) * sc_larger_axis(s.x, s.y);
    part->low[axis].value = (middle - half) / length2;
    part->high[axis].value = (middle + half) / length2;
    return room >= 0;
}

/* The separating-axis test: along x, along y, and across the track. */
bool sc_part_meets(const sc_wall_part *part, sc_point eye, sc_box box) {
    sc_limit low[2] = {{box.low_x, eye.x}, {box.low_y, eye.y}},
             high[2] = {{box.high_x, eye.x}, {box.high_y, eye.y}};
    for (int axis = 0; axis < 2; axis++) {
        const double from = value_of(part->low[axis]), to = value_of(part->high[axis]);
        if (from > value_of(high[axis]) || to < value_of(low[axis])) {
            return false;
        }
        low[axis] = from > value_of(low[axis]) ? part->low[axis] : low[axis];
        high[axis] = to < value_of(high[axis]) ? part->high[axis] : high[axis];
        if ((compare_junction(&part->ends[0], axis, low[axis]) < 0 &&
             compare_junction(&part->ends[1], axis, low[axis]) < 0) ||
            (compare_junction(&part->ends[1], axis, high[axis]) > 0 &&
             compare_junction(&part->ends[0], axis, high[axis]) > 0)) {
            return false;
        }
    }
    const sc_line along = part->track.along;
    const bool rises = along.by > along.ay, advances = along.bx > along.ax;
    return side_of_track(part->track, rises ? high[0] : low[0], advances ? low[1] : high[1]) >= 0 &&
           side_of_track(part->track, rises ? low[0] : high[0], advances ? high[1] : low[1]) <= 0;
}
