/* Exact arithmetic as expressions. Results live in a ring, and last until several thousand more
 * have been made: copy what must last longer. */
#ifndef SEGCAST_TESTS_RATIONAL_H
#define SEGCAST_TESTS_RATIONAL_H

#include <gmp.h>

typedef mpq_srcptr rational;

typedef struct vector {
    rational x, y;
} vector;

rational exactly(double value);
rational plus(rational a, rational b);
rational minus(rational a, rational b);
rational times(rational a, rational b);
rational over(rational a, rational b);
int sign_of(rational a);
/* -1, 0 or 1. */
int order_of(rational a, rational b);
rational least(rational a, rational b);
rational greatest(rational a, rational b);
/* To the nearest float, ties to even. */
float rounded(rational a);

vector point(double x, double y);
vector from_to(vector from, vector to);
/* start + t * direction */
vector along(vector start, vector direction, rational t);
rational dot(vector a, vector b);
rational cross(vector a, vector b);

#endif
