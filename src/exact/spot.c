#include "exact/spot.h"

/* (a + t d - p) x s has the sign of ((a - p) x s) under - (s x d) over. */
int sc_point_side(const sc_spot *spot, sc_line line) {
    if (!spot->t) {
        return sc_side(line, spot->path.ax, spot->path.ay);
    }
    const sc_line offset = sc_toward(line, spot->path.ax, spot->path.ay);
    double start_error, fall_error;
    const double start = sc_cross_estimate(offset, line, &start_error);
    const double fall = sc_cross_estimate(line, spot->path, &fall_error),
                 t = sc_ratio_estimate(spot->t);
    if (fabs(start - t * fall) * 0x1p-8 > start_error + fabs(t) * fall_error) {
        return sc_sign(start - t * fall);
    }
    sc_exact height, descent;
    sc_exact_cross(&offset, &line, &height);
    sc_exact_cross(&line, &spot->path, &descent);
    return sc_exact_compare_products(&height, &spot->t->under, &descent, &spot->t->over);
}

/* The side to which the spot is moved from a line through its point. */
SC_INLINE int side_of_step(const sc_spot *spot, sc_line line) {
    const int side = sc_cross_sign(spot->heading, line);
    return side != 0 ? side : spot->side * sc_dot_sign(spot->heading, line);
}

int sc_spot_side(const sc_spot *spot, sc_line line) {
    const int side = sc_point_side(spot, line);
    return side != 0 ? side : side_of_step(spot, line);
}

static sc_line level(float y) {
    return (sc_line){1, y, 0, y};
}

static sc_line upright(float x) {
    return (sc_line){x, 0, x, 1};
}

sc_box sc_point_box(const sc_spot *spot) {
    const sc_line path = spot->path;
    if (!spot->t) {
        return (sc_box){path.ax, path.ay, path.ax, path.ay};
    }
    const double t = sc_ratio_estimate(spot->t);
    const float x = (float)(path.ax + t * ((double)path.bx - path.ax));
    const float y = (float)(path.ay + t * ((double)path.by - path.ay));
    return sc_box_around((sc_box){x, y, x, y},
                         sc_box_magnitude(sc_line_box(path)) * 0x1p-40F + 0x1p-120F);
}

bool sc_point_is_on(const sc_spot *spot, sc_line line) {
    return sc_boxes_meet(sc_point_box(spot), sc_line_box(line)) && sc_point_side(spot, line) == 0 &&
           sc_point_side(spot, level(line.ay)) * sc_point_side(spot, level(line.by)) <= 0 &&
           sc_point_side(spot, upright(line.ax)) * sc_point_side(spot, upright(line.bx)) <= 0;
}

/* One coordinate of a spot and of its point, on a path from a to b. `through` gives the line at a
 * value of it. */
static SC_NOINLINE double stand_in_exactly(const sc_spot *spot, float a, float b,
                                           sc_line (*through)(float), double *point) {
    const sc_exact shares[2] = {spot->t->under, spot->t->over};
    sc_exact terms[2];
    sc_exact_difference(a, 0, &terms[0]);
    sc_exact_difference(b, a, &terms[1]);
    *point = sc_exact_sum_products(terms, shares, 2) / sc_exact_estimate(&spot->t->under);
    const float nearest = (float)*point;
    if (fabs(*point - nearest) > fabs(*point) * 0x1p-40) {
        return *point;
    }
    const int side = sc_point_side(spot, through(nearest));
    *point = sc_just_beside(nearest, side);
    return side != 0 ? *point : sc_just_beside(nearest, side_of_step(spot, through(nearest)));
}

SC_INLINE double stand_in(const sc_spot *spot, double t, float a, float b,
                          sc_line (*through)(float), double *point) {
    if (!spot->t || a == b) {
        *point = a;
        return sc_just_beside(a, side_of_step(spot, through(a)));
    }
    const double way = t * ((double)b - a), value = *point = a + way;
    return fabs(value - (float)value) > (fabsf(a) + fabs(way)) * 0x1p-38 + 0x1p-120
               ? value
               : stand_in_exactly(spot, a, b, through, point);
}

void sc_place_spot(sc_spot *spot, sc_line path, const sc_ratio *t, sc_line heading, int side) {
    spot->path = path;
    spot->t = t;
    spot->heading = sc_is_point(heading) ? (sc_line){0, 0, 1, 0} : heading;
    spot->side = side;
    const double share = t ? sc_ratio_estimate(t) : 0;
    spot->x = stand_in(spot, share, path.ax, path.bx, upright, &spot->point_x);
    spot->y = stand_in(spot, share, path.ay, path.by, level, &spot->point_y);
}
