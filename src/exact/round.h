/* Contacts with a radius: one fixed formula in double. kernel/cast/narrow_round.h repeats it
 * operation for operation, so a change here is a change there. */
#ifndef SEGCAST_EXACT_ROUND_H
#define SEGCAST_EXACT_ROUND_H

#include "base/geometry.h"

/* A path in double: a ray's own, or as it is seen from a segment that moves. */
typedef struct sc_wide_line {
    double ax, ay, bx, by;
} sc_wide_line;

static inline sc_wide_line sc_widened(sc_line line) {
    return (sc_wide_line){line.ax, line.ay, line.bx, line.by};
}

/* The t of a contact that does not exist. */
#define SC_NEVER 2.0

/* Whether a contact is round, and counts only if the ray heads strictly into the surface. */
static inline bool sc_may_leave(const sc_ray *ray, const sc_segment *segment) {
    return ray->skip_leaving && (ray->radius > 0 || segment->radius > 0);
}

/* Whether a point is within `reach` of a segment. Never false for a point exactly on it. */
bool sc_round_touches(sc_line line, double reach, float x, float y);
/* Whether a path comes within `reach` of a segment. The same for the path reversed. */
bool sc_round_meet(sc_line path, sc_line line, double reach);
/* When it first does so, given that it does. */
double sc_round_t(sc_line path, sc_line line, double reach);

/* The same, given also that the start does not touch. */
double sc_round_entry(sc_line path, sc_line line, double reach);

/* The parts of the formula, which know nothing of thin contacts. */

bool sc_round_within(sc_line line, double reach, double x, double y);
/* When a path of some length enters the capsule from outside. Above 1 if it does not. */
double sc_round_crossing(sc_wide_line path, sc_line line, double reach);

/* The same, but 0 if the path starts within reach, and it may have no length. */
double sc_round_first_within(sc_wide_line path, sc_line line, double reach);

/* The t between which a path is within reach. If it never is, `from` is above `until`. */
typedef struct sc_chord {
    double from, until;
} sc_chord;

static inline sc_chord sc_round_chord(sc_line path, sc_line line, double reach) {
    return (sc_chord){sc_round_first_within(sc_widened(path), line, reach),
                      1 - sc_round_first_within(sc_widened(sc_reversed(path)), line, reach)};
}

/* Where a point of a path lies, from the nearest point of a segment. */
typedef struct sc_bearing {
    bool flat;     /* that point is between the ends */
    double x, y;   /* if not: the offset from it */
    double height; /* over the segment's line, times its length; positive in front */
} sc_bearing;

sc_bearing sc_round_bearing(sc_wide_line path, sc_line line, double t);
/* Whether a path heads strictly into the capsule, where it has this bearing. */
bool sc_round_heads_in(sc_wide_line path, sc_line line, sc_bearing at);

#endif
