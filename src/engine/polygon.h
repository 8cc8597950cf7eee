/* The polygon kernels and their arguments. */
#ifndef SEGCAST_ENGINE_POLYGON_H
#define SEGCAST_ENGINE_POLYGON_H

#include "engine/world.h"

struct sc_polygon_kernels {
    int unused;
};

#endif
