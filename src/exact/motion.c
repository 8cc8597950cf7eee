#include "exact/motion.h"

#include "exact/height.h"

static double first_touch(const sc_ray *ray, sc_wide_line path, const sc_segment *segment,
                          double reach) {
    const sc_line line = segment->line;
    bool start = sc_round_within(line, reach, path.ax, path.ay);
    bool end = sc_round_within(line, reach, path.bx, path.by);
    if ((start && sc_skips_start(ray, segment->prism)) ||
        (end && sc_skips_end(ray, segment->prism))) {
        return SC_NEVER;
    }
    if (start || (path.ax == path.bx && path.ay == path.by)) {
        return start ? 0 : SC_NEVER;
    }
    double t = sc_round_crossing(path, line, reach);
    return t <= 1 ? t : SC_NEVER - end;
}

static bool heads_against_front(sc_wide_line path, sc_line line) {
    return (path.bx - path.ax) * ((double)line.by - line.ay) <
           (path.by - path.ay) * ((double)line.bx - line.ax);
}

bool sc_ends_in_skin(const sc_ray *ray, const sc_segment *segment) {
    const sc_wide_line path = sc_relative_path(ray, segment);
    return ray->in_flight && sc_is_mover(ray, segment) && ray->span.until == 1 &&
           sc_round_within(segment->line, sc_skin(segment), path.bx, path.by) &&
           (!(segment->flags & SC_ONE_SIDED) ||
            sc_round_bearing(path, segment->line, 0).height > 0);
}

double sc_motion_t(const sc_ray *ray, const sc_segment *segment) {
    const sc_line line = segment->line;
    const sc_wide_line path = sc_relative_path(ray, segment);
    const double reach = (double)ray->radius + segment->radius, least = sc_least_reach(path, line);
    const bool round = reach > least, one_sided = segment->flags & SC_ONE_SIDED;
    const bool leaving = round && sc_may_leave(ray, segment);
    double t = first_touch(ray, path, segment, sc_maxd(reach, least));
    bool counts = t <= 1 && (!one_sided || heads_against_front(path, line));
    if (counts && round && (leaving || one_sided)) {
        sc_bearing at = sc_round_bearing(path, line, t);
        counts = (!leaving || sc_round_heads_in(path, line, at)) && (!one_sided || at.height >= 0);
    }
    if (counts) {
        return t;
    }
    return sc_ends_in_skin(ray, segment) ? 1 : SC_NEVER;
}

sc_standoff sc_standoff_from(const sc_ray *ray, const sc_segment *segment) {
    const sc_line line = segment->line;
    const sc_bearing at = sc_round_bearing(sc_relative_path(ray, segment), line, 0);
    const double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    const double from_end = sqrt(at.x * at.x + at.y * at.y), length = sqrt(sx * sx + sy * sy);
    if (!at.flat && from_end > 0) {
        return (sc_standoff){at.x / from_end, at.y / from_end, from_end};
    }
    if (length == 0) {
        return (sc_standoff){1, 0, 0};
    }
    const bool behind = at.height != 0 ? at.height < 0 : (segment->flags & SC_SOLID_IN_FRONT) != 0;
    const double signed_length = behind ? -length : length;
    return (sc_standoff){sy / signed_length, -sx / signed_length, fabs(at.height) / length};
}
