#include "exact/spot.h"

static sc_line level(float y) {
    return (sc_line){1, y, 0, y};
}

static sc_line upright(float x) {
    return (sc_line){x, 0, x, 1};
}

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

bool sc_point_is_on(const sc_spot *spot, sc_line line) {
    return sc_point_side(spot, level(line.ay)) * sc_point_side(spot, level(line.by)) <= 0 &&
           sc_point_side(spot, upright(line.ax)) * sc_point_side(spot, upright(line.bx)) <= 0 &&
           sc_point_side(spot, line) == 0;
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

int sc_spot_side(const sc_spot *spot, sc_line line) {
    int side = sc_point_side(spot, line);
    if (side == 0) {
        side = sc_cross_sign(spot->heading, line);
    }
    return side != 0 ? side : spot->side * sc_dot_sign(spot->heading, line);
}

int sc_spot_crossing(const sc_spot *spot, sc_line line) {
    const int above_a = sc_spot_side(spot, level(line.ay));
    return above_a != sc_spot_side(spot, level(line.by)) && sc_spot_side(spot, line) != above_a
               ? above_a
               : 0;
}
