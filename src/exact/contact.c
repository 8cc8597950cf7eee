#include "exact/contact.h"

#include "exact/motion.h"
#include "exact/thin.h"

static double reach_of(const sc_ray *ray, const sc_segment *segment) {
    return (double)ray->radius + segment->radius;
}

static bool touches(sc_line line, double reach, float x, float y) {
    return reach > 0 ? sc_round_touches(line, reach, x, y)
                     : sc_thin_meet(line, (sc_line){x, y, x, y});
}

bool sc_touches_start(const sc_ray *ray, const sc_segment *segment) {
    const sc_line line = segment->line;
    if (!sc_is_mover(ray, segment)) {
        return touches(line, reach_of(ray, segment), ray->path.ax, ray->path.ay);
    }
    const sc_wide_line path = sc_relative_path(ray, segment);
    return sc_round_within(line, sc_maxd(reach_of(ray, segment), sc_least_reach(path, line)),
                           path.ax, path.ay);
}

/* The rules that depend on where the ray is at a round contact. They excuse no ray that crosses
 * the core, however small the reach. */
static bool round_contact_counts(const sc_ray *ray, const sc_segment *segment, double reach) {
    const sc_line path = ray->path, line = segment->line;
    const bool leaving = sc_may_leave(ray, segment), one_sided = segment->flags & SC_ONE_SIDED;
    if (!leaving && !one_sided) {
        return true;
    }
    sc_bearing at = sc_round_bearing(sc_widened(path), line, sc_round_t(path, line, reach));
    if ((!leaving || sc_round_heads_in(sc_widened(path), line, at)) &&
        (!one_sided || at.height >= 0)) {
        return true;
    }
    return sc_thin_meet(path, line) && !(leaving && touches(line, 0, path.ax, path.ay));
}

bool sc_contact_exists(const sc_ray *ray, const sc_segment *segment) {
    sc_line path = ray->path, line = segment->line;
    double reach = reach_of(ray, segment);
    if (!sc_counts(ray->mask, ray->ignore, ray->ignore2, segment->layers, segment->id,
                   segment->flags)) {
        return false;
    }
    if (sc_is_mover(ray, segment)) {
        return sc_motion_t(ray, segment) <= 1;
    }
    /* d . (front normal) has the sign of d x s. */
    if ((segment->flags & SC_ONE_SIDED) && sc_cross_sign(path, line) >= 0) {
        return false;
    }
    return (reach > 0
                ? sc_round_meet(path, line, reach) && round_contact_counts(ray, segment, reach)
                : sc_thin_meet(path, line)) &&
           !(ray->skip_start && touches(line, reach, path.ax, path.ay)) &&
           !(ray->skip_end && touches(line, reach, path.bx, path.by));
}

static bool is_exact(const sc_ray *ray, const sc_segment *segment) {
    return reach_of(ray, segment) == 0 && !sc_is_mover(ray, segment);
}

static double inexact_t(const sc_ray *ray, const sc_segment *segment) {
    return sc_is_mover(ray, segment) ? sc_motion_t(ray, segment)
                                     : sc_round_t(ray->path, segment->line, reach_of(ray, segment));
}

float sc_contact_t(const sc_ray *ray, const sc_segment *segment) {
    return is_exact(ray, segment) ? sc_thin_t(ray->path, segment->line)
                                  : sc_narrow(inexact_t(ray, segment));
}

bool sc_contact_fine_t(const sc_ray *ray, const sc_segment *segment, double *t) {
    if (is_exact(ray, segment)) {
        return false;
    }
    *t = inexact_t(ray, segment);
    return true;
}

static int order_thin_and_round(const sc_ray *ray, const sc_segment *thin,
                                const sc_segment *round) {
    sc_ratio t;
    sc_thin_ratio(ray->path, thin->line, &t);
    return sc_ratio_compare(&t, inexact_t(ray, round)) > 0 ? 1 : -1;
}

static int order_by_geometry(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    bool exact1 = is_exact(ray, first), exact2 = is_exact(ray, second);
    if (!exact1 && !exact2) {
        double t1 = inexact_t(ray, first), t2 = inexact_t(ray, second);
        if (ray->in_flight && t1 == 0 && t2 == 0) { /* What holds a bullet fast comes first. */
            return (int)sc_may_leave(ray, first) - (int)sc_may_leave(ray, second);
        }
        return sc_sign(t1 - t2);
    }
    if (!exact2) {
        return order_thin_and_round(ray, first, second);
    }
    if (!exact1) {
        return -order_thin_and_round(ray, second, first);
    }
    if (sc_same_line(first->line, second->line) ||
        sc_same_line(first->line, sc_reversed(second->line))) {
        return 0;
    }
    return sc_thin_order(ray->path, first->line, second->line);
}

int sc_contact_order(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    int order = order_by_geometry(ray, first, second);
    return order != 0 ? order : (first->number > second->number) - (first->number < second->number);
}
