/* The sse2 back end. */
#include "core/backend.h"
#include "core/target.h"

#if SC_X86
#include "sse/sse2.h"

#include "kernel/kernels.h"

const sc_kernels sc_sse2_kernels = SC_KERNELS;
#endif
