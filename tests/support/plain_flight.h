/* The rules of docs/bullets.md again, in doubles that are never rounded to float. Nothing here
 * shares code or method with the library: contacts are found by searching a distance in time. */
#ifndef SEGCAST_TESTS_PLAIN_FLIGHT_H
#define SEGCAST_TESTS_PLAIN_FLIGHT_H

#include "support/flight.h"

enum { PLAIN_IMPACTS = 8 };

typedef struct plain_frame {
    double x, y, dx, dy;
    uint32_t bounces, bounces_left, pierces_left, ignore2, flags;
    size_t impact_count;
    uint32_t segment[PLAIN_IMPACTS];
    double t[PLAIN_IMPACTS];
    /* It met too much, or slid into a corner that moves, which is left to other tests. */
    bool unfinished;
    bool rested;  /* a corner took its delta */
    bool carried; /* by a mover, after it stopped */
} plain_frame;

/* Flies a bullet whose start is shifted by so much, among at most 32 walls. */
plain_frame fly_plainly(const world *subject, const bullet *shot, double shift_x, double shift_y);

#endif
