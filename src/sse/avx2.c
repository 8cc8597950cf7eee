/* The avx2 back end. Only this file is compiled for AVX2. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_X86
#include "sse/avx2.h"

#include "kernel/kernels.h"

const sc_kernels sc_avx2_kernels = SC_KERNELS;
#endif
