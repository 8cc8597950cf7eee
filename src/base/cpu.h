/* What the CPU can run. */
#ifndef SEGCAST_BASE_CPU_H
#define SEGCAST_BASE_CPU_H

#include "base/compiler.h"
#include "base/target.h"

#include <stdbool.h>

enum {
    SC_CPU_BASELINE = 1,
    SC_CPU_AVX2, /* and the rest of x86-64-v3, any of which /arch:AVX2 lets MSVC and clang-cl use */
    /* x86-64-v4 and VBMI2. That leaves out the first CPUs to have AVX-512, which it slows down. */
    SC_CPU_AVX512
};

/* The highest of those that both the CPU and the OS support. */
long sc_cpu_level(void);

#endif
