/* The neon back end. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_ARM64
#include "neon/neon.h"

#include "base/contraction.h"
#include "kernel/kernels.h"

const sc_kernels sc_neon_kernels = SC_KERNELS;
#endif
