#include "exact/height.h"

#include "exact/motion.h"

void sc_height_ratio(sc_rise rise, float z, sc_ratio *t) {
    const double sign = rise.bz > rise.az ? 1 : -1;
    sc_exact_difference(sign * z, sign * rise.az, &t->over);
    sc_exact_difference(sign * rise.bz, sign * rise.az, &t->under);
}

/* az + t dz - z has the sign of dz over - (z - az) under. */
int sc_compare_height(sc_rise rise, const sc_ratio *t, float z) {
    if (z < sc_minf(rise.az, rise.bz) || z > sc_maxf(rise.az, rise.bz)) {
        return z < rise.az ? 1 : -1;
    }
    sc_exact dz, gap;
    sc_exact_difference(rise.bz, rise.az, &dz);
    sc_exact_difference(z, rise.az, &gap);
    return sc_exact_compare_products(&dz, &t->over, &gap, &t->under);
}

float sc_nearest_height(sc_rise rise, const sc_ratio *t) {
    const sc_exact weights[2] = {t->under, t->over};
    sc_exact terms[2];
    sc_exact_difference(rise.az, 0, &terms[0]);
    sc_exact_difference(rise.bz, rise.az, &terms[1]);
    return (float)(sc_exact_sum_products(terms, weights, 2) / sc_exact_estimate(&t->under));
}

static int level_from_end(const sc_ray *ray, const sc_segment *segment, bool last) {
    const sc_rise rise = last ? (sc_rise){ray->rise.bz, ray->rise.az} : ray->rise;
    const sc_line path = last ? sc_reversed(ray->path) : ray->path, line = segment->line;
    const sc_prism prism = segment->prism;
    const double reach = (double)ray->radius + segment->radius;
    if (sc_is_mover(ray, segment)) {
        const sc_wide_line ahead = sc_relative_path(ray, segment),
                           back = {ahead.bx, ahead.by, ahead.ax, ahead.ay};
        const double t = sc_round_first_within(last ? back : ahead, line,
                                               sc_maxd(reach, sc_least_reach(ahead, line)));
        /* Rounding can hide a graze from one direction. */
        return last && t > 1 ? level_from_end(ray, segment, false)
                             : sc_level(prism, sc_height_at(rise, t));
    }
    if (reach > 0) {
        return sc_level(prism, sc_height_at(rise, sc_round_t(path, line, reach)));
    }
    sc_ratio t;
    sc_thin_ratio(path, line, &t);
    return (sc_compare_height(rise, &t, prism.top) > 0) -
           (sc_compare_height(rise, &t, prism.bottom) < 0);
}

int sc_first_level(const sc_ray *ray, const sc_segment *segment) {
    return level_from_end(ray, segment, false);
}

int sc_last_level(const sc_ray *ray, const sc_segment *segment) {
    return level_from_end(ray, segment, true);
}
