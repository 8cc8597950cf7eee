/* Which back ends this build holds. The compiler's target decides, not the build system, so that
 * universal binaries work. */
#ifndef SEGCAST_BASE_TARGET_H
#define SEGCAST_BASE_TARGET_H

#if (defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)) &&           \
    !defined(_M_ARM64EC)
#define SC_X86 1
#else
#define SC_X86 0
#endif
#if (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define SC_ARM64 1
#else
#define SC_ARM64 0
#endif
#ifdef __wasm__
#define SC_WASM 1
#else
#define SC_WASM 0
#endif
#if defined(SEGCAST_PORTABLE) || !(SC_X86 || SC_ARM64 || SC_WASM)
#define SC_PORTABLE 1
#else
#define SC_PORTABLE 0
#endif

/* The functions between these two may use more instructions than the compiler's flags allow. */
#define SC_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define SC_BEGIN_TARGET(features)                                                                  \
    SC_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define SC_END_TARGET SC_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define SC_BEGIN_TARGET(features) SC_PRAGMA(GCC push_options) SC_PRAGMA(GCC target(features))
#define SC_END_TARGET SC_PRAGMA(GCC pop_options)
#else
#define SC_BEGIN_TARGET(features)
#define SC_END_TARGET
#endif

/* With AVX-512, GCC 12 may turn `if (flag) { vector arithmetic }` in a loop into masked
 * instructions whose mask is the flag itself, so that only lane 0 gets the result. */
#if defined(__GNUC__) && !defined(__clang__)
#define SC_KEEP_BRANCHES _Pragma("GCC optimize(\"no-tree-loop-if-convert\", \"fp-contract=off\")")
#else
#define SC_KEEP_BRANCHES
#endif
#ifdef __AVX512F__ /* from the flags, and so in every back end */
SC_KEEP_BRANCHES
#endif

#endif
