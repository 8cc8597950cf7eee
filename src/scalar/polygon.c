#include "engine/polygon.h"

const sc_polygon_kernels sc_scalar_polygon = {0};
