/* Stretches of a face, cut exactly by half planes. The face's points are a + u (b - a). */
#ifndef SEGCAST_QUERY_VIEW_FOG_STRETCH_H
#define SEGCAST_QUERY_VIEW_FOG_STRETCH_H

#include "exact/expansion.h"
#include "exact/view.h"

/* What lies to the left of the line through (x, y) in some direction, and unless `open` on it. */
typedef struct sc_cut {
    sc_line direction;
    float x, y;
    bool open;
} sc_cut;

/* A value of u; or by the sign of `nudge`, just before or after that. Its exact form is worked out
 * only when the estimate does not settle a comparison. */
typedef struct sc_bound {
    double estimate, error;
    int nudge;
    bool is_crossing;
    union {
        sc_cut cut; /* whose line crosses the face there */
        struct {
            double from, to, under; /* u = (to - from) / under, and `under` is positive */
        } ratio;
    };
} sc_bound;

typedef struct sc_stretch {
    sc_line face;
    sc_bound low, high;
    size_t moves; /* of its start, by sc_stretch_skip */
} sc_stretch;

static inline bool sc_cut_holds(const sc_cut *cut, float x, float y) {
    return sc_cross_sign(cut->direction, (sc_line){cut->x, cut->y, x, y}) >= (int)cut->open;
}

void sc_stretch_start(sc_stretch *stretch, sc_line face);

/* Each of these returns whether anything is left. */

bool sc_stretch_cut(sc_stretch *stretch, const sc_cut *cuts, size_t count);
/* The places where the range ends are found in double, from the face and the observer alone. */
bool sc_stretch_cut_to_range(sc_stretch *stretch, const sc_observer *observer);
/* If the stretch starts inside all the half planes, starts it after them and counts a move. */
bool sc_stretch_skip(sc_stretch *stretch, const sc_cut *cuts, size_t count);

#endif
