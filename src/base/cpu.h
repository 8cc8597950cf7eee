/* What the CPU can run. */
#ifndef SEGCAST_BASE_CPU_H
#define SEGCAST_BASE_CPU_H

#include "base/compiler.h"
#include "base/target.h"

#include <stdbool.h>

/* Whether both the CPU and the OS support AVX2 with FMA, BMI1 and POPCNT. */
bool sc_cpu_has_avx2(void);

#endif
