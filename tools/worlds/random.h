/* Seeded random numbers that are the same on every platform: SplitMix64, and no trigonometry. */
#ifndef SEGCAST_WORLDS_RANDOM_H
#define SEGCAST_WORLDS_RANDOM_H

#include <stdint.h>

/* Any state is a seed: `world_random random = {42};`. Draw one number per statement, because C
 * leaves the order of a call's arguments open. */
typedef struct world_random {
    uint64_t state;
} world_random;

uint64_t world_random_bits(world_random *random);
/* From 0 to count - 1. */
uint32_t world_random_below(world_random *random, uint32_t count);
float world_random_between(world_random *random, float low, float high);
/* A vector of that length. */
void world_random_direction(world_random *random, float length, float *x, float *y);

#endif
