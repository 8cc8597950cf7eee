/* A ray in a frame: the points (x, y) + t (dx, dy) from `t` to `end`. Its t is the ray's own less
 * `bias`, which is 0 unless the ray starts far away. */
#ifndef SEGCAST_INDEX_WALKER_H
#define SEGCAST_INDEX_WALKER_H

#include "index/frame.h"

typedef struct sc_walker {
    float x, y, dx, dy, t, end, bias;
} sc_walker;

typedef enum sc_entry { SC_OUTSIDE, SC_INSIDE, SC_UNRESOLVED } sc_entry;

/* A contact that is reported at t truly lies between these, with two roundings to spare. */
#define SC_T_ERROR 0x1p-22F
#define SC_T_FLOOR 0x1p-120F

static inline float sc_t_above(float t) {
    return t * (1 + SC_T_ERROR) + SC_T_FLOOR;
}

static inline float sc_t_below(float t) {
    return t * (1 - SC_T_ERROR);
}

/* How far beyond its path a ray may find a round contact, per unit of its largest coordinate. */
#define SC_ROUND_ERROR 0x1p-40F

/* The longest delta, in cells, that may walk where there are radii. The round formula takes a
 * distance from a cross product, with three roundings in each term. So it is off by less than
 * SC_LENGTH_ERROR of the delta's larger axis, which is then below 3 e. */
#define SC_LONGEST 0x1p40F
#define SC_LENGTH_ERROR 0x1p-50F

static inline bool sc_is_near(double x, double y) {
    return sc_larger_axis(x - SC_MIDDLE, y - SC_MIDDLE) <= SC_NEAR;
}

static inline double sc_frame_delta(const sc_frame *frame, double delta) {
    return copysign(sc_maxd(fabs(delta * frame->scale), SC_MIN_DELTA), delta);
}

/* What a ray's radius must be grown by, in cells, for that error. */
static inline float sc_length_margin(float longer_delta) {
    return longer_delta > SC_LONGEST ? longer_delta * SC_LENGTH_ERROR : 0;
}

/* Clips the part of a ray from `from` to `until` to a frame, in double: for those that start too
 * far off for floats. */
SC_INLINE sc_entry sc_walker_enter(sc_walker *walker, const sc_frame *frame, sc_line path,
                                   float radius, bool round_segments, float from, float until) {
    double x = ((double)path.ax - frame->box.low_x) * frame->scale + SC_INSET;
    double y = ((double)path.ay - frame->box.low_y) * frame->scale + SC_INSET;
    double dx = sc_frame_delta(frame, (double)path.bx - path.ax);
    double dy = sc_frame_delta(frame, (double)path.by - path.ay);
    double reach = (double)radius * frame->scale;
    if (round_segments || radius > 0) {
        reach += sc_length_margin((float)sc_larger_axis(dx, dy));
    }
    if (SC_RARELY(sc_larger_axis(x, y) > SC_FAR || reach > SC_WIDE)) {
        sc_box box = sc_line_box(path);
        box = sc_box_around(box, radius + sc_box_magnitude(box) * SC_ROUND_ERROR);
        return until >= 0 && sc_boxes_meet(box, frame->box) ? SC_UNRESOLVED : SC_OUTSIDE;
    }
    double inverse_x = 1 / dx, inverse_y = 1 / dy;
    double low_x = (SC_BORDER - reach - x) * inverse_x,
           high_x = (frame->high_x + reach - x) * inverse_x;
    double low_y = (SC_BORDER - reach - y) * inverse_y,
           high_y = (frame->high_y + reach - y) * inverse_y;
    double enter =
        sc_maxd(sc_maxd(sc_mind(low_x, high_x), sc_mind(low_y, high_y)), sc_t_below(from));
    double leave =
        sc_mind(sc_mind(sc_maxd(low_x, high_x), sc_maxd(low_y, high_y)), sc_t_above(until));
    if (enter > leave) {
        return SC_OUTSIDE;
    }
    float bias = 0;
    if (SC_RARELY(!sc_is_near(x, y))) {
        bias = sc_t_below((float)enter);
        x += bias * dx;
        y += bias * dy;
        if (!sc_is_near(x, y)) {
            return SC_UNRESOLVED;
        }
    }
    *walker = (sc_walker){
        (float)x, (float)y, (float)dx, (float)dy, (float)(enter - bias), (float)(leave - bias),
        bias};
    return SC_INSIDE;
}

#endif
