/* The portable back end: the SSE2 layer, carried by SIMDe to WebAssembly and every other CPU. */
#include "base/target.h"
#include "engine/kernels.h"

/* Where there is a native back end, this one runs SIMDe's plain C, so that the tests cover that. On
 * 32-bit ARM it must, because SIMDe's NEON code approximates division. */
#if SC_X86 || SC_ARM64 || defined(__arm__) || defined(_M_ARM)
#define SIMDE_NO_NATIVE
#endif
#include "sse/sse2.h"

#include "kernel/kernels.h"

const sc_kernels sc_portable_kernels = SC_KERNELS;
