/* Flush-to-zero, as game engines and audio code turn it on. */
#ifndef SEGCAST_BITS_FLUSH_H
#define SEGCAST_BITS_FLUSH_H

#include <float.h>
#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define CAN_FLUSH 1

static inline void set_flush_to_zero(int on) {
    const unsigned inputs_and_results = 0x8040U;
    _mm_setcsr((_mm_getcsr() & ~inputs_and_results) | (on ? inputs_and_results : 0));
}
#elif defined(__aarch64__)
#define CAN_FLUSH 1

static inline void set_flush_to_zero(int on) {
    const uint64_t flush = UINT64_C(1) << 24;
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    control = (control & ~flush) | (on ? flush : 0);
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}
#else
#define CAN_FLUSH 0

static inline void set_flush_to_zero(int on) {
    (void)on;
}
#endif

static inline int is_flushing(void) {
    volatile float smallest = FLT_MIN;
    smallest = smallest * 0.5F;
    return smallest == 0;
}

#endif
