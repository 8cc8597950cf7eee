/* What differs between compilers, and the arithmetic that the library insists on. */
#ifndef SEGCAST_BASE_COMPILER_H
#define SEGCAST_BASE_COMPILER_H

/* Each operation is rounded by itself. The build says so with flags; this is for those without. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(SC_HAS_OUR_FLAGS)
#pragma GCC optimize("fp-contract=off")
#endif

#ifdef __has_include
#if __has_include("segcast_private_names.h") /* from cmake/PrivateNames.cmake */
#include <segcast_private_names.h>
#endif
#endif

#include <float.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "segcast is exact only with IEEE arithmetic: compile it without -ffast-math or /fp:fast"
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "segcast cannot use excess precision: on 32-bit x86, compile it with -msse2 -mfpmath=sse"
#endif

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SC_SANITIZED
#endif
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define SC_INLINE static __forceinline
#define SC_RARELY(condition) (condition)
#define SC_UNROLL
#elif defined(__OPTIMIZE__) && !defined(SC_SANITIZED)
#define SC_INLINE static inline __attribute__((always_inline))
#define SC_RARELY(condition) __builtin_expect(!!(condition), 0)
#define SC_UNROLL _Pragma("GCC unroll 8")
#else
/* Forced inlining would give every temporary its own stack slot without optimisation, and takes
 * minutes to compile with Clang's sanitizers. */
#define SC_INLINE static inline
#define SC_RARELY(condition) (condition)
#define SC_UNROLL
#endif

/* In every kind of build, since it keeps a large frame out of its caller's. */
#if defined(__GNUC__) || defined(__clang__)
#define SC_NOINLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define SC_NOINLINE __declspec(noinline)
#else
#define SC_NOINLINE
#endif

/* On a cache line, so that no whole vector straddles two. */
#define SC_ALIGNED _Alignas(64)

/* The index of the lowest set bit of a word that is not zero. */
static inline uint32_t sc_lowest_bit(uint32_t word) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long index;
    _BitScanForward(&index, word);
    return index;
#else
    return (uint32_t)__builtin_ctz(word);
#endif
}

static inline uint32_t sc_lowest_bit64(uint64_t word) {
    return (uint32_t)word != 0 ? sc_lowest_bit((uint32_t)word)
                               : 32 + sc_lowest_bit((uint32_t)(word >> 32));
}

static inline void sc_prefetch(const void *address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#elif defined(_M_X64) || defined(_M_IX86)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

static inline uint32_t sc_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float sc_bits_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The word that has this byte first in memory, and then zeros. */
static inline uint32_t sc_first_byte(uint8_t byte) {
    uint32_t word = 0;
    memcpy(&word, &byte, 1);
    return word;
}

/* These are not fmin and fmax, which are library calls with rules for NaN. */
static inline float sc_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float sc_maxf(float a, float b) {
    return a > b ? a : b;
}

static inline double sc_mind(double a, double b) {
    return a < b ? a : b;
}

static inline double sc_maxd(double a, double b) {
    return a > b ? a : b;
}

static inline size_t sc_minz(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t sc_maxz(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif
