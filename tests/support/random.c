#include "support/random.h"

#include "worlds/random.h"

#include <math.h>

static world_random stream;

void random_seed(uint64_t seed) {
    stream = (world_random){seed};
}

uint32_t random_word(void) {
    return (uint32_t)(world_random_bits(&stream) >> 32);
}

size_t random_below(size_t limit) {
    return (size_t)((uint64_t)random_word() * limit >> 32);
}

int random_int(int low, int high) {
    return low + (int)random_below((size_t)(high - low) + 1);
}

double random_real(double low, double high) {
    return low + (high - low) * ldexp(random_word(), -32);
}

bool one_in(size_t chances) {
    return random_below(chances) == 0;
}

float jittered(float value, int steps) {
    int move = random_int(-steps, steps);
    for (int step = 0; step < move || step < -move; step++) {
        value = nextafterf(value, move < 0 ? -INFINITY : INFINITY);
    }
    return value;
}
