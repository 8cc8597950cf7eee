/* Exact arithmetic on expansions: sums of doubles whose bits neither overlap nor adjoin.
 *
 * The product of two floats is exact in double, and products of four stay far from underflow and
 * overflow, so every decision about thin segments fits. */
#ifndef SEGCAST_EXACT_EXPANSION_H
#define SEGCAST_EXACT_EXPANSION_H

#include "base/geometry.h"

/* Parts rise in size, and none is zero. */
typedef struct sc_exact {
    size_t count;
    double part[8];
} sc_exact;

/* The relative error of sc_exact_estimate is below this. */
#define SC_ESTIMATE_ERROR 0x1p-48

void sc_exact_difference(double a, double b, sc_exact *out);
/* The cross product of two directions. */
void sc_exact_cross(const sc_line *p, const sc_line *q, sc_exact *out);
/* The sign of a b - c d. */
int sc_exact_compare_products(const sc_exact *a, const sc_exact *b, const sc_exact *c,
                              const sc_exact *d);
/* The sum of a[i] b[i] over at most three terms. Its sign is exact, and its relative error is below
 * SC_ESTIMATE_ERROR. */
double sc_exact_sum_products(const sc_exact *a, const sc_exact *b, size_t terms);

static inline int sc_sign(double value) {
    return (value > 0) - (value < 0);
}

static inline int sc_exact_sign(const sc_exact *value) {
    return value->count == 0 ? 0 : sc_sign(value->part[value->count - 1]);
}

static inline void sc_exact_negate(sc_exact *value) {
    for (size_t i = 0; i < value->count; i++) {
        value->part[i] = -value->part[i];
    }
}

static inline double sc_exact_estimate(const sc_exact *value) {
    double sum = 0;
    for (size_t i = 0; i < value->count; i++) {
        sum += value->part[i];
    }
    return sum;
}

/* The cross product of two directions, in double. Each product below carries three roundings, so
 * 2^-51 of their sizes bounds the error of their difference, before that is rounded in turn. If
 * both are zero, a factor of each is exactly zero. */
static inline double sc_cross_estimate(sc_line p, sc_line q, double *error) {
    double left = ((double)p.bx - p.ax) * ((double)q.by - q.ay);
    double right = ((double)p.by - p.ay) * ((double)q.bx - q.ax);
    *error = (fabs(left) + fabs(right)) * 0x1p-51;
    return left - right;
}

/* Its exact sign. */
static inline int sc_cross_sign(sc_line p, sc_line q) {
    double error;
    const double estimate = sc_cross_estimate(p, q, &error);
    if (fabs(estimate) >= error) {
        return sc_sign(estimate);
    }
    sc_exact cross;
    sc_exact_cross(&p, &q, &cross);
    return sc_exact_sign(&cross);
}

static inline int sc_dot_sign(sc_line p, sc_line q) {
    return sc_cross_sign(p, sc_turned(q));
}

/* 1 if the point is in front of the line (on its right), -1 if behind, 0 if on it. */
static inline int sc_side(sc_line line, float x, float y) {
    return sc_cross_sign(sc_toward(line, x, y), line);
}

#endif
