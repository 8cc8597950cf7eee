/* Where segments cross a half-line along an axis: the terms of a winding number. All is exact.
 *
 * The half-line starts at (x + e, y + e^2) for an e as small as need be (simulation of simplicity),
 * so it never passes through a vertex or starts on a segment. */
#ifndef SEGCAST_EXACT_CROSSING_H
#define SEGCAST_EXACT_CROSSING_H

#include "base/geometry.h"

typedef struct sc_half_line {
    float x, y;
    bool vertical, backward; /* along y; toward lower values */
} sc_half_line;

typedef struct sc_crossing {
    double place; /* rises along the half-line */
    float error;  /* a bound on that of `place` */
    uint32_t number;
    sc_line line;
    int step; /* 1 from the segment's front to its back, which is into solid; else -1 */
} sc_crossing;

/* Whether a segment crosses. If so, fills all of *crossing but its number. */
bool sc_crosses(const sc_half_line *path, sc_line line, sc_crossing *crossing);

int sc_crossing_order_exactly(const sc_half_line *path, sc_line first, sc_line second);

/* Negative if `first` comes first, and 0 if they are at one place when e is 0. */
static inline int sc_crossing_order(const sc_half_line *path, const sc_crossing *first,
                                    const sc_crossing *second) {
    double lead = first->place - second->place;
    if (fabs(lead) >= (double)first->error + second->error) {
        return (lead > 0) - (lead < 0);
    }
    return sc_crossing_order_exactly(path, first->line, second->line);
}

#endif
