/* A body's diameter, and the gaps that shadows leave on it.
 *
 * In a body's frame the eye is at (0, 0) and the centre at (1, 0), and y grows to the left. A point
 * of the diameter is then (1, m), where m is the slope of the line to it.
 *
 * Slopes are in double, by one fixed formula. Each shadow is widened by more than its rounding, so
 * no light passes between walls that meet. What is left does not depend on the shadows' order. */
#ifndef SEGCAST_EXACT_DIAMETER_H
#define SEGCAST_EXACT_DIAMETER_H

#include "exact/view.h"

#define SC_STEEP 0x1p300 /* beyond any diameter's slopes */

typedef struct sc_interval {
    double low, high;
} sc_interval;

typedef struct sc_frame_point {
    double x, y;
} sc_frame_point;

typedef struct sc_diameter {
    sc_line path;     /* from the eye to the centre; of some length */
    double dx, dy;    /* that, over its length squared */
    double scale;     /* 1 over its length */
    double half;      /* the slope of the diameter's left end */
    sc_interval *gap; /* in rising order */
    size_t count, capacity;
    double rest; /* gaps from here up found no room, and need another pass; or infinity */
} sc_diameter;

/* Starts with what the observer's cone holds of the slopes from `from` up. `room` is for at least
 * two gaps. The target has a radius, and is not on the eye. */
void sc_diameter_start(sc_diameter *diameter, const sc_observer *observer, sc_target target,
                       double from, sc_interval *room, size_t capacity);

/* Darkens some slopes, unless `low` is above `high`. */
void sc_diameter_shade(sc_diameter *diameter, sc_interval shadow);

/* A gap's share of the whole length. */
double sc_diameter_share(const sc_diameter *diameter, sc_interval gap);

/* The slopes m for which (1, m) . normal is positive. */
sc_interval sc_slopes_toward(sc_frame_point normal);

static inline sc_interval sc_interval_overlap(sc_interval a, sc_interval b) {
    return (sc_interval){sc_maxd(a.low, b.low), sc_mind(a.high, b.high)};
}

static inline sc_frame_point sc_frame_vector(const sc_diameter *diameter, double x, double y) {
    return (sc_frame_point){diameter->dx * x + diameter->dy * y,
                            diameter->dx * y - diameter->dy * x};
}

static inline sc_frame_point sc_frame_place(const sc_diameter *diameter, float x, float y) {
    return sc_frame_vector(diameter, (double)x - diameter->path.ax, (double)y - diameter->path.ay);
}

/* Whether a target is in range, with its centre or some of its diameter in the cone. */
bool sc_target_in_view(const sc_observer *observer, sc_target target);

#endif
