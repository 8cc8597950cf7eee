/* Where a ray with heights passes a prism: over it, under it, or within its span. For a thin ray
 * and a thin, still segment every answer is exact. "In plan" means with the heights left out. */
#ifndef SEGCAST_EXACT_HEIGHT_H
#define SEGCAST_EXACT_HEIGHT_H

#include "exact/thin.h"

/* A level is one of these. As the cap that a ray meets, they stand for roof, side and floor. */
enum { SC_ABOVE = 1, SC_WITHIN = 0, SC_BELOW = -1 };

static inline int sc_level(sc_prism prism, double z) {
    return (z > prism.top) - (z < prism.bottom);
}

/* A skip option excuses only what that end touches at its own height. */
static inline bool sc_skips_start(const sc_ray *ray, sc_prism prism) {
    return ray->skip_start && (!ray->has_z || sc_level(prism, ray->rise.az) == SC_WITHIN);
}

static inline bool sc_skips_end(const sc_ray *ray, sc_prism prism) {
    return ray->skip_end && (!ray->has_z || sc_level(prism, ray->rise.bz) == SC_WITHIN);
}

/* Whether all of a ray's heights are within a span, so that the plan alone decides. */
static inline bool sc_spans(sc_prism prism, sc_rise rise) {
    return prism.bottom <= sc_minf(rise.az, rise.bz) && sc_maxf(rise.az, rise.bz) <= prism.top;
}

/* The height at t, which is exact at both ends. */
static inline double sc_height_at(sc_rise rise, double t) {
    const double z = t < 1 ? rise.az + t * ((double)rise.bz - rise.az) : rise.bz;
    return sc_mind(sc_maxd(z, sc_minf(rise.az, rise.bz)), sc_maxf(rise.az, rise.bz));
}

/* The height that is reported for a contact with a side. It is kept within the span. */
static inline float sc_side_height(sc_rise rise, sc_prism prism, float t) {
    return sc_narrow(sc_mind(sc_maxd(sc_height_at(rise, t), prism.bottom), prism.top));
}

static inline float sc_cap_height(sc_prism prism, int cap) {
    return cap == SC_ABOVE ? prism.top : prism.bottom;
}

/* The t at which a ray that is not level has the height z. */
void sc_height_ratio(sc_rise rise, float z, sc_ratio *t);
/* The sign of the ray's height at t, less z, which may be infinite. */
int sc_compare_height(sc_rise rise, const sc_ratio *t, float z);

/* A float with no other between it and the ray's height at t. */
float sc_nearest_height(sc_rise rise, const sc_ratio *t);

/* The levels at the first and the last point at which the ray touches a segment in plan, given that
 * it does. The ray meets the prism unless both are above, or both below. Reversing a ray swaps the
 * two exactly. */
int sc_first_level(const sc_ray *ray, const sc_segment *segment);
int sc_last_level(const sc_ray *ray, const sc_segment *segment);

#endif
