#include "exact/round.h"

#include "exact/thin.h"

/* Distances come from cross products, never from a difference of large squares. So their error is
 * below 2^-48 of the distances between the four ends, which the index allows for. */

SC_INLINE bool within(sc_line line, double reach, double x, double y) {
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double ax = x - line.ax, ay = y - line.ay;
    double bx = x - line.bx, by = y - line.by;
    double limit = reach * reach;
    if (ax * sx + ay * sy <= 0) {
        return ax * ax + ay * ay <= limit;
    }
    if (bx * sx + by * sy >= 0) {
        return bx * bx + by * by <= limit;
    }
    double across = ax * sy - ay * sx;
    return across * across <= limit * (sx * sx + sy * sy);
}

bool sc_round_within(sc_line line, double reach, double x, double y) {
    return within(line, reach, x, y);
}

bool sc_round_touches(sc_line line, double reach, float x, float y) {
    return within(line, reach, x, y) || sc_thin_meet(line, (sc_line){x, y, x, y});
}

/* Two segments are nearest where they cross, or else at an end of one of them. */
bool sc_round_meet(sc_line path, sc_line line, double reach) {
    if (within(line, reach, path.ax, path.ay) || within(line, reach, path.bx, path.by)) {
        return true;
    }
    bool backward = path.bx < path.ax || (path.bx == path.ax && path.by < path.ay);
    sc_line ordered = backward ? sc_reversed(path) : path;
    return (!sc_is_point(path) && (within(ordered, reach, line.ax, line.ay) ||
                                   within(ordered, reach, line.bx, line.by))) ||
           sc_thin_meet(path, line);
}

/* With w = centre - p0, the path's line enters the circle at
 * t = (w . d - sqrt(reach^2 d . d - (w x d)^2)) / d . d. */
static double enter_circle(sc_wide_line path, double reach, float x, float y) {
    double dx = path.bx - path.ax, dy = path.by - path.ay;
    double wx = x - path.ax, wy = y - path.ay;
    double length2 = dx * dx + dy * dy;
    double along = wx * dx + wy * dy;
    double across = wx * dy - wy * dx;
    double room = reach * reach * length2 - across * across;
    if (room < 0 || along < 0) {
        return SC_NEVER;
    }
    return sc_maxd((along - sqrt(room)) / length2, 0);
}

/* The path reaches the capsule's near flat side when its height over the core falls to `reach`. */
static double enter_side(sc_wide_line path, sc_line line, double reach) {
    double dx = path.bx - path.ax, dy = path.by - path.ay;
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double wx = line.ax - path.ax, wy = line.ay - path.ay;
    double length2 = sx * sx + sy * sy;
    double height = wx * sy - wy * sx;
    double rate = dx * sy - dy * sx;
    if (height * rate <= 0) {
        return SC_NEVER;
    }
    double t = sc_maxd((fabs(height) - reach * sqrt(length2)) / fabs(rate), 0);
    double along = (t * dx - wx) * sx + (t * dy - wy) * sy;
    return along >= 0 && along <= length2 ? t : SC_NEVER;
}

/* Rounding can hide a graze from all three entries. Then the contact is the first of the places
 * that sc_round_meet found. */
static double graze(sc_line path, sc_line line, double reach) {
    double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    double t = sc_thin_meet(path, line) ? sc_thin_t(path, line) : 1;
    const float ends[2][2] = {{line.ax, line.ay}, {line.bx, line.by}};
    for (size_t i = 0; i < 2; i++) {
        float x = ends[i][0], y = ends[i][1];
        if (within(path, reach, x, y) || within(sc_reversed(path), reach, x, y)) {
            double along = ((double)x - path.ax) * dx + ((double)y - path.ay) * dy;
            t = sc_mind(t, sc_maxd(along / (dx * dx + dy * dy), 0));
        }
    }
    return t;
}

double sc_round_crossing(sc_wide_line path, sc_line line, double reach) {
    double t = enter_circle(path, reach, line.ax, line.ay);
    if (!sc_is_point(line)) {
        t = sc_mind(sc_mind(t, enter_circle(path, reach, line.bx, line.by)),
                    enter_side(path, line, reach));
    }
    return t;
}

double sc_round_first_within(sc_wide_line path, sc_line line, double reach) {
    if (within(line, reach, path.ax, path.ay)) {
        return 0;
    }
    return path.ax == path.bx && path.ay == path.by ? SC_NEVER
                                                    : sc_round_crossing(path, line, reach);
}

double sc_round_entry(sc_line path, sc_line line, double reach) {
    double t = sc_round_crossing(sc_widened(path), line, reach);
    return t <= 1 ? t : graze(path, line, reach);
}

double sc_round_t(sc_line path, sc_line line, double reach) {
    bool at_once = sc_is_point(path) || sc_round_touches(line, reach, path.ax, path.ay);
    return at_once ? 0 : sc_round_entry(path, line, reach);
}

sc_bearing sc_round_bearing(sc_wide_line path, sc_line line, double t) {
    double dx = path.bx - path.ax, dy = path.by - path.ay;
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double ax = (path.ax - line.ax) + t * dx, ay = (path.ay - line.ay) + t * dy;
    double bx = (path.ax - line.bx) + t * dx, by = (path.ay - line.by) + t * dy;
    double height = ax * sy - ay * sx;
    if (ax * sx + ay * sy <= 0) {
        return (sc_bearing){false, ax, ay, height};
    }
    return (sc_bearing){bx * sx + by * sy < 0, bx, by, height};
}

/* Rounding leaves the offset at a true tangent up to 2^-25 out of square with the path. So at an
 * end the cosine must pass 2^-23, unless the path goes on to sink into the flat side. That lets it
 * no more than 2^-47 of the reach inside. */
bool sc_round_heads_in(sc_wide_line path, sc_line line, sc_bearing at) {
    double dx = path.bx - path.ax, dy = path.by - path.ay;
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    bool sinks = sc_sign(at.height) * sc_sign(dx * sy - dy * sx) < 0;
    if (at.flat) {
        return sinks;
    }
    double outward = at.x * dx + at.y * dy, along = dx * sx + dy * sy;
    bool onto_side = along != 0 && sc_sign(along) * sc_sign(at.x * sx + at.y * sy) <= 0;
    return outward < 0 &&
           (outward * outward > (at.x * at.x + at.y * at.y) * (dx * dx + dy * dy) * 0x1p-46 ||
            (sinks && onto_side));
}
