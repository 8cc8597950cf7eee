/* Contacts between a thin ray and a thin segment. Every answer is exact. */
#ifndef SEGCAST_EXACT_THIN_H
#define SEGCAST_EXACT_THIN_H

#include "exact/expansion.h"

/* over / under, with under > 0. */
typedef struct sc_ratio {
    sc_exact over, under;
} sc_ratio;

/* Whether each segment's ends are on both sides of the other's line, or on it. */
bool sc_thin_straddle(sc_line first, sc_line second);

/* Whether two segments share a point. The boxes settle the collinear cases. */
static inline bool sc_thin_meet(sc_line first, sc_line second) {
    return sc_boxes_meet(sc_line_box(first), sc_line_box(second)) &&
           sc_thin_straddle(first, second);
}

/* Whether the infinite line through `line` shares a point with `segment`. */
bool sc_thin_line_crosses(sc_line line, sc_line segment);

/* The rest are for a ray and segments that do meet. */

/* The t of the first shared point. */
void sc_thin_ratio(sc_line path, sc_line line, sc_ratio *t);
/* That t, rounded to the nearest float. */
float sc_thin_t(sc_line path, sc_line line);
static inline double sc_ratio_estimate(const sc_ratio *t) {
    return sc_exact_estimate(&t->over) / sc_exact_estimate(&t->under);
}
/* The nearest float to a ratio from 0 to 1. */
float sc_ratio_round(const sc_ratio *t);
static inline void sc_ratio_of(double value, sc_ratio *ratio) {
    ratio->over.count = value != 0;
    ratio->over.part[0] = value;
    ratio->under.count = 1;
    ratio->under.part[0] = 1;
}
/* The sign of first - second. */
static inline int sc_ratio_order(const sc_ratio *first, const sc_ratio *second) {
    return sc_exact_compare_products(&first->over, &second->under, &second->over, &first->under);
}
/* The sign of ratio - value. */
int sc_ratio_compare(const sc_ratio *ratio, double value);
/* Negative if `first` is met first, by t and then by angle; 0 if only their numbers can tell. */
int sc_thin_order(sc_line path, sc_line first, sc_line second);

#endif
