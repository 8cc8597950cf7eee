/* The compiler's x86 intrinsics, whichever of them its flags turn on. */
#ifndef SEGCAST_SSE_INTRINSICS_H
#define SEGCAST_SSE_INTRINSICS_H

#include <immintrin.h>

/* That header of clang-cl's leaves out what the flags lack. Each of these needs those before it. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <fmaintrin.h>
#include <popcntintrin.h>

#include <avx512fintrin.h>

#include <avx512bwintrin.h>
#include <avx512dqintrin.h>
#include <avx512vlintrin.h>

#include <avx512vbmi2intrin.h>
#include <avx512vlbwintrin.h>
#include <avx512vldqintrin.h>
#include <avx512vlvbmi2intrin.h>
#endif

#define SC_AVX512 "avx2,fma,bmi,bmi2,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2"

#endif
