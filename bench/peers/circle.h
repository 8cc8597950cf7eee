/* The textbook test of a ray against a circle, for peers that are given their own primitive. */
#ifndef BENCH_CIRCLE_H
#define BENCH_CIRCLE_H

#include <math.h>

/* The t at which a ray enters a circle round the origin: 0 from inside, infinity for a miss. */
static inline float circle_entry(float x, float y, float dx, float dy, float radius) {
    float outside = x * x + y * y - radius * radius;
    if (outside <= 0) {
        return 0;
    }
    float along = x * dx + y * dy;
    float squared_length = dx * dx + dy * dy;
    float discriminant = along * along - squared_length * outside;
    if (discriminant < 0 || along >= 0) {
        return INFINITY;
    }
    return (-along - sqrtf(discriminant)) / squared_length;
}

#endif
