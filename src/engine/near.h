/* The near kernels and their arguments. */
#ifndef SEGCAST_ENGINE_NEAR_H
#define SEGCAST_ENGINE_NEAR_H

#include "engine/world.h"

struct sc_near_kernels {
    int unused;
};

#endif
