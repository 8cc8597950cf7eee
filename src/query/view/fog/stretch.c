#include "query/view/fog/stretch.h"

#include "exact/contact.h"

static void set_ratio(sc_bound *bound, double from, double to, double under) {
    const double u = (to - from) / under;
    *bound = (sc_bound){.estimate = u, .error = fabs(u) * 0x1p-50, .ratio = {from, to, under}};
}

static sc_line from_cut(const sc_cut *cut, float x, float y) {
    return (sc_line){cut->x, cut->y, x, y};
}

/* With d a cut's direction and q its point, it crosses where d x (a - q) + u d x (b - a) = 0. */
static void find_exactly(sc_line face, const sc_bound *bound, sc_exact *over, sc_exact *under) {
    if (!bound->is_crossing) {
        sc_exact_difference(bound->ratio.to, bound->ratio.from, over);
        sc_exact_difference(bound->ratio.under, 0, under);
        return;
    }
    const sc_line to_a = from_cut(&bound->cut, face.ax, face.ay);
    sc_exact_cross(&bound->cut.direction, &to_a, over);
    sc_exact_cross(&bound->cut.direction, &face, under);
    sc_exact_negate(sc_exact_sign(under) > 0 ? over : under);
}

/* The shadows of two faces that share an end have such cuts. */
static bool cross_on_one_line(const sc_bound *p, const sc_bound *q) {
    return p->is_crossing && q->is_crossing && p->cut.x == q->cut.x && p->cut.y == q->cut.y &&
           sc_same_line(p->cut.direction, sc_reversed(q->cut.direction));
}

static SC_NOINLINE int compare_exactly(sc_line face, const sc_bound *p, const sc_bound *q) {
    if (p->error + q->error == 0 || cross_on_one_line(p, q)) {
        return 0;
    }
    sc_exact over[2], under[2];
    find_exactly(face, p, &over[0], &under[0]);
    find_exactly(face, q, &over[1], &under[1]);
    return sc_exact_compare_products(&over[0], &under[1], &over[1], &under[0]);
}

SC_INLINE int compare(sc_line face, const sc_bound *p, const sc_bound *q) {
    const double gap = p->estimate - q->estimate;
    const int order = fabs(gap) > p->error + q->error ? sc_sign(gap) : compare_exactly(face, p, q);
    return order != 0 ? order : p->nudge - q->nudge;
}

static bool is_left(const sc_stretch *stretch) {
    return compare(stretch->face, &stretch->low, &stretch->high) <= 0;
}

void sc_stretch_start(sc_stretch *stretch, sc_line face) {
    stretch->face = face;
    stretch->moves = 0;
    stretch->low = (sc_bound){.estimate = 0, .ratio = {0, 0, 1}};
    stretch->high = (sc_bound){.estimate = 1, .ratio = {0, 1, 1}};
}

typedef enum effect { KEEPS_NONE, KEEPS_ALL, BOUNDS_BELOW, BOUNDS_ABOVE } effect;

/* If the face's ends are A and B from the cut's line, on either side, then u = A / (A + B). Errors
 * of at most e in each move that by at most e over the sum of their estimates. Twice as much covers
 * the rounding of those estimates, and 2^-50 the other roundings. */
SC_INLINE effect find_effect(sc_line face, const sc_cut *cut, sc_bound *bound) {
    const sc_line to_a = from_cut(cut, face.ax, face.ay), to_b = from_cut(cut, face.bx, face.by);
    const int side_a = sc_cross_sign(cut->direction, to_a),
              side_b = sc_cross_sign(cut->direction, to_b);
    const bool holds_b = side_b >= (int)cut->open;
    if ((side_a >= (int)cut->open) == holds_b) {
        return holds_b ? KEEPS_ALL : KEEPS_NONE;
    }
    *bound = (sc_bound){.estimate = side_b == 0,
                        .nudge = holds_b ? (int)cut->open : -(int)cut->open,
                        .is_crossing = true,
                        .cut = *cut};
    if (side_a != 0 && side_b != 0) {
        double error_a, error_b;
        const double a = fabs(sc_cross_estimate(cut->direction, to_a, &error_a)),
                     b = fabs(sc_cross_estimate(cut->direction, to_b, &error_b));
        const double error = 2 * sc_maxd(error_a, error_b), sum = sc_maxd(a + b, error);
        bound->estimate = a / sum;
        bound->error = error / sum + 0x1p-50;
    }
    return holds_b ? BOUNDS_BELOW : BOUNDS_ABOVE;
}

static void narrow(sc_stretch *stretch, effect how, const sc_bound *bound) {
    if (how == BOUNDS_BELOW && compare(stretch->face, bound, &stretch->low) > 0) {
        stretch->low = *bound;
    } else if (how == BOUNDS_ABOVE && compare(stretch->face, bound, &stretch->high) < 0) {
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
    return is_left(stretch);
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
    return is_left(stretch);
}

bool sc_stretch_skip(sc_stretch *stretch, const sc_cut *cuts, size_t count) {
    const sc_line face = stretch->face;
    sc_bound end = stretch->high;
    for (size_t i = 0; i < count; i++) {
        sc_bound bound;
        const effect how = find_effect(face, &cuts[i], &bound);
        if (how == KEEPS_NONE ||
            (how == BOUNDS_BELOW && compare(face, &bound, &stretch->low) > 0) ||
            (how == BOUNDS_ABOVE && compare(face, &bound, &stretch->low) < 0)) {
            return true;
        }
        if (how == BOUNDS_ABOVE && compare(face, &bound, &end) < 0) {
            end = bound;
        }
    }
    stretch->low = end;
    stretch->low.nudge++;
    stretch->moves++;
    return is_left(stretch);
}
