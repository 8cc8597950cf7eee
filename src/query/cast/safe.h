/* The tries for a safe point. From the contact's point P and the start S, the k-th (k = 0, 1, ...)
 * lies 2^(2k - 22) max(|P|, 2^-17 |S|) back toward S, with sizes and distances taken on the larger
 * axis. So the first is two to four float steps back, and the start is reached within 21 tries. */
#ifndef SEGCAST_QUERY_CAST_SAFE_H
#define SEGCAST_QUERY_CAST_SAFE_H

#include "base/geometry.h"

#define SC_FIRST_TRY 0x1p-22
#define SC_NEXT_TRY 4

/* The share of the way from (x, y) to the path's start by which a try falls back, where `factor` is
 * 2^(2k - 22). At 1 the tries have reached the start. */
static inline double sc_try_share(sc_line path, double x, double y, double factor) {
    double back =
        factor * sc_maxd(sc_larger_axis(x, y), 0x1p-17 * sc_larger_axis(path.ax, path.ay));
    double distance = sc_larger_axis(path.ax - x, path.ay - y);
    return back < distance ? back / distance : 1;
}

/* The same for a ray with heights, which are a third axis. */
static inline double sc_try_share_with_z(sc_line path, sc_rise rise, double x, double y, double z,
                                         double factor) {
    const double start = sc_maxd(sc_larger_axis(path.ax, path.ay), fabsf(rise.az));
    double back = factor * sc_maxd(sc_maxd(sc_larger_axis(x, y), fabs(z)), 0x1p-17 * start);
    double distance = sc_maxd(sc_larger_axis(path.ax - x, path.ay - y), fabs(rise.az - z));
    return back < distance ? back / distance : 1;
}

/* A level ray stays exactly level. */
static inline sc_rise sc_rise_to_try(sc_rise rise, double z, double share) {
    return (sc_rise){rise.az,
                     rise.az == rise.bz ? rise.az : sc_narrow_input(z + (rise.az - z) * share)};
}

/* The way from the path's start to that try. */
static inline sc_line sc_way_to_try(sc_line path, double x, double y, double share) {
    return (sc_line){path.ax, path.ay, sc_narrow_input(x + (path.ax - x) * share),
                     sc_narrow_input(y + (path.ay - y) * share)};
}

/* A subnormal is kept here, since zero in its place might lie behind a wall. */
static inline float sc_without_negative_zero(float value) {
    return value == 0 ? 0 : value;
}

#endif
