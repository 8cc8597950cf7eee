/* The portable back end: the SSE2 layer, carried by SIMDe to every other CPU. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_PORTABLE
/* Where there is a native back end, this one runs SIMDe's plain C, so that the tests cover that. On
 * 32-bit ARM it must, because SIMDe's NEON code approximates division. */
#if SC_X86 || SC_ARM64 || SC_WASM || defined(__arm__) || defined(_M_ARM)
#define SIMDE_NO_NATIVE
#endif
#ifdef _MSC_VER
/* Under clang-cl, SIMDe's plain C would use C11's memory orders without including their header. */
#if defined(__clang__) && !defined(__STDC_NO_ATOMICS__)
#define __STDC_NO_ATOMICS__ 1
#endif
/* It also includes windows.h, whose macros (SC_CLOSE, near, min) must stay out of the kernels. */
#undef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#undef NOMINMAX
#define NOMINMAX
#define NOGDI
#define NOUSER
#define NOSERVICE
#endif
#include <simde/x86/sse2.h>
#undef near
#undef far

/* The kernels' sums wrap round, and SIMDe's are signed, for which that is undefined. */
#if defined(__GNUC__) || defined(__clang__)
typedef uint32_t unsigned_words __attribute__((vector_size(16)));
typedef uint16_t unsigned_halves __attribute__((vector_size(16)));
#define vi_add(a, b) ((vi)((unsigned_words)(a) + (unsigned_words)(b)))
#define vi_sub(a, b) ((vi)((unsigned_words)(a) - (unsigned_words)(b)))
#define vi_add16(a, b) ((vi)((unsigned_halves)(a) + (unsigned_halves)(b)))
#define vi_sub16(a, b) ((vi)((unsigned_halves)(a) - (unsigned_halves)(b)))
#endif

#define SSE2(name) simde##name
#include "sse/sse2.h"

#define BACKEND PORTABLE
#include "kernel/kernels.h"
#endif
