/* What the CPU can run. */
#ifndef SEGCAST_BASE_CPU_H
#define SEGCAST_BASE_CPU_H

#include "base/compiler.h"
#include "base/target.h"

#include <stdbool.h>

/* Whether both the CPU and the OS support AVX2 and the rest of x86-64-v3, any of which
 * /arch:AVX2 lets MSVC and clang-cl use. */
bool sc_cpu_has_avx2(void);

#endif
