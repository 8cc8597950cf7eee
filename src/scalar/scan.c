#include "engine/scan.h"

const sc_scan_kernels sc_scalar_scan = {0};
