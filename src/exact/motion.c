#include "exact/motion.h"

#include "exact/contact.h"

static double first_touch(const sc_ray *ray, sc_wide_line path, sc_line line, double reach) {
    bool start = sc_round_within(line, reach, path.ax, path.ay);
    bool end = sc_round_within(line, reach, path.bx, path.by);
    if ((start && ray->skip_start) || (end && ray->skip_end)) {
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

static bool ends_in_skin(const sc_ray *ray, const sc_segment *segment, sc_wide_line path,
                         double reach) {
    return ray->in_flight && ray->span.until == 1 &&
           sc_round_within(segment->line, reach + sc_skin(segment), path.bx, path.by) &&
           (!(segment->flags & SC_ONE_SIDED) ||
            sc_round_bearing(path, segment->line, 0).height > 0);
}

double sc_motion_t(const sc_ray *ray, const sc_segment *segment) {
    const sc_line line = segment->line;
    const sc_wide_line path = sc_relative_path(ray, segment);
    const double reach = (double)ray->radius + segment->radius, least = sc_least_reach(path, line);
    const bool round = reach > least, one_sided = segment->flags & SC_ONE_SIDED;
    const bool leaving = round && sc_may_leave(ray, segment);
    double t = first_touch(ray, path, line, sc_maxd(reach, least));
    bool counts = t <= 1 && (!one_sided || heads_against_front(path, line));
    if (counts && round && (leaving || one_sided)) {
        sc_bearing at = sc_round_bearing(path, line, t);
        counts = (!leaving || sc_round_heads_in(path, line, at)) && (!one_sided || at.height >= 0);
    }
    if (counts) {
        return t;
    }
    return !leaving && ends_in_skin(ray, segment, path, reach) ? 1 : SC_NEVER;
}
