#include "exact/crossing.h"

#include "exact/thin.h"

/* The side of the line on which the half-line starts. The line is no point. */
static int side_of_start(const sc_half_line *path, sc_line line) {
    int side = sc_side(line, path->x, path->y);
    if (side != 0) {
        return side;
    }
    return (line.ay != line.by ? line.by > line.ay : line.bx < line.ax) ? 1 : -1;
}

bool sc_crosses(const sc_half_line *path, sc_line line, sc_crossing *crossing) {
    /* With the axes swapped if need be, so that the half-line runs along x. */
    sc_line seen = path->vertical ? (sc_line){line.ay, line.ax, line.by, line.bx} : line;
    float level = path->vertical ? path->x : path->y;
    bool rises = seen.ay <= level;
    if (rises == (seen.by <= level)) {
        return false;
    }
    int step = (rises != path->vertical) != path->backward ? -1 : 1;
    if (side_of_start(path, line) != step) {
        return false;
    }
    double run = (double)seen.bx - seen.ax, place = seen.ax;
    float error = 0;
    if (run != 0) { /* Six roundings, each of at most 2^-53 of the sum below. */
        place += run * (((double)level - seen.ay) / ((double)seen.by - seen.ay));
        error = (float)sc_maxd((fabs(run) + fabsf(seen.ax)) * 0x1p-48, 0x1p-120);
    }
    *crossing = (sc_crossing){path->backward ? -place : place, error, 0, line, step};
    return true;
}

int sc_crossing_order_exactly(const sc_half_line *path, sc_line first, sc_line second) {
    float ahead = path->backward ? -1.0F : 1.0F;
    sc_line axis = path->vertical ? (sc_line){path->x, 0, path->x, ahead}
                                  : (sc_line){0, path->y, ahead, path->y};
    sc_ratio one, other;
    sc_thin_ratio(axis, first, &one);
    sc_thin_ratio(axis, second, &other);
    return sc_exact_compare_products(&one.over, &other.under, &other.over, &one.under);
}
