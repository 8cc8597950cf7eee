/* One seeded stream of random numbers, for the test's own thread. */
#ifndef SEGCAST_TESTS_RANDOM_H
#define SEGCAST_TESTS_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TURN 6.283185307179586

void random_seed(uint64_t seed);
uint32_t random_word(void);
/* From 0 to limit - 1. */
size_t random_below(size_t limit);
/* From low to high, both included. */
int random_int(int low, int high);
double random_real(double low, double high);
bool one_in(size_t chances);
/* The value moved by up to `steps` floats either way. */
float jittered(float value, int steps);

#endif
