#include "fog/stretch.h"

static void estimate(sc_bound *bound) {
    bound->estimate = sc_exact_estimate(&bound->over) / sc_exact_estimate(&bound->under);
}

static void set_ratio(sc_bound *bound, double from, double to, double under) {
    sc_exact_difference(to, from, &bound->over);
    sc_exact_difference(under, 0, &bound->under);
    bound->nudge = 0;
    estimate(bound);
}

static int compare(const sc_bound *p, const sc_bound *q) {
    const double gap = p->estimate - q->estimate;
    if (fabs(gap) > (fabs(p->estimate) + fabs(q->estimate)) * 4 * SC_ESTIMATE_ERROR) {
        return sc_sign(gap);
    }
    const int order = sc_exact_compare_products(&p->over, &q->under, &q->over, &p->under);
    return order != 0 ? order : p->nudge - q->nudge;
}

void sc_stretch_start(sc_stretch *stretch, sc_line face) {
    stretch->face = face;
    set_ratio(&stretch->low, 0, 0, 1);
    set_ratio(&stretch->high, 0, 1, 1);
}

typedef enum effect { KEEPS_NONE, KEEPS_ALL, BOUNDS_BELOW, BOUNDS_ABOVE } effect;

/* With d the cut's direction and q its point, it holds d x (a - q) + u d x (b - a) >= 0. */
static effect find_effect(sc_line face, const sc_cut *cut, sc_bound *bound) {
    const bool holds_a = sc_cut_holds(cut, face.ax, face.ay),
               holds_b = sc_cut_holds(cut, face.bx, face.by);
    if (holds_a == holds_b) {
        return holds_a ? KEEPS_ALL : KEEPS_NONE;
    }
    sc_exact_cross(&cut->direction, &(sc_line){cut->x, cut->y, face.ax, face.ay}, &bound->over);
    sc_exact_cross(&cut->direction, &face, &bound->under);
    sc_exact_negate(holds_b ? &bound->over : &bound->under);
    estimate(bound);
    bound->nudge = holds_b ? (int)cut->open : -(int)cut->open;
    return holds_b ? BOUNDS_BELOW : BOUNDS_ABOVE;
}

static void narrow(sc_stretch *stretch, effect how, const sc_bound *bound) {
    if (how == BOUNDS_BELOW && compare(bound, &stretch->low) > 0) {
        stretch->low = *bound;
    } else if (how == BOUNDS_ABOVE && compare(bound, &stretch->high) < 0) {
        stretch->high = *bound;
    }
}

bool sc_stretch_cut(sc_stretch *stretch, const sc_cut *cuts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sc_bound bound;
        const effect how = find_effect(stretch->face, &cuts[i], &bound);
        if (how == KEEPS_NONE) {
            return false;
        }
        narrow(stretch, how, &bound);
    }
    return compare(&stretch->low, &stretch->high) <= 0;
}

/* With w = a - eye and s = b - a, the circle is met at
 * u = (-w . s +- sqrt(range^2 s . s - (w x s)^2)) / s . s. */
bool sc_stretch_cut_to_range(sc_stretch *stretch, const sc_observer *observer) {
    const sc_line face = stretch->face, turned = sc_turned(face);
    const bool holds_a = sc_in_range(observer, (sc_target){face.ax, face.ay, 0}),
               holds_b = sc_in_range(observer, (sc_target){face.bx, face.by, 0});
    if (holds_a && holds_b) {
        return true;
    }
    const sc_line offset = {observer->x, observer->y, face.ax, face.ay};
    sc_exact along, first[2], second[2];
    sc_exact_cross(&offset, &turned, &along);
    sc_exact_difference((double)observer->range * observer->range, 0, &first[0]);
    sc_exact_cross(&face, &turned, &second[0]);
    sc_exact_cross(&offset, &face, &first[1]);
    sc_exact_cross(&face, &offset, &second[1]);
    const double room = sc_exact_sum_products(first, second, 2);
    if (room < 0) {
        return false;
    }
    sc_bound bound;
    if (!holds_a) {
        set_ratio(&bound, sc_exact_estimate(&along), -sqrt(room), sc_exact_estimate(&second[0]));
        narrow(stretch, BOUNDS_BELOW, &bound);
    }
    if (!holds_b) {
        set_ratio(&bound, sc_exact_estimate(&along), sqrt(room), sc_exact_estimate(&second[0]));
        narrow(stretch, BOUNDS_ABOVE, &bound);
    }
    return compare(&stretch->low, &stretch->high) <= 0;
}

bool sc_stretch_skip(sc_stretch *stretch, const sc_cut *cuts, size_t count, bool *moved) {
    sc_bound end = stretch->high;
    for (size_t i = 0; i < count; i++) {
        sc_bound bound;
        const effect how = find_effect(stretch->face, &cuts[i], &bound);
        if (how == KEEPS_NONE || (how == BOUNDS_BELOW && compare(&bound, &stretch->low) > 0) ||
            (how == BOUNDS_ABOVE && compare(&bound, &stretch->low) < 0)) {
            return true;
        }
        if (how == BOUNDS_ABOVE && compare(&bound, &end) < 0) {
            end = bound;
        }
    }
    stretch->low = end;
    stretch->low.nudge++;
    *moved = true;
    return compare(&stretch->low, &stretch->high) <= 0;
}
