/* A bunch: a few targets or segments that lie near each other, under one circle. */
#ifndef SEGCAST_ENGINE_BUNCH_H
#define SEGCAST_ENGINE_BUNCH_H

#include "base/geometry.h"

enum { SC_BUNCH = 8 };

typedef struct sc_circle {
    float x, y, radius;
} sc_circle;

/* The radius may be short by 3 roundings, or by underflow: kernel/sight/gaze.h allows for both. */
static inline sc_circle sc_circle_round(sc_box box) {
    float x = (box.low_x + box.high_x) / 2, y = (box.low_y + box.high_y) / 2;
    float half_x = sc_maxf(box.high_x - x, x - box.low_x),
          half_y = sc_maxf(box.high_y - y, y - box.low_y);
    return (sc_circle){x, y, sqrtf(half_x * half_x + half_y * half_y)};
}

#endif
