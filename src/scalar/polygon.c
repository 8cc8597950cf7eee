#include "engine/polygon.h"

const sc_polygon_kernels sc_scalar_polygon = {NULL, NULL, NULL, NULL};
