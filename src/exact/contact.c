#include "exact/contact.h"

#include "exact/round.h"
#include "exact/thin.h"

static double reach_of(const sc_ray *ray, const sc_segment *segment) {
    return (double)ray->radius + segment->radius;
}

static bool touches(sc_line line, double reach, float x, float y) {
    return reach > 0 ? sc_round_touches(line, reach, x, y)
                     : sc_thin_meet(line, (sc_line){x, y, x, y});
}

bool sc_contact_exists(const sc_ray *ray, const sc_segment *segment) {
    sc_line path = ray->path, line = segment->line;
    double reach = reach_of(ray, segment);
    if (!sc_counts(ray->mask, ray->ignore, ray->ignore2, segment->layers, segment->id,
                   segment->flags)) {
        return false;
    }
    /* d . (front normal) has the sign of d x s. */
    if ((segment->flags & SC_ONE_SIDED) && sc_cross_sign(path, line) >= 0) {
        return false;
    }
    return (reach > 0 ? sc_round_meet(path, line, reach) : sc_thin_meet(path, line)) &&
           !(ray->skip_start && touches(line, reach, path.ax, path.ay)) &&
           !(ray->skip_end && touches(line, reach, path.bx, path.by));
}

float sc_contact_t(const sc_ray *ray, const sc_segment *segment) {
    double reach = reach_of(ray, segment);
    return reach > 0 ? sc_narrow(sc_round_t(ray->path, segment->line, reach))
                     : sc_thin_t(ray->path, segment->line);
}

static bool same_line(sc_line p, sc_line q) {
    return p.ax == q.ax && p.ay == q.ay && p.bx == q.bx && p.by == q.by;
}

static int order_thin_and_round(const sc_ray *ray, const sc_segment *thin,
                                const sc_segment *round) {
    sc_ratio t;
    sc_thin_ratio(ray->path, thin->line, &t);
    return sc_ratio_compare(&t, sc_round_t(ray->path, round->line, reach_of(ray, round))) > 0 ? 1
                                                                                              : -1;
}

static int order_by_geometry(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    double reach1 = reach_of(ray, first), reach2 = reach_of(ray, second);
    if (reach1 > 0 && reach2 > 0) {
        return sc_sign(sc_round_t(ray->path, first->line, reach1) -
                       sc_round_t(ray->path, second->line, reach2));
    }
    if (reach2 > 0) {
        return order_thin_and_round(ray, first, second);
    }
    if (reach1 > 0) {
        return -order_thin_and_round(ray, second, first);
    }
    if (same_line(first->line, second->line) || same_line(first->line, sc_reversed(second->line))) {
        return 0;
    }
    return sc_thin_order(ray->path, first->line, second->line);
}

int sc_contact_order(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    int order = order_by_geometry(ray, first, second);
    return order != 0 ? order : (first->number > second->number) - (first->number < second->number);
}
