/* Stops the build if Clang fuses products with sums, as it does under -ffp-contract=fast whatever
 * the pragmas say. No macro tells of that flag. But if the two values below have become one, they
 * share a register, and the assembler can see that. Include it where FMA is turned on. */
#ifndef SEGCAST_BASE_CONTRACTION_H
#define SEGCAST_BASE_CONTRACTION_H

#include "base/target.h"

#if defined(__clang__) && (SC_X86 || SC_ARM64)
#if SC_X86
#define FLOAT_REGISTER "x"
#else
#define FLOAT_REGISTER "w"
#endif

__attribute__((used)) static void refuse_contraction(float a, float b, float c) {
    __asm__ volatile(
        ".ifc %0,%1\n"
        ".error \"segcast rounds each operation: compile it without -ffp-contract=fast\"\n"
        ".endif" ::FLOAT_REGISTER(a * b + c),
        FLOAT_REGISTER(__builtin_fmaf(a, b, c)));
}
#endif

#endif
