#include "exact/thin.h"

static bool straddles(sc_line line, sc_line segment) {
    return sc_side(line, segment.ax, segment.ay) * sc_side(line, segment.bx, segment.by) <= 0;
}

bool sc_thin_straddle(sc_line first, sc_line second) {
    return straddles(first, second) && straddles(second, first);
}

bool sc_thin_line_crosses(sc_line line, sc_line segment) {
    return sc_is_point(line) ? sc_thin_meet(line, segment) : straddles(line, segment);
}

/* Along a collinear segment, the first shared point is its nearest to the start. */
static void collinear_ratio(sc_line path, sc_line line, sc_ratio *t) {
    sc_box box = sc_line_box(line);
    if (path.ax != path.bx) {
        sc_exact_difference(sc_minf(sc_maxf(path.ax, box.low_x), box.high_x), path.ax, &t->over);
        sc_exact_difference(path.bx, path.ax, &t->under);
    } else if (path.ay != path.by) {
        sc_exact_difference(sc_minf(sc_maxf(path.ay, box.low_y), box.high_y), path.ay, &t->over);
        sc_exact_difference(path.by, path.ay, &t->under);
    } else {
        sc_exact_difference(0, 0, &t->over);
        sc_exact_difference(1, 0, &t->under);
    }
}

/* p0 + t d = a + u s, crossed with s, gives t = ((a - p0) x s) / (d x s). */
void sc_thin_ratio(sc_line path, sc_line line, sc_ratio *t) {
    sc_exact_cross(&path, &line, &t->under);
    if (t->under.count == 0) {
        collinear_ratio(path, line, t);
    } else {
        sc_line offset = sc_toward(path, line.ax, line.ay);
        sc_exact_cross(&offset, &line, &t->over);
    }
    if (sc_exact_sign(&t->under) < 0) {
        sc_exact_negate(&t->over);
        sc_exact_negate(&t->under);
    }
}

int sc_ratio_compare(const sc_ratio *ratio, double value) {
    sc_exact one, other;
    sc_exact_difference(1, 0, &one);
    sc_exact_difference(value, 0, &other);
    return sc_exact_compare_products(&ratio->over, &one, &other, &ratio->under);
}

float sc_ratio_round(const sc_ratio *t) {
    const double estimate = sc_ratio_estimate(t);
    float low = sc_narrow(estimate * (1 - 4 * SC_ESTIMATE_ERROR));
    float high = sc_narrow(estimate * (1 + 4 * SC_ESTIMATE_ERROR));
    if (low == high) {
        return low;
    }
    /* Two neighbours: the point between them decides, and a tie goes to the even one. */
    double below = low == 0 ? 0x1.fffffcp-127 : low;
    int side = sc_ratio_compare(t, (below + high) / 2);
    return side > 0 || (side == 0 && (sc_float_bits(high) & 1) == 0) ? high : low;
}

float sc_thin_t(sc_line path, sc_line line) {
    double over_error, under_error;
    const double over = sc_cross_estimate(sc_toward(path, line.ax, line.ay), line, &over_error);
    const double under = sc_cross_estimate(path, line, &under_error);
    if (fabs(over) * 0x1p-40 > over_error && fabs(under) * 0x1p-40 > under_error) {
        const float low = sc_narrow(over / under * (1 - 0x1p-38));
        if (low == sc_narrow(over / under * (1 + 0x1p-38))) {
            return low;
        }
    }
    sc_ratio t;
    sc_thin_ratio(path, line, &t);
    return sc_ratio_round(&t);
}

/* Of the directions in which a segment leaves the contact point, the nearest to the way back. */
static sc_line nearest_arm(sc_line path, sc_line line) {
    bool a_on_path = sc_side(path, line.ax, line.ay) == 0;
    bool b_on_path = sc_side(path, line.bx, line.by) == 0;
    if (a_on_path && b_on_path) {
        bool reaches_back = sc_dot_sign(path, sc_toward(path, line.ax, line.ay)) < 0 ||
                            sc_dot_sign(path, sc_toward(path, line.bx, line.by)) < 0;
        return reaches_back ? sc_reversed(path) : path;
    }
    bool leaves_to_b = a_on_path || (!b_on_path && sc_dot_sign(path, line) <= 0);
    return leaves_to_b ? line : sc_reversed(line);
}

/* The cosine and sine of an arm's angle to the way back, both times one positive factor. */
static void arm_angle(sc_line path, sc_line line, sc_exact *cosine, sc_exact *sine) {
    sc_line back = sc_reversed(path);
    sc_line arm = nearest_arm(path, line);
    sc_line turned = sc_turned(arm);
    sc_exact_cross(&back, &turned, cosine);
    sc_exact_cross(&back, &arm, sine);
    if (sc_exact_sign(sine) < 0) {
        sc_exact_negate(sine);
    }
}

/* Angles lie in [0, 180] degrees, so the sine of their difference orders all but 0 against 180. */
static int order_by_angle(sc_line path, sc_line first, sc_line second) {
    if (sc_is_point(first) || sc_is_point(second)) {
        return (int)sc_is_point(first) - (int)sc_is_point(second);
    }
    sc_exact cosine1, sine1, cosine2, sine2;
    arm_angle(path, first, &cosine1, &sine1);
    arm_angle(path, second, &cosine2, &sine2);
    if (sine1.count == 0 && sine2.count == 0) {
        return sc_exact_sign(&cosine2) - sc_exact_sign(&cosine1);
    }
    return sc_exact_compare_products(&sine1, &cosine2, &cosine1, &sine2);
}

int sc_thin_order(sc_line path, sc_line first, sc_line second) {
    if (sc_is_point(path)) {
        return 0;
    }
    sc_ratio t1, t2;
    sc_thin_ratio(path, first, &t1);
    sc_thin_ratio(path, second, &t2);
    int order = sc_ratio_order(&t1, &t2);
    return order != 0 ? order : order_by_angle(path, first, second);
}
