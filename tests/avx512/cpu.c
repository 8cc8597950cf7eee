#include "base/cpu.h"

long sc_cpu_level(void) {
    return SC_CPU_AVX512;
}
