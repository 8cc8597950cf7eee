/* The polygon kernels. */
#ifndef SEGCAST_KERNEL_POLYGON_TABLE_H
#define SEGCAST_KERNEL_POLYGON_TABLE_H

#include "engine/polygon.h"

static const sc_polygon_kernels polygon_kernels = {0};

#endif
