/* The rules again, in GMP's rationals. Nothing here shares code or method with the library. */
#ifndef SEGCAST_TESTS_ORACLE_H
#define SEGCAST_TESTS_ORACLE_H

#include "support/geometry.h"

int oracle_side(const wall *line, float x, float y);
bool oracle_line_crosses(const wall *line, const wall *segment);
bool oracle_meet(const wall *first, const wall *second);

/* Whether the filters and the direction test of a one-sided wall let the ray meet it. */
bool oracle_counts(const ray *subject, const wall *target);

/* Writes a thin ray's contacts with thin walls, in order, and returns their number, as if no wall
 * were a face. The segment, the id and t are exact; the point and the normal are the true values,
 * nearly rounded. */
size_t oracle_contacts(const world *scene, const ray *subject, const segcast_query_options *options,
                       contact *found);

/* How many of its pairs had boxes that meet, and so went to the rationals. */
extern size_t oracle_pairs_worked_out;

/* In these three, and in oracle_counts, a wall that has motion travels while t goes to 1. */

/* The least distance between the wall's axis and the part of the ray's from 0 to t. */
double oracle_clearance(const ray *subject, double t, const wall *target);
/* The vector to the ray's centre at t from the nearest point of the wall's axis. */
void oracle_offset(const ray *subject, double t, const wall *target, double *x, double *y);
/* How far the ray's centre at t is in front of the line of a wall that has a length. */
double oracle_height(const ray *subject, double t, const wall *target);

/* The sign of |first's end - its start| - |second's end - its start|. */
int oracle_compare_lengths(const ray *first, const ray *second);
/* Whether the ray's end lies in the cone at its start, whose angle is a multiple of 90 degrees. */
bool oracle_in_cone(const ray *sight, float facing_x, float facing_y, int degrees);

#endif
