/* What the fog kernels work on. */
#ifndef SEGCAST_ENGINE_FOG_H
#define SEGCAST_ENGINE_FOG_H

#include "engine/wedge.h"

typedef struct sc_fog_kernels sc_fog_kernels;

#endif
