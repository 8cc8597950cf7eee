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
#endif

#endif
