/* The avx2 back end. Only its functions are compiled for AVX2. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_X86
#include "sse/intrinsics.h"

SC_BEGIN_TARGET("avx2,fma,bmi,popcnt")
#include "sse/avx2.h"

#include "base/contraction.h"
#define BACKEND AVX2
#include "kernel/kernels.h"
SC_END_TARGET
#endif
