/* The neon back end. */
#include "core/backend.h"
#include "core/target.h"

#if SC_ARM64
#include "neon/neon.h"

#include "kernel/kernels.h"

const sc_kernels sc_neon_kernels = SC_KERNELS;
#endif
