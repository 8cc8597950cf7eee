/* Contacts with a radius: one fixed formula in double. kernel/ray/narrow_round.h repeats it
 * operation for operation, so a change here is a change there. */
#ifndef SEGCAST_EXACT_ROUND_H
#define SEGCAST_EXACT_ROUND_H

#include "base/geometry.h"

/* Whether a point is within `reach` of a segment. Never false for a point exactly on it. */
bool sc_round_touches(sc_line line, double reach, float x, float y);
/* Whether a path comes within `reach` of a segment. The same for the path reversed. */
bool sc_round_meet(sc_line path, sc_line line, double reach);
/* When it first does so, given that it does. */
double sc_round_t(sc_line path, sc_line line, double reach);

/* The same, given also that the start does not touch. */
double sc_round_entry(sc_line path, sc_line line, double reach);

#endif
