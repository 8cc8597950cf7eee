#include "engine/near.h"

const sc_near_kernels sc_scalar_near = {0};
