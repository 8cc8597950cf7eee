#include "exact/spot.h"

/* (a + t d - p) x s has the sign of ((a - p) x s) under - (s x d) over. */
int sc_point_side(const sc_spot *spot, sc_line line) {
    if (!spot->t) {
        return sc_side(line, spot->path.ax, spot->path.ay);
    }
    const sc_line offset = sc_toward(line, spot->path.ax, spot->path.ay);
    sc_exact height, descent;
    sc_exact_cross(&offset, &line, &height);
    sc_exact_cross(&line, &spot->path, &descent);
    return sc_exact_compare_products(&height, &spot->t->under, &descent, &spot->t->over);
}

int sc_spot_side(const sc_spot *spot, sc_line line) {
    int side = sc_point_side(spot, line);
    if (side == 0) {
        side = sc_cross_sign(spot->heading, line);
    }
    return side != 0 ? side : spot->side * sc_dot_sign(spot->heading, line);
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
    const double t = sc_exact_estimate(&spot->t->over) / sc_exact_estimate(&spot->t->under);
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

/* One coordinate of a spot, which runs from a to b. `through` gives the line at a value of it. */
static double stand_in(const sc_spot *spot, float a, float b, sc_line (*through)(float)) {
    double value = a;
    if (spot->t && a != b) {
        const sc_exact shares[2] = {spot->t->under, spot->t->over};
        sc_exact terms[2];
        sc_exact_difference(a, 0, &terms[0]);
        sc_exact_difference(b, a, &terms[1]);
        value = sc_exact_sum_products(terms, shares, 2) / sc_exact_estimate(&spot->t->under);
    }
    const float nearest = (float)value;
    return fabs(value - nearest) > fabs(value) * 0x1p-40
               ? value
               : sc_just_beside(nearest, sc_spot_side(spot, through(nearest)));
}

sc_spot sc_spot_on_path(sc_line path, const sc_ratio *t, sc_line heading, int side) {
    sc_spot spot = {path, t, sc_is_point(heading) ? (sc_line){0, 0, 1, 0} : heading, side, 0, 0,
                    0,    0};
    spot.x = stand_in(&spot, path.ax, path.bx, upright);
    spot.y = stand_in(&spot, path.ay, path.by, level);
    spot.point_x = t ? spot.x : path.ax;
    spot.point_y = t ? spot.y : path.ay;
    return spot;
}
