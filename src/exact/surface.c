/* A contact's point and normal. kernel/ray/describe.h repeats the crossing case operation for
 * operation, so a change here is a change there. */
#include "exact/contact.h"
#include "exact/expansion.h"
#include "exact/round.h"

/* Whether a double just below FLT_MIN rounds up to it depends on flush-to-zero, so FLT_MIN itself
 * becomes +0 too. */
static float narrow(double value) {
    float rounded = (float)value;
    return fabsf(rounded) <= FLT_MIN ? 0 : rounded;
}

void sc_unit(double x, double y, float *unit_x, float *unit_y) {
    double length2 = x * x + y * y;
    double scale = length2 > 0 ? 1 / sqrt(length2) : 0;
    *unit_x = narrow(x * scale);
    *unit_y = narrow(y * scale);
}

static double clamp(double value, double a, double b) {
    return sc_mind(sc_maxd(value, sc_mind(a, b)), sc_maxd(a, b));
}

/* The point is kept inside the boxes of both ray and segment, so that it is exact wherever either
 * is parallel to an axis. */
static sc_surface thin_surface(sc_line path, sc_line line, float t) {
    double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double wx = (double)line.ax - path.ax, wy = (double)line.ay - path.ay;
    int heading = sc_cross_sign(path, line);
    double fine_t = 0; /* Along a collinear segment, the clamps alone find the point. */
    sc_surface surface;
    if (heading == 0) {
        sc_unit(-dx, -dy, &surface.nx, &surface.ny);
    } else {
        /* The quotient places the point far better than the float t, unless it has cancelled. */
        double under = dx * sy - dy * sx;
        fine_t = under != 0 ? (wx * sy - wy * sx) / under : t;
        fine_t = fabs(fine_t - t) <= t * 0x1p-23 ? fine_t : t;
        sc_unit(-heading * sy, heading * sx, &surface.nx, &surface.ny);
    }
    surface.x = narrow(clamp(clamp(path.ax + fine_t * dx, path.ax, path.bx), line.ax, line.bx));
    surface.y = narrow(clamp(clamp(path.ay + fine_t * dy, path.ay, path.by), line.ay, line.by));
    return surface;
}

static sc_surface round_surface(sc_line path, sc_line line, double reach, float rounded_t) {
    double t = rounded_t > 0 ? sc_round_entry(path, line, reach) : sc_round_t(path, line, reach);
    double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double ax = ((double)path.ax - line.ax) + t * dx, ay = ((double)path.ay - line.ay) + t * dy;
    double bx = ((double)path.ax - line.bx) + t * dx, by = ((double)path.ay - line.by) + t * dy;
    double nx, ny;
    if (ax * sx + ay * sy <= 0) {
        nx = ax, ny = ay;
    } else if (bx * sx + by * sy >= 0) {
        nx = bx, ny = by;
    } else { /* A flat side is always met from the side on which the ray starts. */
        int side = sc_side(line, path.ax, path.ay);
        nx = side * sy, ny = -side * sx;
    }
    if (nx * nx + ny * ny < DBL_MIN) {
        nx = -dx, ny = -dy;
    }
    sc_surface surface;
    surface.x = narrow(clamp(path.ax + t * dx, path.ax, path.bx));
    surface.y = narrow(clamp(path.ay + t * dy, path.ay, path.by));
    sc_unit(nx, ny, &surface.nx, &surface.ny);
    return surface;
}

sc_surface sc_contact_surface(const sc_ray *ray, const sc_segment *segment, float t) {
    double reach = (double)ray->radius + segment->radius;
    return reach > 0 ? round_surface(ray->path, segment->line, reach, t)
                     : thin_surface(ray->path, segment->line, t);
}
