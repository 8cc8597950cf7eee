#include "base/cpu.h"

#if SC_X86

#if defined(_MSC_VER) && !defined(__clang__)
static void cpuid(uint32_t leaf, uint32_t registers[4]) {
    __cpuidex((int *)registers, (int)leaf, 0);
}

static uint32_t saved_state(void) {
    return (uint32_t)_xgetbv(0);
}
#else
#include <cpuid.h>

static void cpuid(uint32_t leaf, uint32_t registers[4]) {
    uint32_t a, b, c, d;
    __cpuid_count(leaf, 0, a, b, c, d);
    registers[0] = a, registers[1] = b, registers[2] = c, registers[3] = d;
}

static uint32_t saved_state(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

enum { EAX, EBX, ECX };

static bool has_all(uint32_t word, uint32_t bits) {
    return (word & bits) == bits;
}

/* The order matters: a leaf above the highest gives junk, and XGETBV traps without OSXSAVE. */
static bool has_avx2(void) {
    const uint32_t fma = 1U << 12, movbe = 1U << 22, popcnt = 1U << 23, osxsave = 1U << 27;
    const uint32_t avx = 1U << 28, f16c = 1U << 29, xmm_and_ymm = 6;
    const uint32_t bmi1 = 1U << 3, avx2 = 1U << 5, bmi2 = 1U << 8, lzcnt = 1U << 5;
    uint32_t registers[4];
    cpuid(0, registers);
    if (registers[EAX] < 7) {
        return false;
    }
    cpuid(1, registers);
    if (!has_all(registers[ECX], fma | movbe | popcnt | osxsave | avx | f16c) ||
        !has_all(saved_state(), xmm_and_ymm)) {
        return false;
    }
    cpuid(7, registers);
    if (!has_all(registers[EBX], bmi1 | avx2 | bmi2)) {
        return false;
    }
    cpuid(0x80000001, registers); /* which every CPU with AVX2 has */
    return has_all(registers[ECX], lzcnt);
}

/* Only for a CPU with AVX2. */
static bool has_avx512(void) {
    const uint32_t foundation = 1U << 16, dq = 1U << 17, cd = 1U << 28, bw = 1U << 30,
                   vl = 1U << 31;
    const uint32_t vbmi2 = 1U << 6, masks_and_zmm = 0xE0;
    uint32_t registers[4];
    cpuid(7, registers);
    return has_all(registers[EBX], foundation | dq | cd | bw | vl) &&
           has_all(registers[ECX], vbmi2) && has_all(saved_state(), masks_and_zmm);
}

long sc_cpu_level(void) {
    if (!has_avx2()) {
        return SC_CPU_BASELINE;
    }
    return has_avx512() ? SC_CPU_AVX512 : SC_CPU_AVX2;
}

#else

long sc_cpu_level(void) {
    return SC_CPU_BASELINE;
}

#endif
