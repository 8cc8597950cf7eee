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

#endif
