#include "worlds/random.h"

#include <math.h>

uint64_t world_random_bits(world_random *random) {
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

uint32_t world_random_below(world_random *random, uint32_t count) {
    return (uint32_t)((world_random_bits(random) >> 32) * count >> 32);
}

static double fraction(world_random *random) {
    return (double)(world_random_bits(random) >> 11) * 0x1p-53;
}

float world_random_between(world_random *random, float low, float high) {
    return (float)(low + fraction(random) * ((double)high - low));
}

void world_random_direction(world_random *random, float length, float *x, float *y) {
    for (;;) {
        double u = 2 * fraction(random) - 1;
        double v = 2 * fraction(random) - 1;
        double square = u * u + v * v;
        if (square > 0 && square <= 1) {
            *x = (float)(u * length / sqrt(square));
            *y = (float)(v * length / sqrt(square));
            return;
        }
    }
}
