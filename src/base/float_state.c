/* Switching the floating-point state, which only a caller in an unusual one pays for. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: it declares fegetexcept */
#endif

#include "base/float_state.h"

#if SC_X86
void sc_float_state_enter(sc_float_state *saved) {
    saved->mxcsr = _mm_getcsr();
#if SC_X87
    __asm__ volatile("fnstenv %0" : "=m"(saved->x87));
    const uint16_t control = (uint16_t)((saved->x87[0] & ~(uint32_t)SC_X87_MODES) | SC_X87_DEFAULT);
    __asm__ volatile("fldcw %0" : : "m"(control));
#elif defined(_M_IX86)
    __control87_2(0, 0, &saved->x87, NULL);
    unsigned int control;
    __control87_2(_MCW_EM | _RC_NEAR, _MCW_EM | _MCW_RC, &control, NULL);
#endif
    _mm_setcsr((saved->mxcsr & ~(uint32_t)SC_FLOAT_MODES) | SC_FLOAT_DEFAULT);
    sc_fence_memory();
}

void sc_float_state_leave(const sc_float_state *saved) {
    sc_fence_memory();
#if SC_X87
    __asm__ volatile("fldenv %0" : : "m"(saved->x87));
#elif defined(_M_IX86)
    unsigned int control;
    _clearfp();
    __control87_2(saved->x87, _MCW_EM | _MCW_RC, &control, NULL);
#endif
    _mm_setcsr(saved->mxcsr);
}
#elif defined(SC_FPCR)
static void write_state(sc_float_state state) {
#if SC_GNU_ASM
    __asm__ volatile("msr fpcr, %0\n\tmsr fpsr, %1"
                     :
                     : "r"(state.control), "r"(state.status)
                     : "memory");
#else
    sc_fence_memory();
    _WriteStatusReg(ARM64_FPCR, (__int64)state.control);
    _WriteStatusReg(ARM64_FPSR, (__int64)state.status);
    sc_fence_memory();
#endif
}

void sc_float_state_enter(sc_float_state *saved) {
    saved->control = sc_read_fpcr();
#if SC_GNU_ASM
    __asm__ volatile("mrs %0, fpsr" : "=r"(saved->status));
#else
    saved->status = (uint64_t)_ReadStatusReg(ARM64_FPSR);
#endif
    write_state((sc_float_state){saved->control & ~(uint64_t)SC_FLOAT_MODES, saved->status});
}

void sc_float_state_leave(const sc_float_state *saved) {
    write_state(*saved);
}
#elif defined(__wasm__)
void sc_float_state_enter(sc_float_state *saved) {
    *saved = 0;
}

void sc_float_state_leave(const sc_float_state *saved) {
    (void)saved;
}
#else
/* Standard C cannot unmask an exception, or ask whether one is. These libraries can. */
bool sc_float_state_is_default(void) {
#if (defined(__GLIBC__) || defined(__BIONIC__) || defined(__FreeBSD__)) && !defined(__riscv)
    if (fegetexcept() > 0) {
        return false;
    }
#endif
    return fegetround() == FE_TONEAREST;
}

void sc_float_state_enter(sc_float_state *saved) {
    feholdexcept(saved);
    fesetround(FE_TONEAREST);
}

void sc_float_state_leave(const sc_float_state *saved) {
    fesetenv(saved);
}
#endif
