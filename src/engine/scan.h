/* The scan kernels and their arguments. */
#ifndef SEGCAST_ENGINE_SCAN_H
#define SEGCAST_ENGINE_SCAN_H

#include "engine/world.h"

struct sc_scan_kernels {
    int unused;
};

#endif
