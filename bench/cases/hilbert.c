#include "cases/hilbert.h"

#include <math.h>
#include <stdlib.h>

enum { LAST_CELL = 65535 };

static uint64_t distance_along(uint32_t x, uint32_t y) {
    uint64_t distance = 0;
    for (uint32_t half = (LAST_CELL + 1) / 2; half > 0; half /= 2) {
        uint32_t right = (x & half) != 0, upper = (y & half) != 0;
        distance = distance * 4 + (3 * right ^ upper);
        if (upper == 0) { /* the lower quadrants hold the curve mirrored in a diagonal */
            uint32_t flip = right * LAST_CELL, old_x = x;
            x = y ^ flip;
            y = old_x ^ flip;
        }
    }
    return distance;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

const uint32_t *hilbert_order(scope *owner, const segcast_agents *agents) {
    double low_x = HUGE_VAL, low_y = HUGE_VAL, side = 1e-30;
    for (size_t i = 0; i < agents->count; i++) {
        low_x = fmin(low_x, agents->x[i]);
        low_y = fmin(low_y, agents->y[i]);
    }
    for (size_t i = 0; i < agents->count; i++) {
        side = fmax(side, fmax(agents->x[i] - low_x, agents->y[i] - low_y));
    }
    uint64_t *keys = allocate(agents->count, sizeof *keys);
    for (size_t i = 0; i < agents->count; i++) {
        uint32_t x = (uint32_t)((agents->x[i] - low_x) / side * LAST_CELL);
        uint32_t y = (uint32_t)((agents->y[i] - low_y) / side * LAST_CELL);
        keys[i] = distance_along(x, y) << 32 | i;
    }
    qsort(keys, agents->count, sizeof *keys, compare_keys);
    uint32_t *order = scope_allocate(owner, agents->count, sizeof *order);
    for (size_t i = 0; i < agents->count; i++) {
        order[i] = (uint32_t)keys[i];
    }
    free(keys);
    return order;
}
