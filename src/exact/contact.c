#include "exact/contact.h"

#include "exact/motion.h"
#include "exact/tie.h"

static double reach_of(const sc_ray *ray, const sc_segment *segment) {
    return (double)ray->radius + segment->radius;
}

static bool touches(sc_line line, double reach, float x, float y) {
    return reach > 0 ? sc_round_touches(line, reach, x, y)
                     : sc_thin_meet(line, (sc_line){x, y, x, y});
}

bool sc_touches_start(const sc_ray *ray, const sc_segment *segment) {
    const sc_line line = segment->line;
    if (ray->has_z && sc_level(segment->prism, ray->rise.az) != SC_WITHIN) {
        return false;
    }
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

static bool meets_in_plan(const sc_ray *ray, const sc_segment *segment) {
    sc_line path = ray->path, line = segment->line;
    double reach = reach_of(ray, segment);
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
           !(sc_skips_start(ray, segment->prism) && touches(line, reach, path.ax, path.ay)) &&
           !(sc_skips_end(ray, segment->prism) && touches(line, reach, path.bx, path.by));
}

static bool is_plan_enough(const sc_ray *ray, const sc_segment *segment) {
    return !ray->has_z ||
           (sc_spans(segment->prism, ray->rise) && ray->rise.az != segment->prism.top &&
            ray->rise.az != segment->prism.bottom);
}

/* The cap that the ray's start rests on, away from its rim, if the ray heads into it (`way` 1) or
 * out of it (-1). */
static int cap_at_start(const sc_ray *ray, const sc_segment *segment, int way) {
    const int cap = way * sc_sign((double)ray->rise.az - ray->rise.bz);
    if (cap == SC_WITHIN || ray->rise.az != sc_cap_height(segment->prism, cap)) {
        return SC_WITHIN;
    }
    const sc_wide_line path =
        sc_is_mover(ray, segment) ? sc_relative_path(ray, segment) : sc_widened(ray->path);
    const double reach = reach_of(ray, segment) * (1 - 0x1p-20);
    return reach > 0 && sc_round_within(segment->line, reach, path.ax, path.ay) ? cap : SC_WITHIN;
}

int sc_contact_cap(const sc_ray *ray, const sc_segment *segment) {
    if (!ray->has_z) {
        return SC_WITHIN;
    }
    if (segment->flags & (SC_ROOF | SC_FLOOR)) {
        return segment->flags & SC_ROOF ? SC_ABOVE : SC_BELOW;
    }
    const int cap = cap_at_start(ray, segment, 1);
    return cap != SC_WITHIN || sc_spans(segment->prism, ray->rise) ? cap
                                                                   : sc_first_level(ray, segment);
}

/* A ray that meets a cap always
 * heads into it, and one that rises from a cap always leaves. */
static SC_NOINLINE bool meets_prism(const sc_ray *ray, const sc_segment *segment) {
    const int at_start = sc_level(segment->prism, ray->rise.az),
              at_end = sc_level(segment->prism, ray->rise.bz);
    sc_ray held = *ray;
    held.skip_leaving = false;
    if (at_start * at_end > 0 || !meets_in_plan(&held, segment)) {
        return false;
    }
    const int cap = sc_contact_cap(ray, segment);
    if (cap != SC_WITHIN) {
        /* Rounding the mover's next place could put the rim over a bullet that only just clears it.
         */
        return sc_last_level(ray, segment) != cap ||
               (at_end == SC_WITHIN && sc_ends_in_skin(ray, segment));
    }
    return !sc_may_leave(ray, segment) ||
           (meets_in_plan(ray, segment) && cap_at_start(ray, segment, -1) == SC_WITHIN);
}

bool sc_contact_exists(const sc_ray *ray, const sc_segment *segment) {
    return sc_counts(ray->mask, ray->ignore, ray->ignore2, segment->layers, segment->id,
                     segment->flags) &&
           (is_plan_enough(ray, segment) ? meets_in_plan(ray, segment) : meets_prism(ray, segment));
}

static bool is_thin(const sc_ray *ray, const sc_segment *segment) {
    return reach_of(ray, segment) == 0 && !sc_is_mover(ray, segment);
}

bool sc_contact_fine_t(const sc_ray *ray, const sc_segment *segment, double *t) {
    if (is_thin(ray, segment) || sc_contact_cap(ray, segment) != SC_WITHIN) {
        return false;
    }
    *t = sc_is_mover(ray, segment) ? sc_motion_t(ray, segment)
                                   : sc_round_t(ray->path, segment->line, reach_of(ray, segment));
    return true;
}

void sc_contact_ratio(const sc_ray *ray, const sc_segment *segment, sc_ratio *t) {
    const int cap = sc_contact_cap(ray, segment);
    if (cap == SC_WITHIN) {
        sc_thin_ratio(ray->path, segment->line, t);
    } else {
        sc_height_ratio(ray->rise, sc_cap_height(segment->prism, cap), t);
    }
}

float sc_contact_t(const sc_ray *ray, const sc_segment *segment) {
    double fine;
    if (sc_contact_fine_t(ray, segment, &fine)) {
        return sc_narrow(fine);
    }
    sc_ratio t;
    sc_contact_ratio(ray, segment, &t);
    return sc_ratio_round(&t);
}

static int order_exact_and_fine(const sc_ray *ray, const sc_segment *exact, double fine) {
    sc_ratio t;
    sc_contact_ratio(ray, exact, &t);
    return sc_ratio_compare(&t, fine) > 0 ? 1 : -1;
}

/* At one t, sides come before caps, and a segment's own cap before a solid's. */
static int order_exactly(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    const bool cap1 = sc_contact_cap(ray, first) != SC_WITHIN,
               cap2 = sc_contact_cap(ray, second) != SC_WITHIN;
    if (!cap1 && !cap2) {
        const bool same = sc_same_line(first->line, second->line) ||
                          sc_same_line(first->line, sc_reversed(second->line));
        return same ? 0 : sc_thin_order(ray->path, first->line, second->line);
    }
    sc_ratio t1, t2;
    sc_contact_ratio(ray, first, &t1);
    sc_contact_ratio(ray, second, &t2);
    const int order = sc_ratio_order(&t1, &t2), solid = SC_ROOF | SC_FLOOR;
    return order != 0
               ? order
               : (cap1 + ((int)first->flags & solid)) - (cap2 + ((int)second->flags & solid));
}

static int order_by_geometry(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    double t1 = 0, t2 = 0;
    const bool fine1 = sc_contact_fine_t(ray, first, &t1),
               fine2 = sc_contact_fine_t(ray, second, &t2);
    if (fine1 && fine2) {
        if (ray->in_flight && t1 == 0 && t2 == 0) { /* What holds a bullet fast comes first. */
            return (int)sc_may_leave(ray, first) - (int)sc_may_leave(ray, second);
        }
        return sc_sign(t1 - t2);
    }
    if (fine1) {
        return -order_exact_and_fine(ray, second, t1);
    }
    return fine2 ? order_exact_and_fine(ray, first, t2) : order_exactly(ray, first, second);
}

int sc_contact_order(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    int order = order_by_geometry(ray, first, second);
    return order != 0 ? order : sc_break_tie(first, second);
}
