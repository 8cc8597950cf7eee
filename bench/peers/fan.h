/* What an environment for training agents writes for itself: each beam against every wall and every
 * other body, in float, in loops that compilers turn into vector code. */
#ifndef BENCH_FAN_H
#define BENCH_FAN_H

#include <stddef.h>

/* Beams are taken so many at a time, which stay in registers. */
enum { FAN_BLOCK = 32, FAN_TERMS = 4 };

/* One world, each of whose bodies scans. */
typedef struct fan_job {
    size_t wall_count, body_count, beam_count;
    const float *ax, *ay, *bx, *by;
    const float *x, *y, *facing_x, *facing_y; /* of unit length */
    float radius, range;
    const float *beam_x, *beam_y; /* in a body's frame, padded to whole blocks */
    float *terms;                 /* room for FAN_TERMS for each wall */
    float *distance;              /* with a block to spare */
} fan_job;

/* The usual formulas for t and u. */
void fan_scan(const fan_job *job);
/* Each wall's terms are divided once for each body, and the beams keep the greatest 1 / t. */
void fan_scan_tuned(const fan_job *job);

#endif
