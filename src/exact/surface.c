/* A contact's point and normal. kernel/cast/describe.h and describe_round.h repeat the common cases
 * operation for operation, so a change here is a change there. */
#include "exact/contact.h"
#include "exact/expansion.h"
#include "exact/motion.h"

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
sc_surface sc_thin_surface(sc_line path, sc_line line, float t) {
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

/* A normal that is too short to have a direction gives way to the path reversed. */
static sc_surface surface_at(sc_line path, double t, sc_wide_line relative, double nx, double ny) {
    if (nx * nx + ny * ny < DBL_MIN) {
        nx = relative.ax - relative.bx, ny = relative.ay - relative.by;
    }
    sc_surface surface;
    surface.x = narrow(clamp(path.ax + t * ((double)path.bx - path.ax), path.ax, path.bx));
    surface.y = narrow(clamp(path.ay + t * ((double)path.by - path.ay), path.ay, path.by));
    sc_unit(nx, ny, &surface.nx, &surface.ny);
    return surface;
}

static sc_surface round_surface(sc_line path, sc_line line, double reach, float rounded_t) {
    double t = rounded_t > 0 ? sc_round_entry(path, line, reach) : sc_round_t(path, line, reach);
    sc_bearing at = sc_round_bearing(sc_widened(path), line, t);
    if (at.flat) { /* A flat side is always met from the side on which the ray starts. */
        int side = sc_side(line, path.ax, path.ay);
        at.x = side * ((double)line.by - line.ay), at.y = -side * ((double)line.bx - line.ax);
    }
    return surface_at(path, t, sc_widened(path), at.x, at.y);
}

/* On the core, where the offset is only rounding, the normal is that of a thin contact. */
static sc_surface mover_surface(const sc_ray *ray, const sc_segment *segment) {
    const sc_line line = segment->line;
    const sc_wide_line path = sc_relative_path(ray, segment);
    double t = sc_motion_t(ray, segment), least = sc_least_reach(path, line);
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    sc_bearing at = sc_round_bearing(path, line, t);
    int side = sc_sign(at.height);
    if ((double)ray->radius + segment->radius <= least &&
        (at.flat ? fabs(at.height) <= 4 * least * sc_larger_axis(sx, sy)
                 : sc_larger_axis(at.x, at.y) <= 4 * least)) {
        at.flat = true;
        side = sc_sign((path.by - path.ay) * sx - (path.bx - path.ax) * sy);
    }
    return surface_at(ray->path, t, path, at.flat ? side * sy : at.x, at.flat ? -side * sx : at.y);
}

static SC_NOINLINE sc_surface cap_surface(const sc_ray *ray, float z) {
    const double t = ((double)z - ray->rise.az) / ((double)ray->rise.bz - ray->rise.az);
    return surface_at(ray->path, t, (sc_wide_line){0, 0, 0, 0}, 0, 0);
}

sc_elevation sc_contact_elevation(const sc_ray *ray, const sc_segment *segment, float t) {
    const int cap = sc_contact_cap(ray, segment);
    if (cap == SC_WITHIN) {
        return (sc_elevation){sc_side_height(ray->rise, segment->prism, t), 0};
    }
    return (sc_elevation){narrow(sc_cap_height(segment->prism, cap)),
                          ray->rise.bz < ray->rise.az ? 1.0F : -1.0F};
}

sc_surface sc_contact_surface(const sc_ray *ray, const sc_segment *segment, float t) {
    const int cap = ray->has_z ? sc_contact_cap(ray, segment) : SC_WITHIN;
    if (cap != SC_WITHIN) {
        return cap_surface(ray, sc_cap_height(segment->prism, cap));
    }
    if (sc_is_mover(ray, segment)) {
        return mover_surface(ray, segment);
    }
    double reach = (double)ray->radius + segment->radius;
    return reach > 0 ? round_surface(ray->path, segment->line, reach, t)
                     : sc_thin_surface(ray->path, segment->line, t);
}
